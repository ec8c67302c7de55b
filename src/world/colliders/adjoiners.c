// Searches the trees, or a body's own list, for the colliders beside one.
#include "world/colliders/adjoiners.h"

#include "world/bodies/body.h"
#include "world/colliders/collider.h"
#include "world/contacts/meeting.h"
#include "world/pairs/proxy.h"

// A dynamic body with up to this many colliders is searched without the trees.
enum { FEW_COLLIDERS = 16 };

typedef struct Search {
    const World *world;
    const Adjoiners *adjoiners;
    uint32_t collider;
    const Proxy *proxy;
    const Motion *motion;
    Vec middle; // Of the bounds, in the collider's frame.
} Search;

static void place_other_body(const Search *search, const Motion *other, Transform piece, Adjoiner *adjoiner) {
    const Motion *own = search->motion;
    Transform frame = collider_pose_in_world(collider_read(search->world, search->collider), own);
    Transform body = {pos_sub(other->position, own->position), other->pose.rotation};
    adjoiner->pose = transform_between(frame, transform_mul(body, piece));
    if (own->kind == CN_STATIC && other->kind == CN_STATIC)
        return;
    Vec arm = vec_sub(transform_apply(frame, search->middle), own->pose.arm);
    adjoiner->drift =
        rot_unapply(frame.rotation, vec_sub(velocity_at(&other->velocity, vec_sub(arm, motion_between(own, other))),
                                            velocity_at(&own->velocity, arm)));
}

static void visit(const Search *search, uint32_t id) {
    const World *world = search->world;
    const Adjoiners *adjoiners = search->adjoiners;
    if (!adjoiners->wants(adjoiners->context, id))
        return;
    const Collider *collider = collider_read(world, id);
    uint32_t body = proxy_read(world, id)->body;
    Transform piece = collider_pose(collider, vec_splat(0));
    Adjoiner adjoiner = {.collider = id, .shape = collider_shape(world, collider)};
    if (body == search->proxy->body)
        adjoiner.pose = transform_between(collider_pose(collider_read(world, search->collider), vec_splat(0)), piece);
    else
        place_other_body(search, motion_read(world, body), piece, &adjoiner);
    adjoiners->visit(adjoiners->context, &adjoiner);
}

static inline void meet(void *context, uint32_t id) {
    const Search *search = context;
    const Proxy *proxy = proxy_read(search->world, id);
    if (id != search->collider && (proxy->body == search->proxy->body || !(proxy->dynamic | search->proxy->dynamic)))
        visit(search, id);
}

static void search_body(const Search *search) {
    FOR_EACH_COLLIDER(id, search->world, search->proxy->body) {
        if (id != search->collider && !proxy_read(search->world, id)->sensor)
            visit(search, id);
    }
}

void visit_adjoiners(const World *world, uint32_t collider, Bounds bounds, const Adjoiners *adjoiners) {
    const Proxy *proxy = proxy_read(world, collider);
    const Motion *motion = motion_read(world, proxy->body);
    Search search = {world, adjoiners, collider, proxy, motion, vec_scale(vec_add(bounds.low, bounds.high), 0.5f)};
    bool is_static = proxy->tree == STATIC_TREE;
    if ((adjoiners->is_in_flight && !is_static) ||
        (proxy->dynamic && body_read(world, proxy->body)->collider_count <= FEW_COLLIDERS)) {
        search_body(&search);
        if (proxy->dynamic)
            return;
    }
    Bounds region = bounds_in_world(
        bounds_transform(bounds, collider_pose_in_world(collider_read(world, collider), motion)), motion->position);
    int first = proxy->dynamic ? SLEEPING_TREE : STATIC_TREE,
        end = adjoiners->is_in_flight ? SLEEPING_TREE : SENSOR_TREE;
    for (int tree = first; tree < end; ++tree)
        tree_query(forest_nodes(&world->forest), world->state->trees[tree].root, region, meet, &search);
}
