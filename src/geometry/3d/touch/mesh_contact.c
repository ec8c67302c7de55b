// Contact between a mesh or a height field and a convex shape.
//
// Most triangles are settled by their own plane and the part of the shape that is over them. The full search is for
// those whose rim may be what the shape meets, and its normal is used only where the mesh really has such an edge.
#include "geometry/3d/touch/feature.h"
#include "geometry/3d/touch/finds.h"
#include "geometry/3d/touch/outline.h"
#include "geometry/3d/touch/points.h"
#include "geometry/3d/touch/sieve.h"
#include "geometry/advance.h"
#include "geometry/surface.h"

typedef struct Visitor {
    Approach approach; // With b at the origin.
    CorePair pair;     // Only b is used.
    const Mender *mender;
    Quad centre, motion;
    float clearance;
    float sinking; // How far b may go under a triangle that it slides onto.

    // Neighbouring triangles mostly face the same vertex and face of b.
    uint32_t lowest;
    Face face;
    uint32_t corner_count;
    Quad corners[OUTLINE_CORNERS];

    Sieve sieve; // For a round b.
    Batch waiting;

    Finds finds;
} Visitor;

// A triangle as seen from the side that b's centre is on.
typedef struct Facet {
    Triangle triangle;
    Quad normal;
    Fence fence;  // Round what is over the triangle.
    Quad lowest;  // Of b's core.
    float height; // Of b's surface there.
    float closing;
    TriangleEdges edges;
    const uint8_t *lean; // Those of this side.
} Facet;

// Anything deeper behind a triangle may have come round its edge, and not through it.
static float resting_depth(const Approach *approach) { return 2 * approach->slop; }

// The part of the motion after which b's lowest point is down on the plane. If the point slides onto the triangle over
// an inner edge just after that, as it does in a hollow, it is the part after which it has.
static float landing_fraction(const Visitor *visitor, const Facet *facet) {
    const Approach *approach = &visitor->approach;
    float landing = 0;
    if (facet->height > touching_gap(approach) && facet->closing > facet->height)
        landing = facet->height / facet->closing;
    if (facet->closing <= float_max(facet->height, 0) + visitor->sinking)
        return landing;
    Quad excess = fence_excess(&facet->fence, facet->lowest), rates = bundle_apply(facet->fence.sides, visitor->motion);
    float enter = landing, leave = float_min((facet->height + approach->slop) / facet->closing, 1);
    for (int edge = 0; edge < 3; ++edge) {
        if (excess[edge] + rates[edge] * landing > 0)
            enter = rates[edge] < 0 && facet->lean[edge] == 0 ? float_max(enter, excess[edge] / -rates[edge]) : FLT_MAX;
        else if (rates[edge] > 0)
            leave = float_min(leave, excess[edge] / -rates[edge]);
    }
    return enter > landing && enter < leave ? 0.5f * (enter + leave) : landing;
}

ALWAYS_INLINE void turn_face_to(Visitor *visitor, const Facet *facet) {
    if (core_is_curved(&visitor->pair.b)) {
        visitor->corner_count =
            curved_outline_b(&visitor->pair, facet->normal, visitor->approach.slop, visitor->corners);
        return;
    }
    Face face = pair_face_b(&visitor->pair, facet->normal, visitor->lowest);
    if (face.corners == visitor->face.corners && face.count <= OUTLINE_CORNERS)
        return;
    visitor->face = face;
    visitor->corner_count = outline_of_face(&visitor->pair, &visitor->face, visitor->lowest, visitor->corners);
}

// Fills the patch with the corners of the part of b's lowest face that is over the triangle after the lead.
ALWAYS_INLINE void points_over_facet(const Visitor *visitor, const Facet *facet, Quad lead, Patch *patch) {
    Fence fence = facet->fence;
    fence.limits -= bundle_apply(fence.sides, lead);
    Quad points[OUTLINE_CORNERS];
    uint32_t corner_count = outline_cut(visitor->corners, visitor->corner_count, &fence, points), count = 0;
    patch->point_count = 0;
    if (corner_count == 0)
        return;
    float reach = visitor->approach.margin + float_max(facet->closing, 0);
    for (uint32_t i = 0; i < corner_count; ++i) {
        float separation = facet->height + quad_dot(facet->normal, points[i] - facet->lowest);
        points[count] = point_at(points[i], separation);
        count += separation < reach;
    }
    patch->normal = quad_vec(facet->normal);
    patch->lead = quad_vec(lead);
    patch_take_polygon(patch, points, count, visitor->approach.slop);
}

// A lean has its top bit from 30 degrees up.
ALWAYS_INLINE bool is_smooth(const TriangleEdges *edges) {
    uint64_t leans = 0;
    memcpy(&leans, edges->lean, sizeof edges->lean);
    return !(leans & 0x8080808080808080u);
}

ALWAYS_INLINE bool is_in_reach(const Approach *approach, Find *find) {
    find->deepest = patch_deepest(&find->patch);
    return find->patch.point_count > 0 &&
           !(find->deepest >= float_max(approach->margin, -vec_dot(approach->motion, find->patch.normal)));
}

// Keeps the find whose patch has just been filled.
static void keep_find(Visitor *visitor, const Facet *facet, Find *find, FindKind kind) {
    const Approach *approach = &visitor->approach;
    if (!is_in_reach(approach, find))
        return;
    find->triangle = find->patch.parts[0] = facet->triangle.index;
    if (visitor->mender && (visitor->mender->sees_all || !is_smooth(&facet->edges)) &&
        mend_find(approach, visitor->mender, quad_vec(visitor->finds.origin), &find->patch)) {
        if (!is_in_reach(approach, find))
            return;
        kind = FIND_PART;
    }
    float nearness = approach->slop / (approach->slop + 10 * float_max(find->deepest, 0) + FLT_MIN);
    find->weight = nearness * nearness + FLT_EPSILON;
    find->kind = kind;
    find->material = surface_material(visitor->finds.surface, find->triangle);
    // Across a gentle ridge there are only parts, and they have to serve.
    find->is_shield = kind != FIND_PART ||
                      (is_gentle(facet->lean) && facet->height > float_max(find->deepest, 0) - resting_depth(approach));
    ++visitor->finds.count;
}

static bool face_has(const Face *face, uint32_t vertex) {
    bool has = false;
    for (uint32_t i = 0; i < face->count; ++i)
        has |= face->corners[i] == vertex;
    return has;
}

// As a normal leans out over a ridge, b's lowest point along it moves in. The ridge is met only if that point starts
// beyond it and ends up short of it, and it is missed by the cut only if b's lowest face does not span that move.
ALWAYS_INLINE bool may_miss_ridge(const Visitor *visitor, const Facet *facet, int edge, Quad lead) {
    float slope = (float)(facet->lean[edge] + 1) * (1.0f / LEAN_FREE);
    Quad outward = bundle_lane(&facet->fence.sides, edge), up = facet->normal * quad_length(outward);
    uint32_t vertex = visitor->lowest;
    Quad offset =
        pair_lowest_point_b(&visitor->pair, up + outward * slope, &vertex) + lead - facet->triangle.corners[edge];
    float beyond = quad_dot(offset, outward);
    if (beyond > 0)
        return beyond <= slope * quad_dot(offset, up);
    return core_is_curved(&visitor->pair.b) || (visitor->face.count > 2 && !face_has(&visitor->face, vertex));
}

// `beyond` has a bit for each edge that b's lowest point is outside.
ALWAYS_INLINE bool needs_search(const Visitor *visitor, const Facet *facet, uint32_t beyond, Quad lead) {
    if (!is_gentle(facet->lean))
        return true;
    uint32_t ridges = (facet->lean[0] > 0 ? 1u : 0) | (facet->lean[1] > 0 ? 2u : 0) | (facet->lean[2] > 0 ? 4u : 0);
    for (ridges &= beyond; ridges; ridges &= ridges - 1)
        if (may_miss_ridge(visitor, facet, __builtin_ctz(ridges), lead))
            return true;
    return false;
}

static void search_facet(Visitor *visitor, const Facet *facet, Find *find) {
    const Approach *approach = &visitor->approach;
    Patch *patch = &find->patch;
    TouchCache cache = {.axis = quad_vec(facet->normal), .vertices_b = {(uint16_t)visitor->lowest}};
    float gap;
    if (!look_ahead(touch_triangle, &facet->triangle, approach, &cache, patch, &gap))
        return;
    Quad normal = quad_from(patch->normal);
    for (uint32_t i = 0; i < patch->point_count; ++i)
        patch_set_point(patch, i, patch_point(patch, i) + normal * approach->b->radius);
    if (quad_equal(normal, facet->normal)) {
        keep_find(visitor, facet, find, FIND_FACE);
    } else if (triangle_allows(visitor->finds.surface, &facet->triangle, &facet->edges, &normal)) {
        patch->normal = quad_vec(normal);
        keep_find(visitor, facet, find, FIND_RIM);
    } else {
        points_over_facet(visitor, facet, quad_from(patch->lead), patch);
        if (gap == 0 || patch_deepest(patch) > -resting_depth(approach))
            keep_find(visitor, facet, find, FIND_PART);
    }
}

ALWAYS_INLINE void meet_facet(Visitor *visitor, const Facet *facet) {
    const Approach *approach = &visitor->approach;
    Quad lead = visitor->motion * landing_fraction(visitor, facet);
    uint32_t beyond = fence_bars(&facet->fence, facet->lowest + lead);
    float shallowest = -resting_depth(approach);
    bool is_on_face = !beyond && (facet->height > shallowest || !fence_bars(&facet->fence, visitor->centre));
    turn_face_to(visitor, facet);
    Find *find = finds_next(&visitor->finds);
    if (is_on_face || !needs_search(visitor, facet, beyond, lead)) {
        points_over_facet(visitor, facet, lead, &find->patch);
        if (find->patch.point_count == 0)
            return;
        // A part that is deep may be under the triangle, and one that the motion will reach may be gone by then.
        float deepest = patch_deepest(&find->patch);
        if (is_on_face || (deepest > shallowest && (deepest <= touching_gap(approach) || deepest >= facet->closing))) {
            keep_find(visitor, facet, find, is_on_face ? FIND_FACE : FIND_PART);
            return;
        }
    }
    search_facet(visitor, facet, find);
}

static void visit_triangle(Visitor *visitor, uint32_t place) {
    const Approach *approach = &visitor->approach;
    const Batch *batch = &visitor->waiting;
    Facet facet;
    facet.triangle = triangle_from(batch->triangles[place], batch->corners[0][place], batch->corners[1][place],
                                   batch->corners[2][place], visitor->finds.origin);
    const Quad *corners = facet.triangle.corners;
    int side = quad_dot(visitor->centre - corners[0], facet.triangle.normal) < 0;
    facet.normal = side ? -facet.triangle.normal : facet.triangle.normal;

    facet.lowest = pair_lowest_point_b(&visitor->pair, facet.normal, &visitor->lowest);
    facet.height = quad_dot(facet.normal, facet.lowest - corners[0]) - approach->b->radius;
    facet.closing = -quad_dot(visitor->motion, facet.normal);
    visitor->clearance = float_min(visitor->clearance, facet.height);
    if (facet.height >= float_max(approach->margin, facet.closing))
        return;
    facet.edges = surface_edges(visitor->finds.surface, facet.triangle.index);
    facet.lean = facet.edges.lean[side];
    facet.fence = fence_on_edges(bundle_of(corners[0], corners[1], corners[2], corners[0]),
                                 bundle_of(corners[1], corners[2], corners[0], corners[0]), facet.triangle.normal,
                                 approach->slop);
    meet_facet(visitor, &facet);
}

// A bit for each waiting triangle that a round b is beside, on gentle ground.
ALWAYS_INLINE uint32_t sift_waiting(Visitor *visitor) {
    Batch *batch = &visitor->waiting;
    for (uint32_t place = batch->count; place < 4; ++place)
        for (int corner = 0; corner < 3; ++corner)
            batch->corners[corner][place] = batch->corners[corner][0];
    uint32_t sifted = 0, beside = sieve_triangles(&visitor->sieve, batch) & ((1u << batch->count) - 1);
    for (; beside; beside &= beside - 1) {
        int place = __builtin_ctz(beside);
        TriangleEdges edges = surface_edges(visitor->finds.surface, batch->triangles[place]);
        sifted |= (uint32_t)(is_gentle(edges.lean[0]) && is_gentle(edges.lean[1])) << place;
    }
    return sifted;
}

static void visit_waiting(Visitor *visitor) {
    uint32_t wanted = (1u << visitor->waiting.count) - 1;
    if (visitor->pair.b.kind < CORE_BOX)
        wanted &= ~sift_waiting(visitor);
    for (; wanted; wanted &= wanted - 1)
        visit_triangle(visitor, (uint32_t)__builtin_ctz(wanted));
    visitor->waiting.count = 0;
}

static inline void queue_triangle(void *context, uint32_t index, Quad a, Quad b, Quad c) {
    Visitor *visitor = context;
    Batch *batch = &visitor->waiting;
    uint32_t place = batch->count++;
    batch->triangles[place] = index;
    batch->corners[0][place] = a;
    batch->corners[1][place] = b;
    batch->corners[2][place] = c;
    if (place == 3)
        visit_waiting(visitor);
}

// Member by member, to spare clearing the arrays.
static void visitor_init(Visitor *visitor, const Approach *approach) {
    const Shape *shape = approach->b;
    visitor->approach = *approach;
    visitor->approach.pose.position = (Vec){0, 0, 0};
    pair_place_b(&visitor->pair, shape, visitor->approach.pose);
    visitor->centre = bundle_apply(visitor->pair.rotation, quad_from(shape_centre(shape)));
    visitor->motion = quad_from(approach->motion);
    visitor->clearance = approach->margin;
    // Being lifted out of each face of a hollow would feed a rolling shape energy, so that may hardly sink at all.
    visitor->sinking = shape->radius > 0 || shape->type == SHAPE_DRUM ? 0.01f * approach->slop : approach->slop;
    visitor->lowest = 0;
    visitor->face.corners = NULL;
    visitor->waiting.count = 0;

    Quad origin = quad_from(approach->pose.position), tip = visitor->pair.rotation.y * shape->half_height;
    visitor->sieve = (Sieve){{tip, tip + visitor->motion, -tip, visitor->motion - tip},
                             origin,
                             shape->half_height > 0 ? 4 : 2,
                             approach->slop};
    visitor->finds.approach = &visitor->approach;
    visitor->finds.surface = surface_of(approach->a);
    visitor->finds.origin = origin;
    visitor->finds.centre = visitor->centre;
    visitor->finds.count = 0;
}

uint32_t collide_surface(const Approach *approach, const Mender *mender, Patch *patches, float *clearance) {
    Visitor visitor;
    visitor_init(&visitor, approach);
    visitor.mender = mender;
    Bounds bounds = bounds_widen(shape_bounds(approach->b, approach->pose), approach->margin);
    surface_query(visitor.finds.surface, bounds_sweep(bounds, approach->motion), queue_triangle, &visitor);
    if (visitor.waiting.count > 0)
        visit_waiting(&visitor);
    *clearance = float_max(visitor.clearance, 0);
    return finds_finish(&visitor.finds, patches);
}

Shape surface_facet(const Shape *surface, uint32_t number) {
    Shape facet = {.type = SHAPE_FACET};
    surface_corners(surface_of(surface), number, facet.corners);
    return facet;
}

bool surface_is_smooth_at(const Shape *surface, uint32_t number) {
    TriangleEdges edges = surface_edges(surface_of(surface), number);
    return is_smooth(&edges);
}
