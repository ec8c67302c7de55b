// Commits a working copy: finds the groups that its bonds hold together, and gives each a body.
#include "base/sort.h"
#include "geometry/geometry.h"
#include "systems/destructibles/wreck.h"
#include "world/bodies/offshoot.h"
#include "world/checkpoints/digest.h"
#include "world/colliders/collider.h"
#include "world/edits/call.h"
#include "world/events/event.h"
#include "world/islands/sleep.h"
#include "world/joints/handover.h"
#include "world/pairs/proxy.h"

// A group is known by its first piece.
typedef struct Parting {
    Wreck *wreck;
    Parent parent;
    bool tells;               // Whether it raises events.
    uint32_t keeper;          // The group that stays on the body, or NONE.
    uint64_t *pieces, *bonds; // Each is a group above an index, and they are sorted.
    uint32_t bond_count;
    ColliderDef *colliders; // Room for one group's,
    Bond *kept_bonds;       // and for its bonds.
} Parting;

// A run of each of the lists.
typedef struct Group {
    const uint64_t *pieces, *bonds;
    uint32_t piece_count, bond_count;
} Group;

void push_body_at(World *world, uint32_t body, Pos point, Velocity impulse) {
    const Motion *motion = motion_read(world, body);
    if (motion->kind != CN_DYNAMIC || !motion->enabled)
        return;
    Spin angular = spin_add(impulse.angular, vec_cross(motion_arm_to(motion, point), impulse.linear));
    // One that is out of all range is left out, or it would fail every step from now on.
    (void)edit_add_impulse(world,
                           &(Call){.id = body_id(world, body).value, .linear = impulse.linear, .angular = angular});
}

static uint32_t root_of(const Wreck *wreck, uint32_t index) {
    for (Piece *piece; (piece = piece_at(wreck, index))->group != index;)
        index = piece->group = piece_at(wreck, piece->group)->group;
    return index;
}

static void unite(const Wreck *wreck, uint32_t a, uint32_t b) {
    a = root_of(wreck, a), b = root_of(wreck, b);
    piece_at(wreck, uint_max(a, b))->group = uint_min(a, b);
}

// Returns the group of the pieces that are held, which all count as joined, or NONE.
static uint32_t find_groups(const Wreck *wreck, bool holds_all) {
    uint32_t held = NONE;
    FOR_EACH_PIECE(i, wreck) {
        bool is_held = holds_all || piece_at(wreck, i)->is_anchored;
        held = is_held && held == NONE ? i : held;
        piece_at(wreck, i)->group = is_held ? held : i;
    }
    for (uint32_t i = 0; i < wreck->bonds.count; ++i)
        if (bond_at(&wreck->bonds, i)->area > 0)
            unite(wreck, (uint32_t)bond_at(&wreck->bonds, i)->a, (uint32_t)bond_at(&wreck->bonds, i)->b);
    FOR_EACH_PIECE(i, wreck) piece_at(wreck, i)->group = root_of(wreck, i);
    return held == NONE ? NONE : root_of(wreck, held);
}

static void lay_out(Parting *parting, Carver *carver) {
    const Wreck *wreck = parting->wreck;
    parting->pieces = carve(carver, 2 * (uint64_t)wreck->live_count, sizeof(uint64_t));
    parting->bonds = carve(carver, 2 * (uint64_t)wreck->bonds.count, sizeof(uint64_t));
    parting->colliders = carve(carver, wreck->live_count, sizeof(ColliderDef));
    parting->kept_bonds = carve(carver, wreck->bonds.count, sizeof(Bond));
}

static cn_status list_by_group(Parting *parting) {
    Wreck *wreck = parting->wreck;
    Carver carver = {0};
    lay_out(parting, &carver);
    if (!buffer_reserve(&wreck->world->memory, &wreck->scratch, carver_size(&carver), 1))
        return FAIL_MEMORY(&wreck->world->error);
    lay_out(parting, &(Carver){wreck->scratch.data, 0});
    uint32_t count = 0;
    FOR_EACH_PIECE(i, wreck) parting->pieces[count++] = (uint64_t)piece_at(wreck, i)->group << 32 | i;
    for (uint32_t i = 0; i < wreck->bonds.count; ++i)
        if (bond_at(&wreck->bonds, i)->area > 0)
            parting->bonds[parting->bond_count++] =
                (uint64_t)piece_at(wreck, (uint32_t)bond_at(&wreck->bonds, i)->a)->group << 32 | i;
    sort_words(parting->pieces, count);
    sort_words(parting->bonds, parting->bond_count);
    return CN_OK;
}

static uint32_t group_id(const Group *group) { return (uint32_t)(*group->pieces >> 32); }

static uint32_t run_length(const uint64_t *words, const uint64_t *end, uint32_t id) {
    uint32_t length = 0;
    while (words + length < end && words[length] >> 32 == id)
        ++length;
    return length;
}

// Start from zero. Returns false after the last.
static bool next_group(const Parting *parting, Group *group) {
    const uint64_t *end = parting->pieces + parting->wreck->live_count;
    group->bonds = group->pieces ? group->bonds + group->bond_count : parting->bonds;
    group->pieces = group->pieces ? group->pieces + group->piece_count : parting->pieces;
    if (group->pieces == end)
        return false;
    group->piece_count = run_length(group->pieces, end, group_id(group));
    group->bond_count = run_length(group->bonds, parting->bonds + parting->bond_count, group_id(group));
    return true;
}

static Piece *member(const Parting *parting, const Group *group, uint32_t place) {
    return piece_at(parting->wreck, (uint32_t)group->pieces[place]);
}

static const Fragment *member_fragment(const Parting *parting, const Group *group, uint32_t place) {
    return fragment_at(&parting->wreck->fragments, (uint32_t)group->pieces[place]);
}

// Gives the group's mass centre too, or its first piece's if it has no mass.
static float weigh(const Parting *parting, const Group *group, Vec *centre) {
    float mass = 0;
    *centre = member(parting, group, 0)->centre;
    for (uint32_t i = 0; i < group->piece_count; ++i) {
        const Piece *piece = member(parting, group, i);
        mass += piece->mass;
        if (piece->mass > 0)
            *centre = vec_add_scaled(*centre, vec_sub(piece->centre, *centre), piece->mass / mass);
    }
    return mass;
}

// A dynamic body has to keep some mass. Without anchors that give it any, it keeps the heaviest group.
static uint32_t choose_keeper(const Parting *parting, uint32_t held) {
    uint32_t heaviest = NONE;
    float most = -1;
    for (Group group = {0}; wreck_is_dynamic(parting->wreck) && next_group(parting, &group);) {
        float mass = weigh(parting, &group, &(Vec){0});
        if (group_id(&group) == held && mass > 0)
            return held;
        if (mass > most)
            most = mass, heaviest = group_id(&group);
    }
    return heaviest == NONE ? held : heaviest;
}

static ColliderDef collider_for(const Parting *parting, const Group *group, uint32_t place, Vec origin) {
    const Fragment *fragment = member_fragment(parting, group, place);
    ColliderDef def = collider_describe(parting->wreck->world, fragment->source);
    if (as_compound(def.shape.geometry)) {
        Rot turn = rot_mul(rot_invert(fragment->pose.rotation), rot_from_attitude(def.rotation));
        def.surface_velocity = rot_apply(turn, def.surface_velocity);
        def.one_way_normal = rot_apply(turn, def.one_way_normal);
        def.rotation = rot_to_attitude(fragment->pose.rotation);
    }
    def.key = member(parting, group, place)->key;
    def.offset = vec_sub(fragment->pose.position, origin);
    def.material = fragment->material.value ? fragment->material : def.material;
    def.shape = fragment->shape;
    return def;
}

static DestructibleDef def_for(const Parting *parting, const Group *group, Vec origin) {
    const Wreck *wreck = parting->wreck;
    for (uint32_t i = 0; i < group->bond_count; ++i) {
        Bond bond = *bond_at(&wreck->bonds, (uint32_t)group->bonds[i]);
        bond.a = piece_at(wreck, (uint32_t)bond.a)->key, bond.b = piece_at(wreck, (uint32_t)bond.b)->key;
        bond.centre = vec_sub(bond.centre, origin);
        parting->kept_bonds[i] = bond;
    }
    DestructibleDef def = wreck->def;
    def.size = sizeof def;
    def.bonds = parting->kept_bonds;
    def.bond_count = group->bond_count;
    return def;
}

// Returns whether there were any.
static bool give_kicks(const Parting *parting, const Group *group, uint32_t body, Vec centre) {
    Velocity sum = {0};
    for (uint32_t i = 0; i < group->piece_count; ++i) {
        const Piece *piece = member(parting, group, i);
        sum = (Velocity){vec_add(sum.linear, piece->kick),
                         spin_add(sum.angular, vec_cross(vec_sub(piece->centre, centre), piece->kick))};
    }
    Rot rotation = parting->parent.rotation;
    push_body_at(parting->wreck->world, body, pos_add(parting->parent.def.position, rot_apply(rotation, centre)),
                 (Velocity){rot_apply(rotation, sum.linear), rot_apply_spin(rotation, sum.angular)});
    return !velocity_is_zero(sum);
}

// It has its body's key, unless another destructible has.
static cn_status make_destructible(World *world, DestructibleDef def, uint32_t body, bool is_thrown) {
    def.key = body_key(world, body);
    while (map_find(&world->populations[KIND_DESTRUCTIBLE].by_key, def.key) != NONE)
        def.key = hash_finish(def.key + 1) >> 1;
    def.name = name_at(world, body_read(world, body)->name);
    def.body = body_id(world, body);
    def.max_depth -= def.max_depth > 0;
    def.anchor_count = 0;
    uint32_t object;
    TRY(object_add(world, &destructible_kind, &def, &object));
    object_settle_in(world, object, body);
    ((Destructible *)object_write(world, object))->slip_time = is_thrown ? SLIP_TIME : 0;
    object_digest_settings(world, object);
    return CN_OK;
}

static cn_status break_off(const Parting *parting, const Group *group) {
    World *world = parting->wreck->world;
    Vec origin;
    uint32_t body, place = 0;
    weigh(parting, group, &origin);
    for (uint32_t i = 0; i < group->piece_count; ++i)
        parting->colliders[i] = collider_for(parting, group, i, origin);
    TRY(offshoot_create(world, &parting->parent, group_id(group), origin, parting->colliders, group->piece_count,
                        &body));
    FOR_EACH_COLLIDER(collider, world, body) {
        member(parting, group, place)->home = body;
        TRY(event_raise_fracture(world, member_fragment(parting, group, place++)->source, collider));
    }
    bool is_thrown = give_kicks(parting, group, body, origin);
    return make_destructible(world, def_for(parting, group, origin), body, is_thrown);
}

// An anchor that is farther from its nearest piece than that is long was never fixed to it.
static uint32_t find_heir(const void *context, Vec anchor) {
    const Wreck *wreck = context;
    uint32_t index = wreck_nearest(wreck, 0, anchor);
    if (index == NONE || piece_at(wreck, index)->home == wreck->body)
        return NONE;
    float length = bounds_longest_side(fragment_bounds(fragment_at(&wreck->fragments, index)));
    return piece_distance(wreck, index, anchor, &(Vec){0}) <= length ? piece_at(wreck, index)->home : NONE;
}

static cn_status attach_new_pieces(const Parting *parting, const Group *group) {
    World *world = parting->wreck->world;
    for (uint32_t i = 0; i < group->piece_count; ++i) {
        if (!member(parting, group, i)->is_new)
            continue;
        ColliderDef given = collider_for(parting, group, i, vec_splat(0)), def;
        TRY(collider_import(&given, &def, &world->error));
        TRY(world_reserve_colliders(world, pool_size(&world->colliders) + 1));
        TRY(assets_reserve(world, 1));
        uint32_t collider = collider_attach(world, parting->wreck->body, &def);
        if (parting->tells)
            TRY(event_raise_fracture(world, member_fragment(parting, group, i)->source, collider));
    }
    return CN_OK;
}

// Nothing has been attached since the first went, so one that has gone already is still free. Returns whether any did.
static bool detach_old_pieces(const Parting *parting) {
    const Wreck *wreck = parting->wreck;
    bool has_detached = false;
    FOR_EACH_PIECE(i, wreck) {
        uint32_t source = fragment_at(&wreck->fragments, i)->source;
        bool stays = !piece_at(wreck, i)->is_new && piece_at(wreck, i)->group == parting->keeper;
        if (stays || collider_read(wreck->world, source)->generation == 0)
            continue;
        wake_around_collider(wreck->world, source);
        collider_detach(wreck->world, source);
        has_detached = true;
    }
    return has_detached;
}

// As the edit of one collider ends, but once for them all.
static cn_status reshape(const Parting *parting) {
    World *world = parting->wreck->world;
    uint32_t body = parting->wreck->body;
    Mass mass;
    TRY(mass_of_body(world, body, &body_read(world, body)->settings, NONE, NULL, &mass));
    wake_body(world, body);
    mass_apply(world, body, &mass);
    FOR_EACH_COLLIDER(collider, world, body) {
        if (proxy_read(world, collider)->tree == NO_TREE)
            proxy_place(world, collider, CN_WAKE);
    }
    body_placed(world, body, CN_WAKE);
    digest_body_motion(world, body);
    return parting->tells ? parent_settle(world, &parting->parent) : CN_OK;
}

static cn_status commit(Wreck *wreck, bool parts) {
    Parting parting = {.wreck = wreck, .parent = parent_of(wreck->world, wreck->body), .tells = parts};
    uint32_t held = find_groups(wreck, !parts);
    TRY(list_by_group(&parting));
    parting.keeper = choose_keeper(&parting, held);
    Group kept = {0};
    for (Group group = {0}; next_group(&parting, &group);) {
        if (group_id(&group) == parting.keeper)
            kept = group;
        else
            TRY(break_off(&parting, &group));
    }
    TRY(joints_hand_over(wreck->world, wreck->body, find_heir, wreck));
    TRY(attach_new_pieces(&parting, &kept));
    if (detach_old_pieces(&parting))
        TRY(reshape(&parting));
    give_kicks(&parting, &kept, wreck->body, vec_splat(0));
    DestructibleDef def = def_for(&parting, &kept, vec_splat(0));
    return object_amend(wreck->world, wreck->object, &def);
}

cn_status wreck_install(Wreck *wreck) { return commit(wreck, false); }
cn_status wreck_part(Wreck *wreck) { return commit(wreck, true); }
