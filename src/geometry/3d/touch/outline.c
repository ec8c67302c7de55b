// Keeps outlines within their fixed room, however many corners a face has.
#include "geometry/3d/touch/outline.h"

void outline_of_face(Outline *outline, const CorePair *pair, const Face *face, uint32_t vertex) {
    Vec *corners = outline->pages[outline->page = 0];
    outline->count = uint_min(face->count, OUTLINE_CORNERS);
    if (face->count <= OUTLINE_CORNERS) {
        for (uint32_t i = 0; i < face->count; ++i)
            corners[i] = face_corner(pair, face, i);
        return;
    }
    uint32_t first = 0;
    while (first < face->count && face->corners[first] != vertex)
        ++first;
    for (uint32_t i = 0; i < OUTLINE_CORNERS; ++i)
        corners[i] = face_corner(pair, face, (first + i * face->count / OUTLINE_CORNERS) % face->count);
}

// A corner matters by the area that goes with it, as in Visvalingam and Whyatt's simplification of lines.
void outline_thin(Outline *outline) {
    Vec *corners = outline_corners(outline);
    while (outline->count > OUTLINE_CORNERS) {
        uint32_t count = outline->count--, flattest = 0;
        float least = FLT_MAX;
        for (uint32_t i = 0; i < count; ++i) {
            Vec before = corners[i > 0 ? i - 1 : count - 1], after = corners[i + 1 < count ? i + 1 : 0];
            Vec area = vec_cross(vec_sub(before, corners[i]), vec_sub(after, corners[i]));
            if (vec_dot(area, area) < least) {
                least = vec_dot(area, area);
                flattest = i;
            }
        }
        memmove(&corners[flattest], &corners[flattest + 1], (outline->count - flattest) * sizeof(Vec));
    }
}
