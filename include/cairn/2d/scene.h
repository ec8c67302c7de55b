// 2D scenes: a world made from a file, with the file's names and timed actions.
// Made from 3d/scene.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_SCENE_H
#define CAIRN_2D_SCENE_H

#include "../scene_file.h"
#include "articulation.h"
#include "character.h"
#include "destructible.h"
#include "ragdoll.h"
#include "servo.h"
#include "stream.h"
#include "vehicle.h"
#include "water.h"

/// A scene does not change once it is made: all state is in its world, so a restore rewinds the actions too.
typedef struct cn2_scene cn2_scene;

/// Checks the whole file and builds its world; the file may then be closed. `base` gives what a file cannot (workers,
/// allocator and so on) and the settings that this one leaves out. `base` and `error` may be NULL.
CN_API cn_status cn2_scene_create(const cn_scene_file *file, const cn2_world_def *base, cn2_scene **scene,
                                  cn_scene_error *error);

/// Saves the world, with the order and ids of its objects and the actions still to come as its
/// attachment, so that the save needs no other file. See cairn/files.h for how bytes are handed over. `error` may be
/// NULL.
CN_API cn_status cn2_scene_save(const cn2_scene *scene, void *buffer, size_t capacity, size_t *size,
                                cn_scene_error *error);

/// Makes a scene that carries on from any save, and opens no file. One that cn2_scene_save() did not write has no
/// actions, and lists its objects oldest first. `name` is for errors. It, `base` and `error` may be NULL.
CN_API cn_status cn2_scene_load(const char *name, const void *bytes, size_t size, const cn2_world_def *base,
                                cn2_scene **scene, cn_scene_error *error);

/// Destroys the world too.
CN_API void cn2_scene_destroy(cn2_scene *scene);
CN_API cn2_world *cn2_scene_world(const cn2_scene *scene);

/// Call just before each step: applies the actions of the tick that comes next, and then gives streams the file's
/// sections that they lack. What fails, which takes a lack of memory, a stream's budget or the game's own edits, is
/// left out and the rest goes on. It reports the first. `error` may be NULL.
CN_API cn_status cn2_scene_apply_actions(const cn2_scene *scene, cn_scene_error *error);

/// The second half of that, for a game that moves things between the actions and the step. It may be called any number
/// of times.
CN_API cn_status cn2_scene_supply_streams(const cn2_scene *scene, cn_scene_error *error);

/// The live body with this `id` in the file, or CN_STALE_ID.
CN_API cn_status cn2_scene_find_body(const cn2_scene *scene, const char *name, cn2_body_id *id);

/// The live body at this place in the file, those that actions spawn coming last, or CN_STALE_ID.
CN_API cn_status cn2_scene_get_body(const cn2_scene *scene, uint32_t index, cn2_body_id *id);

/// The same two for joints, whose ids are apart from bodies'. A joint that has broken is still live.
CN_API cn_status cn2_scene_find_joint(const cn2_scene *scene, const char *name, cn2_joint_id *id);
CN_API cn_status cn2_scene_get_joint(const cn2_scene *scene, uint32_t index, cn2_joint_id *id);

/// And for articulations.
CN_API cn_status cn2_scene_find_articulation(const cn2_scene *scene, const char *name, cn2_articulation_id *id);
CN_API cn_status cn2_scene_get_articulation(const cn2_scene *scene, uint32_t index, cn2_articulation_id *id);

/// The live object of a system that has this `id`. Each kind's ids are apart from the others'.
CN_API cn_status cn2_scene_find_character(const cn2_scene *scene, const char *name, cn2_character_id *id);
CN_API cn_status cn2_scene_find_vehicle(const cn2_scene *scene, const char *name, cn2_vehicle_id *id);
CN_API cn_status cn2_scene_find_ragdoll(const cn2_scene *scene, const char *name, cn2_ragdoll_id *id);
CN_API cn_status cn2_scene_find_water(const cn2_scene *scene, const char *name, cn2_water_id *id);
CN_API cn_status cn2_scene_find_servo(const cn2_scene *scene, const char *name, cn2_servo_id *id);
CN_API cn_status cn2_scene_find_stream(const cn2_scene *scene, const char *name, cn2_stream_id *id);
CN_API cn_status cn2_scene_find_destructible(const cn2_scene *scene, const char *name, cn2_destructible_id *id);

/// One of the file's named `shapes`, for the game's own colliders and queries, or CN_STALE_ID. The scene holds its
/// geometry and its name. One that was made from a save has none.
CN_API cn_status cn2_scene_find_shape(const cn2_scene *scene, const char *name, cn2_shape *shape);
CN_API cn_status cn2_scene_get_shape(const cn2_scene *scene, uint32_t index, const char **name, cn2_shape *shape);

CN_API cn_status cn2_scene_get_info_sized(const cn2_scene *scene, cn_scene_info *info, size_t size);
static inline cn_status cn2_scene_get_info(const cn2_scene *scene, cn_scene_info *info) {
    return cn2_scene_get_info_sized(scene, info, sizeof *info);
}

#endif
