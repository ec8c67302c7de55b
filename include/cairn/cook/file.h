// Geometry as a cooked file, whose bytes are the same on every platform. See docs/cooking.md.
//
// These calls are in the engine, so a game that only loads need not link cairn::cook. In all of them `allocator` and
// `error` may be NULL.
#ifndef CAIRN_COOK_FILE_H
#define CAIRN_COOK_FILE_H

#include "../2d/shape.h"
#include "../3d/shape.h"
#include "../files.h"

/// Writes any geometry, with all that it holds. See cairn/files.h for how the bytes are handed over.
CN_API cn_status cn2_cooked_write(const cn2_geometry *geometry, const cn_allocator *allocator, void *buffer,
                                  size_t capacity, size_t *size, cn_error *error);
CN_API cn_status cn3_cooked_write(const cn3_geometry *geometry, const cn_allocator *allocator, void *buffer,
                                  size_t capacity, size_t *size, cn_error *error);

/// Gives geometry with the hash of what was written, or CN_BAD_FILE. Whatever is accepted is safe to use. Trees, edges
/// and a hull's triangles are read and not built, so a forged file can behave unlike other geometry with its hash.
CN_API cn_status cn2_cooked_load(const void *bytes, size_t size, const cn_allocator *allocator, cn2_geometry **geometry,
                                 cn_error *error);
CN_API cn_status cn3_cooked_load(const void *bytes, size_t size, const cn_allocator *allocator, cn3_geometry **geometry,
                                 cn_error *error);

/// Builds all of a file's geometry afresh, and gives CN_BAD_FILE if loading it would give anything else.
CN_API cn_status cn2_cooked_verify(const void *bytes, size_t size, const cn_allocator *allocator, cn_error *error);
CN_API cn_status cn3_cooked_verify(const void *bytes, size_t size, const cn_allocator *allocator, cn_error *error);

#endif
