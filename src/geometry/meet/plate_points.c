// The points at which two facets touch, once they have an axis.
#include "geometry/meet/harvest.h"
#include "geometry/meet/plate_pair.h"
#include "geometry/touch.h"

// Each cut adds a corner, or two where rounding makes it cross twice.
enum { MAX_CUT_CORNERS = 4 * DIMENSION };

// Keeps the part of a polygon or a segment that is no more than `allowance` beyond a plane (Sutherland and Hodgman).
static uint32_t cut_outline(Vec *corners, uint32_t count, Vec side, Vec through, float allowance) {
    Vec kept[MAX_CUT_CORNERS + 1];
    uint32_t kept_count = 0;
    for (uint32_t next = 0, last = count > 2 ? count - 1 : 0; next < count && kept_count + 1 < MAX_CUT_CORNERS;
         last = next++) {
        float from = vec_dot(side, vec_sub(corners[last], through)),
              to = vec_dot(side, vec_sub(corners[next], through));
        if (float_max(from, to) > allowance && float_min(from, to) < 0)
            kept[kept_count++] =
                vec_add_scaled(corners[last], vec_sub(corners[next], corners[last]), from / (from - to));
        if (to <= allowance)
            kept[kept_count++] = corners[next];
    }
    memcpy(corners, kept, kept_count * sizeof(Vec));
    return kept_count;
}

void plate_points_on_face(const PlatePair *pair, bool is_face_of_b, Patch *patch) {
    const Approach *approach = pair->approach;
    const Plate *face = is_face_of_b ? &pair->b.plate : &pair->a.plate;
    const Plate *other = is_face_of_b ? &pair->a.plate : &pair->b.plate;
    Vec shift = is_face_of_b ? vec_negate(patch->lead) : patch->lead, corners[MAX_CUT_CORNERS];
    // A lead stops short of the impact, where a corner may not yet be over the face that it is about to land on.
    float allowance = (vec_equal(shift, vec_splat(0)) ? 0.02f : 1) * approach->slop;
    uint32_t corner_count = DIMENSION, count = 0;
    for (int i = 0; i < DIMENSION; ++i)
        corners[i] = vec_add(other->corners[i], shift);
    for (int i = 0; i < DIMENSION; ++i)
        corner_count = cut_outline(corners, corner_count, face->sides[i], face->corners[i], allowance);

    PatchPoint points[MAX_CUT_CORNERS];
    float reach = touch_reach(approach, patch->normal), closed = -vec_dot(patch->lead, patch->normal);
    for (uint32_t i = 0; i < corner_count; ++i) {
        float height = vec_dot(patch->normal, vec_sub(corners[i], face->corners[0]));
        Vec position = is_face_of_b ? vec_add_scaled(corners[i], patch->normal, -height) : vec_sub(corners[i], shift);
        points[count] = (PatchPoint){position, (is_face_of_b ? -height : height) + closed - pair->skin};
        count += points[count].separation < reach;
    }
    patch->point_count = 0;
    if (count > 0)
        patch_keep_best(patch, points, count, approach->slop);
}

typedef struct Stretch {
    Vec start, along;
} Stretch;

// The edge that is farthest in a direction, or the corner, as an edge with no length.
static Stretch farthest_edge(const Plate *plate, Vec direction) {
    Stretch edge = {plate->corners[0], vec_splat(0)};
    for (int i = 1; i < DIMENSION; ++i)
        edge.start = vec_dot(vec_sub(plate->corners[i], edge.start), direction) > 0 ? plate->corners[i] : edge.start;
    for (int i = 0; i < DIMENSION; ++i) {
        Vec line = vec_sub(plate->corners[i], edge.start);
        if (vec_dot(line, direction) > -LEANING_SINE * vec_length(line))
            edge.along = line;
    }
    return edge;
}

static Vec nearest_on(Stretch edge, Vec point) {
    float part = vec_dot(vec_sub(point, edge.start), edge.along) / (vec_dot(edge.along, edge.along) + FLT_MIN);
    return vec_add_scaled(edge.start, edge.along, float_clamp(part, 0, 1));
}

void plate_point_on_edges(const PlatePair *pair, float separation, Patch *patch) {
    Stretch a = farthest_edge(&pair->a.plate, patch->normal);
    Stretch b = farthest_edge(&pair->b.plate, vec_negate(patch->normal));
    a.start = vec_sub(a.start, patch->lead);
    Spin across = vec_cross(b.along, a.along);
    float square = spin_dot(across, across), slop = pair->approach->slop;
    // Edges that run together touch at both ends of the length that they share.
    float parts[2] = {0, 1};
    uint32_t count = 2;
    if (square > LEANING_SINE * LEANING_SINE * vec_dot(a.along, a.along) * vec_dot(b.along, b.along)) {
        parts[0] = float_clamp(spin_dot(vec_cross(vec_sub(a.start, b.start), a.along), across) / square, 0, 1);
        count = 1;
    }
    PatchPoint points[2];
    for (uint32_t i = 0; i < count; ++i) {
        Vec on_b = nearest_on(b, nearest_on(a, vec_add_scaled(b.start, b.along, parts[i])));
        float height = vec_dot(patch->normal, vec_sub(vec_sub(on_b, nearest_on(a, on_b)), patch->lead));
        points[i] = (PatchPoint){on_b, float_max(height, separation) - pair->skin};
    }
    patch_keep_best(patch, points, count, slop);
}
