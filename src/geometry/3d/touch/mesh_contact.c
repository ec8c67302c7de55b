// Contact between a mesh and a convex shape.
//
// Most triangles are settled by their own plane and the part of the shape that is over them. The full search is for
// those whose rim may be what the shape meets, and its normal is used only where the mesh really has such an edge.
#include "geometry/3d/touch/finds.h"
#include "geometry/3d/touch/outline.h"
#include "geometry/3d/touch/points.h"
#include "geometry/advance.h"
#include "geometry/parts.h"

typedef struct Visitor {
    Approach approach; // With b at the origin.
    CorePair pair;     // Only b is used.
    Vec centre;
    uint32_t lowest; // Over the last triangle, as a start for the next.
    float clearance;
    Finds finds;
} Visitor;

// A triangle as seen from the side that b's centre is on.
typedef struct Facet {
    Triangle triangle;
    Vec normal;
    const uint8_t *lean;
    Vec outward[3]; // The planes through the edges that bound what is over the triangle.
    float limits[3], allowances[3];
    Vec lowest;   // Of b's core.
    float height; // Of b's surface there.
    float closing;
} Facet;

// Anything deeper behind a triangle may have come round its edge, and not through it.
static float resting_depth(const Approach *approach) { return 2 * approach->slop; }

static float facet_excess(const Facet *facet, int edge, Vec point) {
    return plane_excess(point, facet->outward[edge], facet->limits[edge]) - facet->allowances[edge];
}

static bool is_over(const Facet *facet, Vec point) {
    return float_max(facet_excess(facet, 0, point),
                     float_max(facet_excess(facet, 1, point), facet_excess(facet, 2, point))) <= 0;
}

static void bound_facet(Facet *facet, float slop) {
#pragma GCC unroll 3
    for (int edge = 0; edge < 3; ++edge) {
        Vec outward = facet->outward[edge] = triangle_outward(&facet->triangle, edge);
        facet->limits[edge] = vec_dot(outward, facet->triangle.corners[edge]);
        facet->allowances[edge] = outline_allowance(slop) * vec_greatest(vec_abs(outward));
    }
}

// The part of the motion after which b's lowest point is down on the plane. If the point slides onto the triangle over
// an inner edge just after that, as it does in a hollow, it is the part after which it has.
static Vec facet_lead(const Facet *facet, const Approach *approach) {
    float landing = 0;
    if (facet->height > touching_gap(approach) && facet->closing > facet->height)
        landing = facet->height / facet->closing;
    if (facet->closing <= float_max(facet->height, 0) + approach->slop)
        return vec_scale(approach->motion, landing);
    float enter = landing, leave = (facet->height + approach->slop) / facet->closing;
    for (int edge = 0; edge < 3; ++edge) {
        float excess = facet_excess(facet, edge, facet->lowest), rate = vec_dot(facet->outward[edge], approach->motion);
        if (excess + rate * landing > 0)
            enter = rate < 0 && facet->lean[edge] == 0 ? float_max(enter, excess / -rate) : FLT_MAX;
        else if (rate > 0)
            leave = float_min(leave, excess / -rate);
    }
    return vec_scale(approach->motion, enter > landing && enter < leave ? 0.5f * (enter + leave) : landing);
}

// Fills the patch with the corners of the part of b's lowest face that is over the triangle after the lead.
static void points_over_facet(const Visitor *visitor, const Facet *facet, const Face *face, Vec lead, Patch *patch) {
    Outline outline;
    outline_of_face(&outline, &visitor->pair, face, visitor->lowest);
    for (int edge = 0; edge < 3; ++edge)
        outline_cut(&outline, facet->outward[edge], facet->limits[edge] - vec_dot(facet->outward[edge], lead),
                    facet->allowances[edge]);

    float reach = touch_reach(&visitor->approach, facet->normal);
    PatchPoint points[OUTLINE_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline.count; ++i) {
        Vec corner = outline_corners(&outline)[i];
        float separation = facet->height + vec_dot(facet->normal, vec_sub(corner, facet->lowest));
        if (separation < reach)
            points[count++] = (PatchPoint){corner, separation};
    }
    patch->normal = facet->normal;
    patch->lead = lead;
    patch_take_polygon(patch, points, count, visitor->approach.slop);
}

// Keeps the find whose patch has just been filled.
static void keep_find(Visitor *visitor, const Facet *facet, Find *find, FindKind kind) {
    const Approach *approach = &visitor->approach;
    find->deepest = points_deepest(find->patch.points, find->patch.point_count);
    if (find->deepest >= float_max(approach->margin, -vec_dot(approach->motion, find->patch.normal)))
        return;
    float nearness = approach->slop / (approach->slop + 10 * float_max(find->deepest, 0) + FLT_MIN);
    find->weight = nearness * nearness + FLT_EPSILON;
    find->kind = kind;
    find->triangle = facet->triangle.index;
    find->is_shield = kind != FIND_PART || facet->height > float_max(find->deepest, 0) - resting_depth(approach);
    ++visitor->finds.count;
}

static bool face_has(const Face *face, uint32_t vertex) {
    for (uint32_t i = 0; i < face->count; ++i)
        if (face->corners[i] == vertex)
            return true;
    return false;
}

// As a normal leans out over a ridge, b's lowest point along it moves in. The ridge is met only if that point starts
// beyond it and ends up short of it, and it is missed by the cut only if b's lowest face does not span that move.
static bool may_miss_ridge(const Visitor *visitor, const Facet *facet, const Face *face, int edge, Vec lead) {
    if (facet->lean[edge] == 0 || facet_excess(facet, edge, vec_add(facet->lowest, lead)) <= 0)
        return false;
    float slope = (float)(facet->lean[edge] + 1) / LEAN_FREE;
    Vec outward = vec_scale(facet->outward[edge], 1 / (vec_length(facet->outward[edge]) + FLT_MIN));
    uint32_t vertex = pair_lowest_b(&visitor->pair, vec_add_scaled(facet->normal, outward, slope), visitor->lowest);
    Vec offset = vec_sub(vec_add(pair_vertex_b(&visitor->pair, vertex), lead), facet->triangle.corners[edge]);
    float beyond = vec_dot(offset, outward);
    if (beyond > 0)
        return beyond <= slope * vec_dot(offset, facet->normal);
    return face->count > 2 && !face_has(face, vertex);
}

static bool needs_search(const Visitor *visitor, const Facet *facet, const Face *face, Vec lead) {
    if (!is_gentle(facet->lean))
        return true;
    for (int edge = 0; edge < 3; ++edge)
        if (may_miss_ridge(visitor, facet, face, edge, lead))
            return true;
    return false;
}

static void search_facet(Visitor *visitor, const Facet *facet, const Face *face, Find *find) {
    const Approach *approach = &visitor->approach;
    Patch *patch = &find->patch;
    TouchCache cache = {.axis = facet->normal, .vertices_b = {(uint16_t)visitor->lowest}};
    float gap;
    if (!look_ahead(touch_triangle, &facet->triangle, approach, &cache, patch, &gap))
        return;
    for (PatchPoint *point = patch->points; point < patch->points + patch->point_count; ++point)
        point->position = vec_add_scaled(point->position, patch->normal, approach->b->radius);
    if (vec_equal(patch->normal, facet->normal)) {
        keep_find(visitor, facet, find, FIND_FACE);
    } else if (triangle_allows(&facet->triangle, &patch->normal)) {
        keep_find(visitor, facet, find, FIND_RIM);
    } else {
        points_over_facet(visitor, facet, face, patch->lead, patch);
        if (gap == 0 || points_deepest(patch->points, patch->point_count) > -resting_depth(approach))
            keep_find(visitor, facet, find, FIND_PART);
    }
}

static void meet_facet(Visitor *visitor, const Facet *facet) {
    const Approach *approach = &visitor->approach;
    Vec lead = facet_lead(facet, approach);
    Face face = pair_face_b(&visitor->pair, facet->normal, visitor->lowest);
    Find *find = finds_next(&visitor->finds);
    float shallowest = -resting_depth(approach);
    if (is_over(facet, vec_add(facet->lowest, lead)) &&
        (facet->height > shallowest || is_over(facet, visitor->centre))) {
        points_over_facet(visitor, facet, &face, lead, &find->patch);
        keep_find(visitor, facet, find, FIND_FACE);
        return;
    }
    if (!needs_search(visitor, facet, &face, lead)) {
        points_over_facet(visitor, facet, &face, lead, &find->patch);
        // Points that are deep may be under the triangle, and those that the motion will reach may be gone by then.
        float deepest = points_deepest(find->patch.points, find->patch.point_count);
        if (deepest > shallowest && (deepest <= touching_gap(approach) || deepest >= facet->closing)) {
            keep_find(visitor, facet, find, FIND_PART);
            return;
        }
    }
    search_facet(visitor, facet, &face, find);
}

static void visit_triangle(void *context, uint32_t index) {
    Visitor *visitor = context;
    const Approach *approach = &visitor->approach;
    const Mesh *mesh = shape_mesh(approach->a);
    Facet facet;
    facet.triangle = mesh_triangle(mesh, index, visitor->finds.origin);
    Vec corner = facet.triangle.corners[0];
    int side = vec_dot(vec_sub(visitor->centre, corner), facet.triangle.normal) < 0;
    facet.normal = side ? vec_negate(facet.triangle.normal) : facet.triangle.normal;

    visitor->lowest = pair_lowest_b(&visitor->pair, facet.normal, visitor->lowest);
    facet.lowest = pair_vertex_b(&visitor->pair, visitor->lowest);
    facet.height = vec_dot(facet.normal, vec_sub(facet.lowest, corner)) - approach->b->radius;
    facet.closing = -vec_dot(approach->motion, facet.normal);
    visitor->clearance = float_min(visitor->clearance, facet.height);
    if (facet.height >= float_max(approach->margin, facet.closing))
        return;
    facet.lean = mesh->edges[index].lean[side];
    bound_facet(&facet, approach->slop);
    meet_facet(visitor, &facet);
}

uint32_t collide_parts(const Approach *approach, Patch *patches, float *clearance) {
    const Mesh *mesh = shape_mesh(approach->a);
    const Shape *shape = approach->b;
    Visitor visitor;
    visitor.approach = *approach;
    visitor.approach.pose.position = (Vec){0, 0, 0};
    visitor.pair =
        (CorePair){.b = core_of(shape), .basis = rot_to_basis(approach->pose.rotation), .approach = &visitor.approach};
    visitor.centre = basis_apply(&visitor.pair.basis, shape_centre(shape));
    visitor.lowest = 0;
    visitor.clearance = approach->margin;
    visitor.finds.approach = &visitor.approach;
    visitor.finds.origin = approach->pose.position;
    visitor.finds.count = 0;

    Bounds bounds = bounds_sweep(bounds_widen(shape_bounds(shape, approach->pose), approach->margin), approach->motion);
    tree_query(mesh->nodes, mesh->root, bounds, visit_triangle, &visitor);
    *clearance = float_max(visitor.clearance, 0);
    return finds_finish(&visitor.finds, patches);
}
