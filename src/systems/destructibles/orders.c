// Damage, cuts and new bonds or anchors, which the game orders.
#include "systems/destructibles/wreck.h"

static void free_piece(Wreck *wreck, uint32_t index, Vec point, float speed) {
    Piece *piece = piece_at(wreck, index);
    Vec arm = vec_sub(piece->centre, point);
    piece->is_freed = true;
    if (vec_length(arm) > 0)
        piece->kick = vec_add_scaled(piece->kick, vec_direction(arm), piece->mass * speed);
}

// Anchored pieces stay, but lose their bonds to those that go.
static void blast(Wreck *wreck, Vec point, const Damage *damage) {
    FOR_EACH_PIECE(i, wreck) {
        Piece *piece = piece_at(wreck, i);
        piece->is_freed = false;
        if (!piece->is_anchored && (vec_length(vec_sub(piece->centre, point)) <= damage->radius ||
                                    piece_distance(wreck, i, point, &(Vec){0}) <= wreck_gap(wreck)))
            free_piece(wreck, i, point, damage->speed);
    }
    for (uint32_t i = 0; i < wreck->bonds.count; ++i) {
        Bond *bond = bond_at(&wreck->bonds, i);
        if (piece_at(wreck, (uint32_t)bond->a)->is_freed || piece_at(wreck, (uint32_t)bond->b)->is_freed)
            bond->area = 0;
    }
}

static cn_status shatter_within(Wreck *wreck, Vec point, float radius) {
    for (uint32_t i = 0, count = wreck->fragments.count; i < count; ++i)
        if (piece_distance(wreck, i, point, &(Vec){0}) <= radius)
            TRY(wreck_shatter(wreck, i, point, radius));
    return CN_OK;
}

// A dynamic body takes all of the impulse, in one piece or another.
static cn_status strike(Wreck *wreck, Vec point, const Damage *damage) {
    float impulse = vec_length(damage->impulse), radius = wreck_shatter_radius(wreck, impulse), thrown = 0;
    uint32_t index = wreck_nearest(wreck, 0, point);
    if (index != NONE) {
        Crack crack;
        if (radius > 0 && !piece_at(wreck, index)->is_new)
            TRY(wreck_shatter(wreck, index, point, radius));
        piece_at(wreck, wreck_nearest(wreck, 0, point))->load = impulse;
        TRY(wreck_crack(wreck, point, impulse, &crack));
        thrown = 1 - crack.carried / impulse;
        thrown *= wreck_pass_on(wreck, damage->point, vec_scale(damage->impulse, thrown),
                                wreck->world->state->settings.max_linear_speed);
    }
    push_body_at(wreck->world, wreck->body, damage->point,
                 (Velocity){.linear = vec_scale(damage->impulse, 1 - thrown)});
    return CN_OK;
}

static bool has_freed_any(const Wreck *wreck) {
    FOR_EACH_PIECE(i, wreck) {
        if (piece_at(wreck, i)->is_freed)
            return true;
    }
    return false;
}

static cn_status take_damage(Wreck *wreck, const void *context) {
    const Damage *damage = context;
    Vec point = wreck_point(wreck, damage->point);
    bool has_broken = false;
    if (damage->radius > 0) {
        TRY(shatter_within(wreck, point, damage->radius));
        blast(wreck, point, damage);
        has_broken = has_freed_any(wreck);
    }
    if (vec_length(damage->impulse) > 0)
        TRY(strike(wreck, point, damage));
    // Shards that nothing came of are forgotten.
    return has_broken || has_freed_any(wreck) || wreck->live_count == wreck->fragments.count ? wreck_part(wreck)
                                                                                             : CN_OK;
}

cn_status destructible_damage(World *world, uint32_t object, const void *damage) {
    return wreck_with(world, object, take_damage, damage);
}

static bool is_above(const Wreck *wreck, uint64_t index, const FractureDef *plane) {
    return vec_dot(plane->normal, vec_sub(piece_at(wreck, (uint32_t)index)->centre, plane->point)) > 0;
}

static bool is_reached(const Wreck *wreck, uint64_t index, Vec point, float radius) {
    return !float_is_finite(radius) || piece_distance(wreck, (uint32_t)index, point, &(Vec){0}) <= radius;
}

static bool straddles(const Wreck *wreck, uint32_t index, const FractureDef *plane) {
    const Fragment *fragment = fragment_at(&wreck->fragments, index);
    Shape shape = shape_resolve(&fragment->shape);
    Vec normal = rot_unapply(fragment->pose.rotation, plane->normal);
    float level = vec_dot(plane->normal, vec_sub(plane->point, fragment->pose.position));
    return vec_dot(normal, shape_support(&shape, normal)) + shape.radius > level &&
           vec_dot(normal, shape_support(&shape, vec_negate(normal))) - shape.radius < level;
}

// A piece that the plane only grazes goes whole with the side that has its centre.
static cn_status take_cut(Wreck *wreck, const void *context) {
    const Cut *cut = context;
    FractureDef plane = {.pattern = CN_FRACTURE_PLANE,
                         .point = wreck_point(wreck, cut->point),
                         .normal = wreck_vector(wreck, vec_direction(cut->normal))};
    for (uint32_t i = 0, count = wreck->fragments.count; i < count; ++i)
        if (straddles(wreck, i, &plane) && is_reached(wreck, i, plane.point, cut->radius))
            TRY(wreck_split(wreck, i, 1, plane));
    for (uint32_t i = 0; i < wreck->bonds.count; ++i) {
        Bond *bond = bond_at(&wreck->bonds, i);
        if (bond->area > 0 && is_above(wreck, bond->a, &plane) != is_above(wreck, bond->b, &plane) &&
            is_reached(wreck, bond->a, plane.point, cut->radius) &&
            is_reached(wreck, bond->b, plane.point, cut->radius))
            bond->area = 0;
    }
    return wreck_part(wreck);
}

cn_status destructible_cut(World *world, uint32_t object, const void *cut) {
    return wreck_with(world, object, take_cut, cut);
}

static cn_status drop_loose(Wreck *wreck, const void *context) {
    (void)context;
    return wreck_part(wreck);
}

cn_status destructible_change(World *world, uint32_t object, const void *old, FieldSet changed) {
    (void)old;
    bool may_loosen = changed & (BIT(DESTRUCTIBLE_ANCHORS) | BIT(DESTRUCTIBLE_BONDS));
    return may_loosen ? wreck_with(world, object, drop_loose, NULL) : CN_OK;
}
