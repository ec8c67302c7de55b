// Makes a ring of each convex shape, and finds the sides with which rings face each other.
#include "geometry/2d/ring.h"

// The sides of two discs touch both, so they lean towards the smaller by the sine (r0 - r1) / length.
static void join_two_corners(Ring *ring, Vec first, Vec second) {
    Vec run = vec_sub(second, first);
    float square = vec_dot(run, run);
    ring->spare_vertices[0] = first;
    ring->spare_vertices[1] = second;
    ring->polygon = (Polygon){ring->spare_vertices, ring->spare_normals, square < LEAST_SQUARE ? 1 : 2};
    if (square < LEAST_SQUARE)
        return;
    float length = float_sqrt(square), sine = float_clamp((ring->bulges[0] - ring->bulges[1]) / length, -1, 1);
    Vec axis = vec_divide(run, length), lean = vec_scale(axis, sine);
    Vec across = vec_scale(left_of(axis), float_sqrt((1 - sine) * (1 + sine)));
    ring->spare_normals[0] = vec_sub(lean, across);
    ring->spare_normals[1] = vec_add(lean, across);
}

static void join_box_corners(Ring *ring, Vec half) {
    static const Vec corners[] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}, normals[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    ring->polygon = (Polygon){corners, normals, 4};
    ring->scale = half;
}

void ring_init(Ring *ring, const Shape *shape) {
    ring->scale = vec_splat(1);
    ring->is_stretched = false;
    ring->bulges[0] = shape->type == SHAPE_TAPER ? shape->end_radii[0] : 0;
    ring->bulges[1] = shape->type == SHAPE_TAPER ? shape->end_radii[1] : 0;
    switch (shape->type) {
    case SHAPE_HULL:
        ring->polygon = shape_hull(shape)->polygon;
        ring->scale = shape->scale;
        ring->is_stretched = shape->scale.x != shape->scale.y;
        break;
    case SHAPE_BOX:
        join_box_corners(ring, shape->half_extents);
        break;
    case SHAPE_FACET:
        join_two_corners(ring, shape->corners[0], shape->corners[1]);
        break;
    default:
        join_two_corners(ring, (Vec){0, -shape->half_height}, (Vec){0, shape->half_height});
    }
}

Edge ring_edge_towards(const Ring *ring, Vec direction, uint32_t support) {
    const Polygon *polygon = &ring->polygon;
    uint32_t face = 0;
    if (polygon->count > 2) {
        uint32_t before = polygon_previous(polygon, support);
        Vec between = vec_add(ring_normal(ring, before), ring_normal(ring, support));
        face = pick(vec_cross(between, direction) > 0, support, before);
    }
    return (Edge){ring_point(ring, face, direction), ring_point(ring, polygon_next(polygon, face), direction)};
}

// The point of an edge that is `along` a tangent, or else its nearer end. The edge must not run against the tangent.
static Vec edge_point_at(Edge edge, Vec tangent, float along) {
    float after_start = along - vec_dot(tangent, edge.start), before_end = vec_dot(tangent, edge.end) - along;
    if (after_start <= 0)
        return edge.start;
    if (before_end <= 0)
        return edge.end;
    Vec run = vec_sub(edge.end, edge.start);
    float width = after_start + before_end;
    return after_start < before_end ? vec_add_scaled(edge.start, run, after_start / width)
                                    : vec_add_scaled(edge.end, run, -before_end / width);
}

static Edge edge_as_seen(Edge edge, Vec tangent, Vec forward, float least) {
    Vec run = vec_sub(edge.end, edge.start);
    float width = vec_dot(tangent, run);
    if (float_abs(width) >= least)
        return width > 0 ? edge : (Edge){edge.end, edge.start};
    Vec foremost = vec_dot(forward, run) > 0 ? edge.end : edge.start;
    return (Edge){foremost, foremost};
}

Facing edges_facing(Edge a, Edge b, Vec normal, float least) {
    Vec tangent = left_of(normal);
    a = edge_as_seen(a, tangent, normal, least);
    b = edge_as_seen(b, tangent, vec_negate(normal), least);
    const float ends[2] = {float_max(vec_dot(tangent, a.start), vec_dot(tangent, b.start)),
                           float_min(vec_dot(tangent, a.end), vec_dot(tangent, b.end))};
    Vec on_a[2], on_b[2];
    float gaps[2];
    for (int i = 0; i < 2; ++i) {
        on_a[i] = edge_point_at(a, tangent, ends[i]);
        on_b[i] = edge_point_at(b, tangent, ends[i]);
        gaps[i] = vec_dot(normal, vec_sub(on_b[i], on_a[i]));
    }
    int near = gaps[1] < gaps[0], far = !near;
    return (Facing){{on_a[near], on_a[far]}, {on_b[near], on_b[far]}, {gaps[near], gaps[far]}, ends[1] - ends[0]};
}
