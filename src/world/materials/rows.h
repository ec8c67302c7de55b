// The rows of materials and rules. Both are pools.
#pragma once

#include "world/materials/definition.h"

typedef struct Material {
    uint32_t next_free;
    uint32_t name;        // An asset.
    uint64_t id;          // Zero while the row is free.
    uint64_t digest;      // Its share of State.digest.
    MaterialDef settings; // Its name is NULL.
} Material;

typedef struct Rule {
    uint32_t next_free;
    bool is_live;
    uint64_t digest;
    RuleDef settings;
} Rule;
