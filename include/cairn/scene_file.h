// What 2D and 3D scenes share: the parsed file, reading and writing files, and reports.
#ifndef CAIRN_SCENE_FILE_H
#define CAIRN_SCENE_FILE_H

#include "common.h"

typedef struct cn_scene_error {
    cn_status status;
    /// The file, the place and the cause: `a.json: bodies[3] ("crate").colliders[0].density is -1; must be in ...`
    char message[1024];
    char field[256]; ///< The place alone, such as `bodies[3].colliders[0].density`; empty when there is none.
} cn_scene_error;

/// The game's own file system. `read` returns NULL and lends the whole file until `release`, or returns the reason why
/// it cannot, such as "not in the archive". `release` may be NULL.
typedef struct cn_file_reader {
    const char *(*read)(void *context, const char *path, const void **bytes, size_t *size);
    void (*release)(void *context, const void *bytes);
    void *context;
} cn_file_reader;

/// Reads a whole file, which must be smaller than 1 GiB, and lends it until cn_disk_release(). `error` may be NULL,
/// here and below.
CN_API cn_status cn_disk_read(const char *path, const void **bytes, size_t *size, cn_scene_error *error);
CN_API void cn_disk_release(const void *bytes);

/// Writes a file all at once: after a failure or a crash, the old one is as it was. Its folder must be writable.
CN_API cn_status cn_disk_write(const char *path, const void *bytes, size_t size, cn_scene_error *error);

/// Says whether cn_disk_write() could begin, and changes nothing.
CN_API cn_status cn_disk_check_writable(const char *path, cn_scene_error *error);

/// A parsed scene, from which any number of worlds can be made.
typedef struct cn_scene_file cn_scene_file;

/// `reader` reads this file now, and the files that it names when a scene is made; NULL reads from disk. `error` may be
/// NULL.
CN_API cn_status cn_scene_file_open(const char *path, const cn_file_reader *reader, cn_scene_file **file,
                                    cn_scene_error *error);
CN_API void cn_scene_file_close(cn_scene_file *file);

/// Whether the scenes that are made from it verify the cooked files that they name, as suits those from a player or a
/// mod. That takes as long as building their geometry, so at first they do not.
CN_API void cn_scene_file_set_verifying(cn_scene_file *file, bool verifies);

/// 2 or 3, which says whether to call cn2_scene_create() or cn3_scene_create().
CN_API uint32_t cn_scene_file_dimension(const cn_scene_file *file);

typedef struct cn_scene_info {
    uint32_t body_count; ///< Those that actions spawn included.
    uint32_t action_count;
    uint64_t triangle_count, skipped_triangle_count; ///< Over all meshes: those kept, and those without area.
    uint32_t joint_count, articulation_count;        ///< Those that actions spawn included.
} cn_scene_info;

#endif
