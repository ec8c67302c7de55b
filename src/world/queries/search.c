// Finds the colliders that an inquiry has to test, and groups their hits as it asks.
#include "world/kernels/kernels.h"
#include "world/queries/inquiry.h"

// When only one body is wanted, up to this many colliders are tested without the trees.
enum { FEW_COLLIDERS = 16 };

typedef struct Search {
    Inquiry *inquiry;
    Beam beam;
} Search;

static void search(Inquiry *inquiry);

// The same probe, for the closest hit alone.
static Inquiry narrowed(const Inquiry *inquiry, Hit *hit) {
    Inquiry closest = *inquiry;
    closest.find = CN_FIND_CLOSEST;
    closest.hits = hit;
    closest.capacity = 1;
    closest.count = 0;
    return closest;
}

// There is no memory in which to mark the bodies that have been counted. So a collider stands for its body if a
// search of that body, out to the collider's hit, finds none before it.
static void test_for_group(Inquiry *inquiry, uint32_t collider) {
    Hit hit;
    Inquiry closest = narrowed(inquiry, &hit);
    inquiry_test(&closest, collider);
    closest.only_body = proxy_read(inquiry->world, collider)->body;
    if (closest.count && inquiry->find == CN_FIND_EACH_BODY &&
        body_read(inquiry->world, closest.only_body)->collider_count > 1)
        search(&closest);
    inquiry->counts = closest.counts;
    if (closest.count && id_index(hit.collider.value) == collider)
        hits_offer(inquiry, &hit);
}

static void consider(Inquiry *inquiry, uint32_t collider) {
    if (!inquiry_sees(inquiry, collider))
        return;
    if (inquiry->find == CN_FIND_EACH_BODY || inquiry->find == CN_FIND_EACH_COLLIDER)
        test_for_group(inquiry, collider);
    else
        inquiry_test(inquiry, collider);
}

static void visit(void *context, uint32_t collider) {
    Search *walk = context;
    consider(walk->inquiry, collider);
    walk->beam.limit = walk->inquiry->moves ? walk->inquiry->limit : float_min(walk->inquiry->limit, 0);
}

static void search(Inquiry *inquiry) {
    const World *world = inquiry->world;
    if (inquiry->only_body != NONE && body_read(world, inquiry->only_body)->collider_count <= FEW_COLLIDERS) {
        FOR_EACH_COLLIDER(collider, world, inquiry->only_body) {
            const Proxy *proxy = proxy_read(world, collider);
            if (proxy->tree != NO_TREE && (!proxy->sensor || inquiry->query->sensors) && inquiry->limit >= 0)
                consider(inquiry, collider);
        }
        return;
    }
    Bounds bounds = inquiry_bounds(inquiry);
    if (bounds.low.x > bounds.high.x)
        return;
    Search walk = {inquiry, inquiry->moves ? (Beam){bounds, inquiry->direction, inquiry->limit, 0}
                                           : beam_at(bounds_widen(bounds, inquiry->limit))};
    uint32_t roots[TREE_COUNT], root_count = inquiry_roots(inquiry, roots);
    trees_beam(forest_nodes(&world->forest), roots, root_count, vec_splat(1), &walk.beam, NULL, visit, &walk);
    inquiry->counts.nodes += walk.beam.node_count;
}

static void search_outwards(Inquiry *inquiry) {
    float limit = inquiry->limit, range = float_min(FIRST_RANGE, limit);
    for (;;) {
        inquiry->limit = range;
        search(inquiry);
        if (inquiry->count || range == limit)
            return;
        range = next_range(range, limit);
    }
}

void inquiry_run(Inquiry *inquiry) {
    bool wants_one = inquiry->find <= CN_FIND_ANY;
    bool is_ball = inquiry->own_body == NONE && inquiry->probe.shape.type == SHAPE_BALL;
    if (wants_one && inquiry->moves && is_ball && inquiry->only_body == NONE) {
        inquiry->world->kernels->cast_ball(inquiry);
    } else if (wants_one && !inquiry->moves) {
        search_outwards(inquiry);
    } else {
        search(inquiry);
        hits_sort(inquiry);
    }
}
