// Makes a body destructible: takes its compounds apart, splits it, and finds its bonds and its footing.

#include "systems/destructibles/wreck.h"
#include "world/bodies/body.h"
#include "world/colliders/collider.h"

static cn_status check_pieces(const Wreck *wreck) {
    World *world = wreck->world;
    uint64_t count = 0;
    FOR_EACH_COLLIDER(collider, world, wreck->body) {
        ColliderDef def = collider_describe(world, collider);
        if (!def.sensor && shape_can_split(&def.shape))
            count += as_compound(def.shape.geometry) ? as_compound(def.shape.geometry)->leaf_count : 1;
    }
    if (count == 0)
        return REFUSE(world, CN_WRONG_KIND, "body", "has no collider that is a convex solid, or a compound of them");
    if (count > CN_MAX_PIECES)
        return FAIL(&world->error, CN_CAPACITY_EXCEEDED, "body", "has %llu pieces; a destructible holds at most %d",
                    (unsigned long long)count, CN_MAX_PIECES);
    if (wreck->live_count < count)
        return REFUSE(world, CN_CAPACITY_EXCEEDED, "body", "has a collider whose key leaves none for new pieces");
    for (uint32_t end = 0; end < 2 * wreck->def.bond_count; ++end) {
        const Bond *bond = &wreck->def.bonds[end / 2];
        if (wreck_find(wreck, end % 2 ? bond->b : bond->a) == NONE) {
            error_write(&world->error, CN_INVALID_ARGUMENT, end % 2 ? "b" : "a", "is the key of none of the pieces");
            error_nest(&world->error, "bonds[%u]", end / 2);
            return CN_INVALID_ARGUMENT;
        }
    }
    return CN_OK;
}

// The side of the pieces' bounds that faces most nearly down.
static Anchor underside_of(const Wreck *wreck) {
    Bounds bounds = bounds_empty();
    FOR_EACH_PIECE(i, wreck) {
        const Fragment *fragment = fragment_at(&wreck->fragments, i);
        bounds = bounds_merge(bounds, fragment_bounds(fragment));
    }
    Vec down = wreck_vector(wreck, wreck->world->state->settings.gravity);
    int steepest = 1;
    for (int axis = 0; axis < DIMENSION; ++axis)
        steepest = float_abs(vec_axis(down, axis)) > float_abs(vec_axis(down, steepest)) ? axis : steepest;
    float low[DIMENSION], high[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        low[axis] = vec_axis(bounds.low, axis), high[axis] = vec_axis(bounds.high, axis);
    low[steepest] = high[steepest] = vec_axis(down, steepest) > 0 ? high[steepest] : low[steepest];
    return (Anchor){vec_from_axes(low), vec_from_axes(high)};
}

static cn_status check_anchors(const Wreck *wreck) {
    FOR_EACH_PIECE(i, wreck) {
        if (piece_at(wreck, i)->is_anchored)
            return CN_OK;
    }
    return REFUSE(wreck->world, CN_INVALID_ARGUMENT, "anchors",
                  "touch none of the pieces; they are in the body's frame");
}

static cn_status build(Wreck *wreck, const void *context) {
    (void)context;
    DestructibleDef *def = &wreck->def;
    uint32_t whole_count = wreck->fragments.count;
    TRY(check_pieces(wreck));
    if (def->anchor_count > 0)
        TRY(check_anchors(wreck));
    if (def->cell_count > 1)
        TRY(wreck_split(wreck, 0, whole_count, (FractureDef){.cell_count = def->cell_count, .seed = def->seed}));
    if (def->bond_count == 0 && wreck->fragments.count == whole_count)
        TRY(bonds_find(&wreck->fragments, 0, wreck_gap(wreck), &wreck->bonds, &wreck->world->error));
    Anchor underside = underside_of(wreck);
    if (def->anchor_count == 0 && !wreck_is_dynamic(wreck))
        def->anchors = &underside, def->anchor_count = 1;
    def->cell_count = 0;
    return wreck_install(wreck);
}

cn_status destructible_build(World *world, uint32_t object, void *def) {
    BodyId body = ((const DestructibleDef *)def)->body;
    if (!CN(body_exists)(world, body))
        return REFUSE(world, CN_STALE_ID, "body", "names no body; it may have been removed");
    if (object_in_body(world, KIND_DESTRUCTIBLE, id_index(body.value)) != NONE)
        return REFUSE(world, CN_WRONG_STATE, "body", "is destructible already");
    object_settle_in(world, object, id_index(body.value));
    return wreck_with(world, object, build, NULL);
}
