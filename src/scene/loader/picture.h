// A grid's cells as rows of text.
#pragma once

#include "scene/loader/loader.h"

// A 2D picture is rows from the top down. A 3D one is layers from the bottom up, each seen from above.
#define PICTURE_KEY (DIMENSION == 2 ? "rows" : "layers")

typedef struct Picture {
    uint32_t count[DIMENSION];
    uint16_t *cells; // In a grid's order.
    uint32_t cell_count;
} Picture;

// Reads the picture and any `legend` of the shape at `place`. The cells are put in the arena.
cn_status read_picture(const Source *source, const Place *place, const Value *shape, uint32_t type_count, Arena *arena,
                       Picture *picture) PER_DIMENSION(read_picture);
