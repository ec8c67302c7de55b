// Selects the dimension of a file that is compiled twice, and gives its types dimension-free names.
#pragma once

#include "base/compiler.h"

// CN(name) spells a public name. DIMENSION_FILE(folder, file) is the header `folder/2d/file` or `folder/3d/file`, and
// WORLD_FILE and GEOMETRY_FILE are the same for a folder of `world` or of `geometry`.
// clang-format off
#if DIMENSION == 2
#include "cairn/cairn2d.h"
#define CN(name) cn2_##name
#define DIMENSION_FILE(folder, file) QUOTE(folder/2d/file) // NOLINT(bugprone-macro-parentheses)
#elif DIMENSION == 3
#include "cairn/cairn3d.h"
#define CN(name) cn3_##name
#define DIMENSION_FILE(folder, file) QUOTE(folder/3d/file) // NOLINT(bugprone-macro-parentheses)
#else
#error "Define DIMENSION as 2 or 3"
#endif
#define WORLD_FILE(folder, file) DIMENSION_FILE(world/folder, file) // NOLINT(bugprone-macro-parentheses)
#define GEOMETRY_FILE(folder, file) DIMENSION_FILE(geometry/folder, file) // NOLINT(bugprone-macro-parentheses)
// clang-format on

// As INTERNAL, with a prefix for each dimension, so that one program can hold both engines.
#define PER_DIMENSION(name) LINKED_AS("cni" QUOTE(DIMENSION) "_", name)

typedef CN(vec) Vec;
typedef CN(pos) Pos;
typedef CN(spin) Spin;
typedef CN(inertia) Inertia;
// A rotation as the API spells it. Computation uses Rot.
typedef CN(rotation) Attitude;
