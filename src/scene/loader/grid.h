// The samples and cells of a height field, or of a region of one.
#pragma once

#include "base/bytes.h"
#include "geometry/shape_def.h"
#include "scene/loader/scene.h"

typedef struct Value Value;

enum { GRID_AXES = DIMENSION - 1 };

// Start from zero.
typedef struct Grid {
    uint32_t first[GRID_AXES], counts[GRID_AXES]; // Of samples.
    List heights;                                 // float: one for each sample, or none.
    List holes;                                   // bool: one for each cell, or none.
    List materials;                               // cn_material_id: likewise.
} Grid;

static inline char grid_axis_name(uint32_t axis) { return axis == 0 ? 'X' : 'Z'; }

void grid_release(Memory *memory, Grid *grid) PER_DIMENSION(grid_release);

// Reads those of `heights`, `holes` and `materials` that the object has. The counts stay zero if it has none.
cn_status read_grid(Scene *scene, const Source *source, const Place *place, const Value *object, Grid *grid)
    PER_DIMENSION(read_grid);

// An edit of a height field, from a scene or in an attachment. Reading keeps it as the action's.
cn_status read_grid_edit(Scene *scene, const Source *source, const Place *place, const Value *object, Action *action)
    PER_DIMENSION(read_grid_edit);
void write_grid_bytes(const Grid *grid, Writer *writer) PER_DIMENSION(write_grid_bytes);
cn_status read_grid_bytes(Scene *scene, Reader *reader, Action *action, cn_error *error) PER_DIMENSION(read_grid_bytes);

static inline const Grid *grid_of(const Scene *scene, const Action *action) {
    return &ITEMS(Grid, scene->grids)[action->grid];
}

// Each dimension has these.
extern const uint32_t most_grid_samples PER_DIMENSION(most_grid_samples); // On one axis.
uint32_t count_field_samples(const Geometry *field, uint32_t axis) PER_DIMENSION(count_field_samples);
cn_status grid_make_field(const Grid *grid, const float *cell_size, const cn_allocator *allocator, Geometry **field,
                          cn_error *error) PER_DIMENSION(grid_make_field);
cn_status grid_edit_field(const Grid *grid, const Geometry *field, const cn_allocator *allocator, Geometry **edited,
                          cn_error *error) PER_DIMENSION(grid_edit_field);
