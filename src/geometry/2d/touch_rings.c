// Contact between any two convex shapes. It serves the pairs that have a segment, a taper or a scaled hull.
//
// The axis that parts two rings best is the normal of a face, or else the line between their two nearest corners.
#include "geometry/2d/ring.h"

// While either ring has no more corners than this, each face tries them all.
enum { FEW_CORNERS = 16 };

typedef struct RingPair {
    Ring rings[2];
    Transform poses[2]; // Of the other ring, in each one's frame.
} RingPair;

// The face of one ring that the other is farthest beyond. Two large rings are hulls, and use rotating calipers.
static Greatest best_face(const Ring *ring, const Ring *other, Transform pose) {
    Greatest best = {-FLT_MAX, 0};
    bool follows = uint_min(ring->polygon.count, other->polygon.count) > FEW_CORNERS;
    uint32_t support = 0;
    for (uint32_t i = 0; i < ring_face_count(ring); ++i) {
        Vec normal = ring_normal(ring, i), inwards = vec_negate(rot_unapply(pose.rotation, normal));
        support = follows && i > 0 ? polygon_support_ahead(&other->polygon, support, vec_mul(inwards, other->scale))
                                   : ring_support(other, inwards).index;
        Vec arm = vec_sub(transform_apply(pose, ring_corner(other, support)), ring_corner(ring, i));
        best = greatest_with(best, vec_dot(normal, arm) - (ring_bulge(ring, i) + ring_bulge(other, support)), i);
    }
    return best;
}

// The line from an end of a face to the other ring's nearest corner, in the first ring's frame.
static Vec shortest_arm(const Ring *ring, uint32_t face, const Ring *other, Transform pose) {
    Vec shortest = vec_splat(0);
    float least = FLT_MAX;
    const uint32_t ends[2] = {face, polygon_next(&ring->polygon, face)};
    for (uint32_t j = 0; j < other->polygon.count; ++j) {
        Vec corner = transform_apply(pose, ring_corner(other, j));
        for (int end = 0; end < 2; ++end) {
            Vec arm = vec_sub(corner, ring_corner(ring, ends[end]));
            float gap = vec_length(arm) - (ring_bulge(ring, ends[end]) + ring_bulge(other, j));
            if (gap < least) {
                least = gap;
                shortest = arm;
            }
        }
    }
    return shortest;
}

// A normal from a to b, the cores' separation along it, and the corner of each that is foremost.
typedef struct Axis {
    Vec normal;
    float separation;
    uint32_t supports[2];
} Axis;

static Vec normal_from(const RingPair *pair, int side, Vec outward) {
    return side ? vec_negate(rot_apply(pair->poses[0].rotation, outward)) : outward;
}

static Vec outward_of_b(const RingPair *pair, Vec normal) {
    return vec_negate(rot_unapply(pair->poses[0].rotation, normal));
}

static Axis axis_along(const RingPair *pair, Vec normal) {
    Greatest a = ring_support(&pair->rings[0], normal), b = ring_support(&pair->rings[1], outward_of_b(pair, normal));
    return (Axis){normal, vec_dot(normal, pair->poses[0].position) - a.value - b.value, {a.index, b.index}};
}

// The nearest corners are at the ends of the best face, unless the other ring bulges. Then it has only two to try.
static Axis try_corners(const RingPair *pair, int side, uint32_t face, Axis axis, float least_gain) {
    if (pair->rings[!side].bulges[0] != pair->rings[!side].bulges[1]) {
        side = !side;
        face = 0;
    }
    Vec arm = shortest_arm(&pair->rings[side], face, &pair->rings[!side], pair->poses[side]);
    float square = vec_dot(arm, arm);
    if (square < LEAST_SQUARE)
        return axis;
    Axis between = axis_along(pair, normal_from(pair, side, vec_divide(arm, float_sqrt(square))));
    return between.separation > axis.separation + least_gain ? between : axis;
}

static void add_point(const Approach *approach, Vec on_core, float separation, Patch *patch) {
    Vec position = vec_add_scaled(on_core, patch->normal, -approach->b->radius);
    patch->points[patch->point_count++] = (PatchPoint){position, separation};
}

static void find_points(const Approach *approach, const RingPair *pair, Axis axis, Patch *patch) {
    Edge a = ring_edge_towards(&pair->rings[0], axis.normal, axis.supports[0]);
    Edge b = ring_edge_towards(&pair->rings[1], outward_of_b(pair, axis.normal), axis.supports[1]);
    b = edge_transform(approach->pose, b);
    float least = touch_tolerance(approach), radii = touch_radii(approach), reach = touch_reach(approach, axis.normal);
    Facing facing = edges_facing(a, b, axis.normal, 0.1f * least);
    // A face that won on a near tie may have the deepest corner just beyond its end.
    if (facing.gaps[0] > axis.separation + least || facing.gaps[0] - radii >= reach)
        add_point(approach, nearest_on_edge(b, facing.on_a[0]), axis.separation - radii, patch);
    else
        add_point(approach, facing.on_b[0], facing.gaps[0] - radii, patch);
    if (facing.width > least && facing.gaps[1] - radii < reach)
        add_point(approach, facing.on_b[1], facing.gaps[1] - radii, patch);
}

float touch_rings(const Approach *approach, Patch *patch) {
    RingPair pair;
    ring_init(&pair.rings[0], approach->a);
    ring_init(&pair.rings[1], approach->b);
    pair.poses[0] = approach->pose;
    pair.poses[1] = transform_invert(approach->pose);
    const Greatest faces[2] = {best_face(&pair.rings[0], &pair.rings[1], pair.poses[0]),
                               best_face(&pair.rings[1], &pair.rings[0], pair.poses[1])};
    // Cores that touch keep a's face on a near tie.
    float least = touch_tolerance(approach), radii = touch_radii(approach);
    int best = faces[1].value > faces[0].value;
    int side = faces[1].value > faces[0].value + (faces[1].value < approach->slop ? least : 0);
    Vec outward = ring_face_count(&pair.rings[side]) ? ring_normal(&pair.rings[side], faces[side].index) : (Vec){0, 1};
    Axis axis = axis_along(&pair, normal_from(&pair, side, outward));
    // Round corners have no flat to hold on to, so theirs is followed as closely as rounding allows.
    if (axis.separation - radii < touch_reach(approach, axis.normal))
        axis = try_corners(&pair, best, faces[best].index, axis, radii > 0 ? 0.01f * least : least);

    patch_begin(patch, axis.normal);
    if (axis.separation - radii < touch_reach(approach, axis.normal))
        find_points(approach, &pair, axis, patch);
    return axis.separation - radii;
}
