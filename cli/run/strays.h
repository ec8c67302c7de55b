// The bodies of a scene's world that are in no list of the scene's, since they broke off others as it played.
#pragma once

#include "run/worlds.h"

typedef struct Strays {
    CN(body_id) * ids; // Oldest first. The caller frees them.
    uint32_t count;
} Strays;

// Returns false when out of memory.
bool find_strays(const CN(scene) * scene, Strays *strays) PER_DIMENSION(find_strays);
