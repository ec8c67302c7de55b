// The state and the stages of loading a scene.
#pragma once

#include "geometry/shape_def.h"
#include "scene/file.h"
#include "scene/form.h"
#include "scene/loader/articulation_edit.h"
#include "scene/loader/joint_edit.h"
#include "scene/loader/objects.h"
#include "scene/loader/plots.h"
#include "scene/loader/samples.h"
#include "scene/read.h"

// Things that are built once and then found by a name.
typedef struct Catalogue {
    Names names;
    List items; // One for each name.
} Catalogue;

// A file gives different geometry for each of these.
typedef enum FileUse { FILE_AS_HULL, FILE_AS_MESH, FILE_WITH_MATERIALS, FILE_COOKED, FILE_USE_COUNT } FileUse;

// A shape that is being read, and the compounds round it.
typedef struct OpenShape {
    const struct OpenShape *holder;
    const char *name; // NULL if it is inline.
    uint32_t depth;   // How many hold it.
} OpenShape;

typedef struct Loader {
    Scene *scene;
    Memory *memory;
    const Source *source;
    const cn_scene_file *file;
    Catalogue named_shapes;          // NamedShape.
    Catalogue files[FILE_USE_COUNT]; // const Geometry *.
    const OpenShape *open_shape;     // The innermost, or NULL.
    List geometries;  // const Geometry *: all that were built, held until the world has its own references.
    List colliders;   // ColliderDef: of the last body that was read.
    List joint_types; // uint32_t: one for each joint's id.
    Arena arena;      // The lists of the last object that was read.
} Loader;

static inline const Names *material_names(const Loader *loader) { return &loader->scene->materials.ids; }

// Each loads one section of the file, whose place is given.
typedef cn_status SectionLoader(Loader *loader, const Place *place, const Value *section);
SectionLoader load_materials PER_DIMENSION(load_materials);
SectionLoader load_rules PER_DIMENSION(load_rules);
SectionLoader load_shapes PER_DIMENSION(load_shapes);
SectionLoader load_bodies PER_DIMENSION(load_bodies);
SectionLoader load_groups PER_DIMENSION(load_groups);
SectionLoader load_joints PER_DIMENSION(load_joints);
SectionLoader load_articulations PER_DIMENSION(load_articulations);
SectionLoader load_actions PER_DIMENSION(load_actions);

// One kind's section, if the file has it.
cn_status load_objects(Loader *loader, const Kind *kind) PER_DIMENSION(load_objects);

// The kind that an entry of `actions` is about, or NULL. The second reads such an entry's spawn, or all else in it.
const Kind *kind_of_entry(const Value *entry) PER_DIMENSION(kind_of_entry);
cn_status load_commands(Loader *loader, const Place *place, const Value *entry, bool spawns)
    PER_DIMENSION(load_commands);

cn_status read_tick(const Source *source, const Place *place, const Value *entry, uint64_t *tick)
    PER_DIMENSION(read_tick);
cn_status add_action(Loader *loader, const Action *action) PER_DIMENSION(add_action);

// The `shape` of a collider or a child, which is inline or named, with any `scale` beside it in place of its own. Its
// geometry belongs to the loader.
cn_status read_held_shape(Loader *loader, const Place *place, const Value *holder, ShapeDef *shape)
    PER_DIMENSION(read_held_shape);
extern const char *const held_shape_keys[] PER_DIMENSION(held_shape_keys); // Those two, and NULL.
void release_shapes(Loader *loader) PER_DIMENSION(release_shapes);

// Reads a body and claims its id, with which it labels `place`. The colliders last until the next body is read.
cn_status read_body(Loader *loader, Place *place, const Value *object, BodyDef *def) PER_DIMENSION(read_body);

// Reads any `colliders` of an object, and keeps them as a new run of the scene's.
cn_status read_kept_colliders(Loader *loader, const Place *place, const Value *object, uint32_t *first, uint32_t *count)
    PER_DIMENSION(read_kept_colliders);

// Reads the value of `set_group` or `remove_group`.
cn_status read_group_verb(Loader *loader, const Place *place, const Value *value, Action *action)
    PER_DIMENSION(read_group_verb);

// Reads any `sections` of the stream that has this key.
cn_status read_plots(Loader *loader, const Place *place, const Value *object, uint64_t stream)
    PER_DIMENSION(read_plots);

// The same as read_body for a joint, and for a change to the joint whose id has this index. Both add to the scene's
// points.
cn_status read_joint(Loader *loader, Place *place, const Value *object, JointEdit *edit) PER_DIMENSION(read_joint);
cn_status read_joint_change(Loader *loader, const Place *place, const Value *object, uint32_t id_index, JointEdit *edit)
    PER_DIMENSION(read_joint_change);

// Gives a new motor its mode, or refuses one that would be off by mistake. It lets any other group be.
cn_status require_motor_mode(const Group *group) PER_DIMENSION(require_motor_mode);

// Reads the value of any verb that edits an articulation. A new one's id is claimed, as a body's is.
cn_status read_articulation_verb(Loader *loader, Place *place, const Value *object, Action *action)
    PER_DIMENSION(read_articulation_verb);

// As read_body for a rule, whose key is the next place in its roster.
cn_status read_rule(Loader *loader, Place *place, const Value *object, RuleDef *def) PER_DIMENSION(read_rule);

// These fill in what an action sets.
cn_status read_collider_change(Loader *loader, const Place *place, const Value *object, Action *action)
    PER_DIMENSION(read_collider_change);
cn_status read_grid_action(const Loader *loader, const Place *place, const Value *object, Action *action)
    PER_DIMENSION(read_grid_action);
cn_status read_material_change(const Loader *loader, const Place *place, const Value *object, Action *action)
    PER_DIMENSION(read_material_change);
cn_status read_rule_change(const Loader *loader, const Place *place, const Value *object, Action *action)
    PER_DIMENSION(read_rule_change);

// Checks an object's id, if it has one, and labels `place` with it.
cn_status read_id_in(const Loader *loader, Place *place, const Value *object, const Roster *roster, const char *noun)
    PER_DIMENSION(read_id_in);

static inline cn_status read_id(const Loader *loader, Place *place, const Value *object, Noun noun) {
    return read_id_in(loader, place, object, &loader->scene->rosters[noun], noun_names[noun]);
}

// Enters an id that has been read, and derives the key from it if that is automatic.
cn_status claim_id(Loader *loader, Roster *roster, const char *id, uint64_t *key) PER_DIMENSION(claim_id);
