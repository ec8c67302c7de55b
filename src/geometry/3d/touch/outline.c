// Cuts polygons within a fixed room, however many corners a face has.
#include "geometry/3d/touch/outline.h"

// Rounding can make a cut cross every edge, which adds half as many corners again.
enum { CUTTING_ROOM = OUTLINE_CORNERS * 3 / 2 + 1 };

typedef struct Corner {
    Quad position;
    Quad excess; // Over each of the fence's planes.
} Corner;

ALWAYS_INLINE uint32_t cut_by_plane(const Corner *corners, uint32_t count, int plane, float allowance, Corner *kept) {
    Corner *end = kept;
    const Corner *last = &corners[count > 2 ? count - 1 : 0]; // A segment has no edge that closes it.
    for (const Corner *next = corners; next < corners + count; last = next++) {
        float from = last->excess[plane], to = next->excess[plane];
        if (float_max(from, to) > allowance && float_min(from, to) < 0) {
            float part = from / (from - to);
            *end++ = (Corner){last->position + (next->position - last->position) * part,
                              last->excess + (next->excess - last->excess) * part};
        }
        *end = *next;
        end += to <= allowance;
    }
    return (uint32_t)(end - kept);
}

// A corner matters by the area that goes with it, as in Visvalingam and Whyatt's simplification of lines.
static void drop_flattest(Corner *corners, uint32_t count) {
    uint32_t flattest = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < count; ++i) {
        Quad before = corners[i > 0 ? i - 1 : count - 1].position, after = corners[i + 1 < count ? i + 1 : 0].position;
        Quad area = quad_cross(before - corners[i].position, after - corners[i].position);
        if (quad_dot(area, area) < least) {
            least = quad_dot(area, area);
            flattest = i;
        }
    }
    for (uint32_t i = flattest; i + 1 < count; ++i)
        corners[i] = corners[i + 1];
}

uint32_t outline_cut(const Quad *corners, uint32_t count, const Fence *fence, Quad *kept) {
    Corner pages[2][CUTTING_ROOM], *front = pages[0], *back = pages[1];
    uint32_t barring_any = 0, barring_all = 15;
    for (uint32_t i = 0; i < count; ++i) {
        front[i] = (Corner){corners[i], fence_excess(fence, corners[i])};
        uint32_t bars = quad_bits(front[i].excess > fence->allowances);
        barring_any |= bars;
        barring_all &= bars;
    }
    if (barring_all)
        return 0;
    for (; barring_any && count > 0; barring_any &= barring_any - 1) {
        int plane = __builtin_ctz(barring_any);
        count = cut_by_plane(front, count, plane, fence->allowances[plane], back);
        for (; count > OUTLINE_CORNERS; --count)
            drop_flattest(back, count);
        Corner *written = back;
        back = front;
        front = written;
    }
    for (uint32_t i = 0; i < count; ++i)
        kept[i] = front[i].position;
    return count;
}

uint32_t outline_of_face(const CorePair *pair, const Face *face, uint32_t vertex, Quad *corners) {
    uint32_t count = face->count;
    if (count <= OUTLINE_CORNERS) {
        for (uint32_t i = 0; i < count; ++i)
            corners[i] = face_corner(pair, face, i);
        return count;
    }
    uint32_t first = 0;
    while (first < count && face->corners[first] != vertex)
        ++first;
    for (uint32_t i = 0; i < OUTLINE_CORNERS; ++i)
        corners[i] = face_corner(pair, face, (first + i * count / OUTLINE_CORNERS) % count);
    return OUTLINE_CORNERS;
}
