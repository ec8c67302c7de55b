// What a scene has for the sections of its streams, and how it gives them that as a game would.
#pragma once

#include "scene/loader/scene.h"

// An entry of a stream's `sections`. Those of one stream are together, in the file's order.
typedef struct Plot {
    int32_t index[DIMENSION];
    int32_t every[DIMENSION]; // The period with which it repeats, or zero.
    uint64_t tick;            // The first that it holds for.
    uint64_t stream;          // A key.
    uint32_t first_collider, collider_count;
} Plot;

// Its last field is the stream, which a file does not give.
extern const FieldTable plot_fields PER_DIMENSION(plot_fields);

// Has the engine check each plot of a live stream, whose place is given, and leaves the world as it was.
cn_status try_plots(const Scene *scene, const Source *source, const Place *place, uint64_t stream)
    PER_DIMENSION(try_plots);

// Brings every stream that has plots up to date for the step of that tick.
cn_status supply_streams(const Scene *scene, const Source *source, uint64_t tick) PER_DIMENSION(supply_streams);
