// Cuts a model's faces into triangles.
#pragma once

#include "scene/model.h"

// The time for a concave face grows with the square of its corners.
enum { MAX_FACE_CORNERS = 16384 };

// Adds `count` - 2 triangles that cover the face and keep its winding. It may be concave, and need not be quite flat.
// Returns false when out of memory.
bool add_face(Memory *memory, Buffer *scratch, Model *model, const uint32_t *vertices, uint32_t count)
    INTERNAL(add_face);
