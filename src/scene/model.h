// Points and triangles on their way from a file to a hull or a mesh.
#pragma once

#include "scene/list.h"

typedef struct ModelVertex {
    float axes[3];
} ModelVertex;

typedef struct ModelTriangle {
    uint32_t corners[3];
} ModelTriangle;

// Start from zero.
typedef struct Model {
    List vertices, triangles;
} Model;

static inline void model_release(Memory *memory, Model *model) {
    buffer_release(memory, &model->vertices.buffer);
    buffer_release(memory, &model->triangles.buffer);
}
