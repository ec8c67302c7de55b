// Contacts between boxes, capsules and hulls: the best face of either, with the other's nearest edge clipped to it.
#include "geometry/2d/faces.h"
#include "geometry/2d/touch_kinds.h"

// The edges where two cores meet, in a's frame. The reference is the face that separates them best.
typedef struct Meeting {
    Edge reference, incident;
    Vec normal;       // Of the reference, outwards.
    float separation; // Between the cores.
    bool face_on_b;
} Meeting;

static float core_extent(const Shape *shape, Vec direction) {
    return shape->type == SHAPE_HULL ? polygon_support(&shape_hull(shape)->polygon, direction).value
                                     : rectangle_extent(rectangle_of(shape), direction);
}

static float core_separation(const Approach *approach, Vec axis) {
    float extent_b = core_extent(approach->b, vec_negate(rot_unapply(approach->pose.rotation, axis)));
    return vec_dot(axis, approach->pose.position) - core_extent(approach->a, axis) - extent_b;
}

// A point of the incident edge, by how far it is along the reference's tangent and its normal from a's origin.
typedef struct Station {
    float along, height;
} Station;

// The part of the incident edge that is over the reference. If there is none, first.along > last.along.
typedef struct Span {
    Station first, last;
    float level; // The height of the reference.
} Span;

// An end that is not cut keeps its exact height, however long the edges are.
ALWAYS_INLINE Span clip_incident(const Meeting *meeting) {
    Vec normal = meeting->normal, tangent = left_of(normal);
    Station first = {vec_dot(tangent, meeting->incident.end), vec_dot(normal, meeting->incident.end)};
    Station last = {vec_dot(tangent, meeting->incident.start), vec_dot(normal, meeting->incident.start)};
    float low = float_max(first.along, vec_dot(tangent, meeting->reference.start));
    float high = float_min(last.along, vec_dot(tangent, meeting->reference.end));
    float slope = (last.height - first.height) / float_max(last.along - first.along, 1e-12f);
    return (Span){{low, first.height + slope * (low - first.along)},
                  {high, last.height + slope * (high - last.along)},
                  vec_dot(normal, meeting->reference.start)};
}

// The point of b's core that a station stands for.
ALWAYS_INLINE Vec station_on_b(const Meeting *meeting, Span span, Station station) {
    Vec foot = vec_scale(left_of(meeting->normal), station.along);
    return vec_add_scaled(foot, meeting->normal, meeting->face_on_b ? span.level : station.height);
}

// Adds a point, given for the cores, if it is within reach.
ALWAYS_INLINE void add_point(const Approach *approach, Vec on_b, float core_gap, float reach, Patch *patch) {
    float separation = core_gap - touch_radii(approach);
    Vec position = vec_add_scaled(on_b, patch->normal, -approach->b->radius);
    patch->points[patch->point_count] = (PatchPoint){position, separation};
    patch->point_count += separation < reach;
}

ALWAYS_INLINE void add_station(const Approach *approach, const Meeting *meeting, Span span, Station station,
                               float reach, Patch *patch) {
    add_point(approach, station_on_b(meeting, span, station), station.height - span.level, reach, patch);
}

// The other end of what two edges share as seen along the patch's normal, to which both may slant.
static void add_far_point(const Approach *approach, Meeting meeting, bool is_last, float reach, Patch *patch) {
    meeting.normal = meeting.face_on_b ? vec_negate(patch->normal) : patch->normal;
    Span span = clip_incident(&meeting);
    if (span.last.along - span.first.along <= touch_tolerance(approach))
        return;
    Meeting mirrored = {
        .reference = meeting.incident, .incident = meeting.reference, .normal = vec_negate(meeting.normal)};
    Span under = clip_incident(&mirrored);
    span.level = -(is_last ? under.first : under.last).height;
    add_station(approach, &meeting, span, is_last ? span.last : span.first, reach, patch);
}

// For a deepest point that lies beyond an end of the reference. The line from that corner to the incident edge becomes
// the normal if it proves to part the cores better than the face does. A face that is overlapped still gives a point.
static float touch_corner(const Approach *approach, const Meeting *meeting, float least_gain, Patch *patch) {
    Span span = clip_incident(meeting);
    bool overlaps = span.first.along <= span.last.along;
    bool at_start = overlaps ? span.first.height < span.last.height
                             : span.last.along < vec_dot(left_of(meeting->normal), meeting->reference.start);
    Vec corner = at_start ? meeting->reference.start : meeting->reference.end;
    Vec nearest = nearest_on_edge(meeting->incident, corner);
    Vec on_a = meeting->face_on_b ? nearest : corner, on_b = meeting->face_on_b ? corner : nearest;
    Vec arm = vec_sub(on_b, on_a);
    float separation = meeting->separation, square = vec_dot(arm, arm);
    if (separation > -touch_tolerance(approach) && square > LEAST_SQUARE) {
        Vec axis = vec_divide(arm, float_sqrt(square));
        float along_axis = core_separation(approach, axis);
        if (along_axis > separation + least_gain) {
            separation = along_axis;
            patch->normal = axis;
        }
    }
    float reach = touch_reach(approach, patch->normal);
    add_point(approach, on_b, separation, reach, patch);
    if (patch->point_count > 0 && overlaps)
        add_far_point(approach, *meeting, at_start, reach, patch);
    return separation - touch_radii(approach);
}

// The patch has the reference's normal, and the separation along that is under `reach`.
ALWAYS_INLINE float touch_edges(const Approach *approach, Meeting meeting, float reach, Patch *patch) {
    Span span = clip_incident(&meeting);
    float width = span.last.along - span.first.along;
    float least_gap = float_min(span.first.height, span.last.height) - span.level;
    // Round corners have no flat to hold on to, so theirs is followed as closely as rounding allows.
    float least_gain = touch_radii(approach) > 0 ? 0.01f * touch_tolerance(approach) : touch_tolerance(approach);
    bool is_cut = meeting.separation > 0 && least_gap > meeting.separation + least_gain;
    if (width < 0 || is_cut || least_gap - touch_radii(approach) >= reach) {
        Meeting copy = meeting; // Only this path needs it in memory.
        return touch_corner(approach, &copy, least_gain, patch);
    }
    if (width > touch_tolerance(approach)) {
        add_station(approach, &meeting, span, span.first, reach, patch);
        add_station(approach, &meeting, span, span.last, reach, patch);
    } else {
        add_station(approach, &meeting, span, span.first.height < span.last.height ? span.first : span.last, reach,
                    patch);
    }
    return meeting.separation - touch_radii(approach);
}

// `is_hull` is a constant in every use, so that each pair of kinds compiles to a routine of its own.
typedef struct Core {
    const Shape *shape;
    bool is_hull;
} Core;

ALWAYS_INLINE const Polygon *core_polygon(Core core) { return &shape_hull(core.shape)->polygon; }

ALWAYS_INLINE Face best_face(Core core, Core other, const Transform *pose) {
    if (core.is_hull) {
        const Polygon *polygon = core_polygon(core);
        return polygon_face(polygon, other.is_hull ? separate_from_polygon(polygon, core_polygon(other), pose)
                                                   : separate_from_rectangle(polygon, rectangle_of(other.shape), pose));
    }
    return other.is_hull ? rectangle_face_to_polygon(rectangle_of(core.shape), core_polygon(other), *pose)
                         : rectangle_face_to_rectangle(rectangle_of(core.shape), rectangle_of(other.shape), *pose);
}

ALWAYS_INLINE Edge face_edge(Core core, Face face) {
    return core.is_hull ? polygon_edge(core_polygon(core), face.index)
                        : rectangle_edge(rectangle_of(core.shape), face.normal);
}

ALWAYS_INLINE Edge edge_towards(Core core, Vec direction) {
    return core.is_hull ? polygon_edge_towards(core_polygon(core), direction)
                        : rectangle_edge_towards(rectangle_of(core.shape), direction);
}

// Sets `parting` to the face that keeps the shapes out of reach, if one does.
ALWAYS_INLINE float touch_cores(const Approach *approach, Core a, Core b, TouchCache *parting, Patch *patch) {
    Transform pose = approach->pose, inverse = transform_invert(pose);
    Face face_a = best_face(a, b, &pose), face_b = best_face(b, a, &inverse);
    // Cores that touch keep a's face on a near tie. Further apart only the very best face leads to the nearest corners.
    float handicap = face_b.separation < approach->slop ? touch_tolerance(approach) : 0;
    if (face_b.separation > face_a.separation + handicap) {
        Vec normal = rot_apply(pose.rotation, face_b.normal);
        patch_begin(patch, vec_negate(normal));
        float reach = touch_reach(approach, patch->normal);
        if (face_b.separation - touch_radii(approach) >= reach) {
            parting->edge_b = (uint16_t)(face_b.index + 1);
            return face_b.separation - touch_radii(approach);
        }
        Edge reference = edge_transform(pose, face_edge(b, face_b)), incident = edge_towards(a, patch->normal);
        return touch_edges(approach, (Meeting){reference, incident, normal, face_b.separation, true}, reach, patch);
    }
    patch_begin(patch, face_a.normal);
    float reach = touch_reach(approach, face_a.normal);
    if (face_a.separation - touch_radii(approach) >= reach) {
        parting->edge_a = (uint16_t)(face_a.index + 1);
        return face_a.separation - touch_radii(approach);
    }
    Edge incident = edge_transform(pose, edge_towards(b, vec_negate(rot_unapply(pose.rotation, face_a.normal))));
    Meeting meeting = {face_edge(a, face_a), incident, face_a.normal, face_a.separation, false};
    return touch_edges(approach, meeting, reach, patch);
}

float touch_rectangles(const Approach *approach, Patch *patch) {
    return touch_cores(approach, (Core){approach->a, false}, (Core){approach->b, false}, &(TouchCache){0}, patch);
}

float touch_rectangle_and_hull(const Approach *approach, Patch *patch) {
    return touch_cores(approach, (Core){approach->a, false}, (Core){approach->b, true}, &(TouchCache){0}, patch);
}

float touch_hull_and_rectangle(const Approach *approach, Patch *patch) {
    return touch_cores(approach, (Core){approach->a, true}, (Core){approach->b, false}, &(TouchCache){0}, patch);
}

// The separation along the edge that parted the hulls last time, whose normal the patch gets. The cache may be left
// over from other shapes.
static float try_parting_edge(const Approach *approach, TouchCache cache, Patch *patch) {
    const Polygon *polygon = &shape_hull(cache.edge_a ? approach->a : approach->b)->polygon;
    const Polygon *other = &shape_hull(cache.edge_a ? approach->b : approach->a)->polygon;
    Transform pose = cache.edge_a ? approach->pose : transform_invert(approach->pose);
    uint32_t edge = uint_min(cache.edge_a | cache.edge_b, polygon->count) - 1;
    Vec normal = polygon->normals[edge], inwards = vec_negate(rot_unapply(pose.rotation, normal));
    patch_begin(patch, cache.edge_a ? normal : inwards);
    return height_over_edge(polygon, edge, pose.position) - polygon_support(other, inwards).value -
           touch_radii(approach);
}

float touch_hulls(const Approach *approach, TouchCache *cache, Patch *patch) {
    if (cache->edge_a || cache->edge_b) {
        float separation = try_parting_edge(approach, *cache, patch);
        if (separation >= touch_reach(approach, patch->normal))
            return separation;
        *cache = (TouchCache){0};
    }
    return touch_cores(approach, (Core){approach->a, true}, (Core){approach->b, true}, cache, patch);
}
