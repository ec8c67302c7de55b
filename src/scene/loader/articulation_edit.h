// What a file says of an articulation, beside the fields in the action's definition: to make one, set one or reach.
#pragma once

#include "base/bytes.h"
#include "scene/loader/scene.h"

// The name and the base are ids, which the scene's rosters hold.
#define STATED_ARTICULATION_FIELDS (BIT(ARTICULATION_KEY) | BIT(ARTICULATION_USER_VALUE))

typedef struct ArticulationEdit {
    uint32_t body;           // The index of the id of the base, or of the link that reaches; or NONE.
    List joints;             // uint32_t: likewise, of the members, or of those that a reach holds.
    bool places;             // A reach sets the positions, and not the targets.
    CoordinateValues values; // Its arrays are in `room`.
    Buffer room;
} ArticulationEdit;

// The keys of the arrays, by their ARRAY_ numbers. It ends with NULL.
extern const char *const array_keys[] PER_DIMENSION(array_keys);

// Gives an action an empty edit, which the scene owns and which stays put until the next. NULL when out of memory.
ArticulationEdit *add_articulation_edit(Scene *scene, Action *action) PER_DIMENSION(add_articulation_edit);
void articulation_edit_release(Memory *memory, ArticulationEdit *edit) PER_DIMENSION(articulation_edit_release);

static inline const ArticulationEdit *articulation_edit_of(const Scene *scene, const Action *action) {
    return &ITEMS(ArticulationEdit, scene->articulation_edits)[action->articulation_edit];
}

// Each applies one verb, whose place is given. A new articulation takes that place's label for its name.
cn_status spawn_articulation(const Scene *scene, const Source *source, const Place *place, const Action *action,
                             cn_wake wake, CN(articulation_id) * id) PER_DIMENSION(spawn_articulation);
cn_status change_articulation(const Scene *scene, const Source *source, const Place *place, const Action *action,
                              CN(articulation_id) id) PER_DIMENSION(change_articulation);
cn_status reach_for_goal(const Scene *scene, const Source *source, const Place *place, const Action *action,
                         CN(articulation_id) id) PER_DIMENSION(reach_for_goal);

// In an attachment. Reading gives the action the edit.
void write_articulation_edit(const ArticulationEdit *edit, Writer *writer) PER_DIMENSION(write_articulation_edit);
cn_status read_articulation_edit(Scene *scene, Reader *reader, Action *action, cn_error *error)
    PER_DIMENSION(read_articulation_edit);
