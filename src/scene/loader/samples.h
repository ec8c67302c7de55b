// The samples and cells of a height field, or of a region of one.
#pragma once

#include "base/bytes.h"
#include "geometry/shape_def.h"
#include "scene/loader/scene.h"

typedef struct Value Value;

enum { FIELD_AXES = DIMENSION - 1 };

// Start from zero.
typedef struct Samples {
    uint32_t first[FIELD_AXES], counts[FIELD_AXES]; // Of samples.
    List heights;                                   // float: one for each sample, or none.
    List holes;                                     // bool: one for each cell, or none.
    List materials;                                 // cn_material_id: likewise.
} Samples;

static inline char field_axis_name(uint32_t axis) { return axis == 0 ? 'X' : 'Z'; }

void samples_release(Memory *memory, Samples *samples) PER_DIMENSION(samples_release);

// Reads those of `heights`, `holes` and `materials` that the object has. The counts stay zero if it has none.
cn_status read_samples(Scene *scene, const Source *source, const Place *place, const Value *object, Samples *samples)
    PER_DIMENSION(read_samples);

// An edit of a height field, from a scene or in an attachment. Reading keeps it as the action's.
cn_status read_field_edit(Scene *scene, const Source *source, const Place *place, const Value *object, Action *action)
    PER_DIMENSION(read_field_edit);
void write_field_edit_bytes(const Samples *samples, Writer *writer) PER_DIMENSION(write_field_edit_bytes);
cn_status read_field_edit_bytes(Scene *scene, Reader *reader, Action *action, cn_error *error)
    PER_DIMENSION(read_field_edit_bytes);

static inline const Samples *field_edit_of(const Scene *scene, const Action *action) {
    return &ITEMS(Samples, scene->field_edits)[action->field_edit];
}

// Each dimension has these.
extern const uint32_t most_field_samples PER_DIMENSION(most_field_samples); // On one axis.
uint32_t count_field_samples(const Geometry *field, uint32_t axis) PER_DIMENSION(count_field_samples);
cn_status samples_make_field(const Samples *samples, const float *cell_size, const cn_allocator *allocator,
                             Geometry **field, cn_error *error) PER_DIMENSION(samples_make_field);
cn_status samples_edit_field(const Samples *samples, const Geometry *field, const cn_allocator *allocator,
                             Geometry **edited, cn_error *error) PER_DIMENSION(samples_edit_field);
