// What a file says of a joint, whether to make one or to change one.
#pragma once

#include "scene/loader/scene.h"
#include "scene/selection.h"
#include "world/joints/definition.h"

// The name and the bodies are ids, which the scene's rosters hold.
#define EDITED_JOINT_FIELDS (~(BIT(JOINT_NAME) | JOINT_BODY_FIELDS))

// An end at a body is END_FIRST_BODY plus the index of its id.
enum { END_KEPT, END_WORLD, END_FIRST_BODY };

typedef struct JointEdit {
    JointDef def;
    FieldSet given[MAX_SELECTION];
    uint32_t ends[2];
    uint32_t first_point, point_count; // In the scene's `points`. With none, a path keeps its own.
} JointEdit;

static inline const char *end_key(int side) { return joint_fields.fields[JOINT_BODY_A + side].name; }

// Makes the edit an action's. Returns false when out of memory.
static inline bool keep_joint_edit(Scene *scene, const JointEdit *edit, Action *action) {
    action->joint_edit = scene->joint_edits.count;
    return list_add(&scene->memory, &scene->joint_edits, edit, sizeof *edit);
}

static inline const JointEdit *joint_edit_of(const Scene *scene, const Action *action) {
    return &ITEMS(JointEdit, scene->joint_edits)[action->joint_edit];
}

// Lays an edit over a definition. It fails if an end's body does not exist now.
cn_status apply_joint_edit(const Scene *scene, const Source *source, const Place *place, const JointEdit *edit,
                           JointDef *def) PER_DIMENSION(apply_joint_edit);

// In an attachment. Reading keeps the edit as the action's.
void write_joint_edit(const Scene *scene, const JointEdit *edit, Writer *writer) PER_DIMENSION(write_joint_edit);
cn_status read_joint_edit(Scene *scene, Reader *reader, Action *action, cn_error *error) PER_DIMENSION(read_joint_edit);
