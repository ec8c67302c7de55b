// The state and the stages of loading a scene.
#pragma once

#include "geometry/shape_def.h"
#include "scene/file.h"
#include "scene/form.h"
#include "scene/loader/joint_edit.h"
#include "scene/read.h"

// Shapes that are built once and then found by a name.
typedef struct Catalogue {
    Names names;
    List shapes; // ShapeDef: one for each name.
} Catalogue;

typedef struct Loader {
    Scene *scene;
    Memory *memory;
    const Source *source;
    const cn_scene_file *file;
    Catalogue named_shapes, hull_files, mesh_files;
    List geometries;  // const Geometry *: all that were built, held until the world has its own references.
    List colliders;   // ColliderDef: of the last body that was read.
    List joint_types; // uint32_t: one for each joint's id.
} Loader;

// Each loads one section of the file, whose place is given.
typedef cn_status SectionLoader(Loader *loader, const Place *place, const Value *section);
SectionLoader load_shapes PER_DIMENSION(load_shapes);
SectionLoader load_bodies PER_DIMENSION(load_bodies);
SectionLoader load_joints PER_DIMENSION(load_joints);
SectionLoader load_actions PER_DIMENSION(load_actions);

// An inline shape, or the name of one. Its geometry belongs to the loader.
cn_status read_shape(Loader *loader, const Place *place, const Value *value, ShapeDef *shape) PER_DIMENSION(read_shape);
cn_status add_to_catalogue(Loader *loader, Catalogue *catalogue, const char *name, const ShapeDef *shape)
    PER_DIMENSION(add_to_catalogue);
void release_shapes(Loader *loader) PER_DIMENSION(release_shapes);

// Reads a body and claims its id, with which it labels `place`. The colliders last until the next body is read.
cn_status read_body(Loader *loader, Place *place, const Value *object, BodyDef *def) PER_DIMENSION(read_body);

// The same for a joint, and for a change to the joint whose id has this index. Both add to the scene's points.
cn_status read_joint(Loader *loader, Place *place, const Value *object, JointEdit *edit) PER_DIMENSION(read_joint);
cn_status read_joint_change(Loader *loader, const Place *place, const Value *object, uint32_t id_index, JointEdit *edit)
    PER_DIMENSION(read_joint_change);

// Checks an object's id, if it has one, and labels `place` with it. `noun` is "body" or "joint".
cn_status read_id(const Loader *loader, Place *place, const Value *object, const Roster *roster, const char *noun)
    PER_DIMENSION(read_id);

// Enters an id that has been read, and derives the key from it if that is automatic.
cn_status claim_id(Loader *loader, Roster *roster, const char *id, uint64_t *key) PER_DIMENSION(claim_id);

// Finds a string among names, or says that it is not `what` ("the id of any body") and suggests the nearest.
cn_status read_reference(const Loader *loader, const Place *place, const Value *value, const Names *names,
                         const char *what, uint32_t *index) PER_DIMENSION(read_reference);
