// Copies a destructible out of the world, and splits the copy's pieces.
#include "systems/destructibles/wreck.h"

#include "geometry/fracture/split.h"
#include "geometry/geometry.h"
#include "geometry/probe.h"
#include "world/colliders/collider.h"

static bool touches_anchor(const Wreck *wreck, const Fragment *fragment) {
    float reach = 0.2f * wreck_gap(wreck);
    Shape shape = shape_resolve(&fragment->shape);
    Bounds bounds = bounds_widen(shape_bounds(&shape, fragment->pose), reach);
    for (uint32_t i = 0; i < wreck->def.anchor_count; ++i) {
        const Anchor *anchor = &wreck->def.anchors[i];
        // Only the part that is near matters, and a vast box would cost precision.
        Vec low = vec_max(anchor->low, bounds.low), high = vec_min(anchor->high, bounds.high);
        Shape box = {.type = SHAPE_BOX, .half_extents = vec_scale(vec_sub(high, low), 0.5f)};
        Transform pose = {vec_sub(fragment->pose.position, vec_add(low, box.half_extents)), fragment->pose.rotation};
        if (vec_least(box.half_extents) >= 0 && shapes_are_within(&box, &shape, pose, reach, &(Proximity){0}))
            return true;
    }
    return false;
}

// Makes pieces of the fragments from that index on.
static cn_status enrol(Wreck *wreck, uint32_t first, bool are_new) {
    World *world = wreck->world;
    if (!buffer_grow(&world->memory, &wreck->pieces, wreck->fragments.count, sizeof(Piece)))
        return FAIL_MEMORY(&world->error);
    for (uint32_t i = first; i < wreck->fragments.count; ++i) {
        const Fragment *fragment = fragment_at(&wreck->fragments, i);
        const ColliderDef *source = &collider_read(world, fragment->source)->settings;
        Solid solid = fragment_solid(fragment);
        if (are_new)
            wreck->last_key = collider_key_after(wreck->last_key);
        *piece_at(wreck, i) =
            (Piece){.key = are_new ? wreck->last_key : source->key,
                    .centre = solid.centre,
                    .mass = solid.volume * (source->density * wreck->density_scale + wreck->even_density),
                    .home = wreck->body,
                    .is_new = are_new,
                    .is_anchored = touches_anchor(wreck, fragment)};
    }
    wreck->live_count += wreck->fragments.count - first;
    return CN_OK;
}

static bool has_keys_left(const Wreck *wreck) { return wreck->last_key < CN_AUTOMATIC_KEY - 2 * CN_MAX_PIECES; }

// What there is no room for stays on the body, and is no piece.
static cn_status take_colliders(Wreck *wreck, bool takes_compounds) {
    World *world = wreck->world;
    uint32_t first = wreck->fragments.count;
    FOR_EACH_COLLIDER(collider, world, wreck->body) {
        ColliderDef def = collider_describe(world, collider);
        const Compound *compound = as_compound(def.shape.geometry);
        if (def.sensor || (compound != NULL) != takes_compounds || (compound && !has_keys_left(wreck)) ||
            wreck->fragments.count + (compound ? compound->leaf_count : 1) > CN_MAX_PIECES ||
            !shape_can_split(&def.shape))
            continue;
        Fragment fragment = {def.shape, collider_pose(collider_read(world, collider), vec_splat(0)),
                             .source = collider};
        TRY(fragments_add(&wreck->fragments, fragment, &world->error));
    }
    return enrol(wreck, first, takes_compounds);
}

// Bonds whose colliders the game has removed are dropped.
static cn_status take_bonds(Wreck *wreck) {
    for (uint32_t i = 0; i < wreck->def.bond_count; ++i) {
        Bond bond = wreck->def.bonds[i];
        bond.a = wreck_find(wreck, bond.a), bond.b = wreck_find(wreck, bond.b);
        if (bond.a != NONE && bond.b != NONE)
            TRY(bonds_add(&wreck->world->memory, &wreck->bonds, bond, &wreck->world->error));
    }
    return CN_OK;
}

static void weigh(Wreck *wreck) {
    const World *world = wreck->world;
    float mass = 0, volume = 0, stated = body_read(world, wreck->body)->settings.mass;
    FOR_EACH_COLLIDER(collider, world, wreck->body) {
        Shape shape = collider_shape(world, collider_read(world, collider));
        float own = shape_solid(&shape).volume;
        mass += own * collider_read(world, collider)->settings.density;
        volume += own;
    }
    wreck->density_scale = mass == 0 ? 0 : stated == CN_UNSET ? 1 : stated / mass;
    if (mass == 0)
        wreck->even_density = stated == CN_UNSET || volume == 0 ? CN(collider_defaults)().density : stated / volume;
}

static cn_status fill(Wreck *wreck) {
    uint32_t last = body_read(wreck->world, wreck->body)->last_collider;
    wreck->last_key = last == NONE ? 0 : collider_read(wreck->world, last)->settings.key;
    weigh(wreck);
    TRY(take_colliders(wreck, false));
    TRY(take_colliders(wreck, true));
    return take_bonds(wreck);
}

cn_status wreck_with(World *world, uint32_t object, Wrecker *work, const void *context) {
    Wreck wreck = {.world = world,
                   .object = object,
                   .body = object_body(world, object),
                   .def = *(const DestructibleDef *)object_def(world, object),
                   .fragments.memory = &world->memory};
    cn_status status = fill(&wreck);
    if (status == CN_OK)
        status = work(&wreck, context);
    fragments_release(&wreck.fragments);
    buffer_release(&world->memory, &wreck.pieces);
    buffer_release(&world->memory, &wreck.bonds.buffer);
    buffer_release(&world->memory, &wreck.scratch);
    return status;
}

uint32_t wreck_find(const Wreck *wreck, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = wreck->fragments.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (piece_at(wreck, middle)->key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < wreck->fragments.count && piece_at(wreck, low)->key == key ? low : NONE;
}

float piece_distance(const Wreck *wreck, uint32_t index, Vec point, Vec *nearest) {
    const Fragment *fragment = fragment_at(&wreck->fragments, index);
    Shape shape = shape_resolve(&fragment->shape);
    Proximity proximity;
    *nearest = piece_at(wreck, index)->centre;
    if (!shapes_are_within(&shape, &(Shape){.type = SHAPE_BALL},
                           (Transform){transform_unapply(fragment->pose, point), ROT_IDENTITY}, FLT_MAX, &proximity))
        return FLT_MAX;
    *nearest = transform_apply(fragment->pose, proximity.point_a);
    return proximity.distance;
}

uint32_t wreck_nearest(const Wreck *wreck, uint32_t first, Vec point) {
    uint32_t best = NONE;
    float least = 0;
    for (uint32_t i = first; i < wreck->fragments.count; ++i) {
        if (piece_at(wreck, i)->is_gone)
            continue;
        float distance = piece_distance(wreck, i, point, &(Vec){0});
        if (best == NONE || distance < least)
            best = i, least = distance;
    }
    return best;
}

// A bond that the game gave may be between pieces that do not touch. The nearest part then takes it over.
static cn_status hand_on(Wreck *wreck, Bond old, uint32_t other, uint32_t first_part) {
    World *world = wreck->world;
    uint32_t before = wreck->bonds.count;
    Bounds near = bounds_widen(fragment_bounds(fragment_at(&wreck->fragments, other)), wreck_gap(wreck));
    for (uint32_t part = first_part; part < wreck->fragments.count; ++part)
        if (bounds_overlap(near, fragment_bounds(fragment_at(&wreck->fragments, part))))
            TRY(bonds_try(&wreck->fragments, other, part, wreck_gap(wreck), &wreck->bonds, &world->error));
    if (wreck->bonds.count > before)
        return CN_OK;
    *(old.a == other ? &old.b : &old.a) = wreck_nearest(wreck, first_part, old.centre);
    return bonds_add(&world->memory, &wreck->bonds, old, &world->error);
}

static cn_status bond_parts(Wreck *wreck, uint32_t first_part) {
    for (uint32_t i = 0, count = wreck->bonds.count; i < count; ++i) {
        Bond bond = *bond_at(&wreck->bonds, i);
        bool lost_a = piece_at(wreck, (uint32_t)bond.a)->is_gone, lost_b = piece_at(wreck, (uint32_t)bond.b)->is_gone;
        if (lost_a || lost_b)
            bond_at(&wreck->bonds, i)->area = 0;
        if (bond.area > 0 && lost_a != lost_b)
            TRY(hand_on(wreck, bond, (uint32_t)(lost_a ? bond.b : bond.a), first_part));
    }
    return bonds_find(&wreck->fragments, first_part, wreck_gap(wreck), &wreck->bonds, &wreck->world->error);
}

cn_status wreck_split(Wreck *wreck, uint32_t first, uint32_t count, FractureDef pattern) {
    cn_error *error = &wreck->world->error;
    uint32_t first_part = wreck->fragments.count;
    if (!has_keys_left(wreck))
        return CN_OK;
    Fragments wholes = {.memory = wreck->fragments.memory};
    cn_status status = CN_OK;
    for (uint32_t i = first; status == CN_OK && i < first + count; ++i)
        status = fragments_add(&wholes, *fragment_at(&wreck->fragments, i), error);
    pattern.least_size = wreck->def.least_size;
    if (status == CN_OK)
        status = fragments_split(&wholes, &pattern, &wreck->fragments, error);
    fragments_release(&wholes);
    // What is too fine to be given facets stays whole too.
    if (status != CN_OK || wreck->fragments.count == first_part + count) {
        fragments_truncate(&wreck->fragments, first_part);
        return status == CN_INVALID_ARGUMENT ? CN_OK : status;
    }
    for (uint32_t i = first; i < first + count; ++i)
        piece_at(wreck, i)->is_gone = true;
    wreck->live_count -= count;
    TRY(enrol(wreck, first_part, true));
    return bond_parts(wreck, first_part);
}

cn_status wreck_shatter(Wreck *wreck, uint32_t index, Vec point, float radius) {
    const DestructibleDef *def = &wreck->def;
    // One that an earlier blow has thrown is no longer part of the body.
    if (vec_length(piece_at(wreck, index)->kick) > 0)
        return CN_OK;
    if (def->shard_count < 2 || def->max_depth == 0 || wreck->live_count + def->shard_count - 1 > def->max_pieces ||
        wreck->fragments.count + def->shard_count > CN_MAX_PIECES)
        return CN_OK;
    float length = bounds_longest_side(fragment_bounds(fragment_at(&wreck->fragments, index)));
    uint64_t seed = hash_word(hash_word(def->seed, body_key(wreck->world, wreck->body)), piece_at(wreck, index)->key);
    FractureDef pattern = {.pattern = CN_FRACTURE_POINT,
                           .cell_count = def->shard_count,
                           .seed = (uint32_t)hash_finish(seed),
                           .radius = float_max(float_min(radius, 0.5f * length), 2 * def->least_size)};
    piece_distance(wreck, index, point, &pattern.point);
    return wreck_split(wreck, index, 1, pattern);
}

// The cracks within it have about the area that the blow can pay for.
float wreck_shatter_radius(const Wreck *wreck, float impulse) {
    if (!(impulse > 0))
        return 0;
    float area = impulse / wreck->def.strength, width = DIMENSION == 3 ? float_sqrt(area) : area / 4;
    return width > wreck->def.least_size ? 0.5f * width : 0;
}
