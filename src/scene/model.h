// Points and triangles on their way from a file to a hull or a mesh.
#pragma once

#include "scene/list.h"
#include "scene/names.h"

typedef struct ModelVertex {
    float axes[3];
} ModelVertex;

typedef struct ModelTriangle {
    uint32_t corners[3];
} ModelTriangle;

// The triangles from one `usemtl` statement to the next.
typedef struct ModelRun {
    uint32_t first_triangle;
    uint32_t material; // In the model's `material_names`, or NONE if the statement has no name.
    uint32_t line;
} ModelRun;

// Start from zero.
typedef struct Model {
    List vertices, triangles, runs;
    Names material_names;
} Model;

static inline void model_release(Memory *memory, Model *model) {
    buffer_release(memory, &model->vertices.buffer);
    buffer_release(memory, &model->triangles.buffer);
    buffer_release(memory, &model->runs.buffer);
    names_release(memory, &model->material_names);
}
