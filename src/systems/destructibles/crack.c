// What a blow does to the bonds.
//
// A group grows from the pieces that were struck, through bonds, nearest piece first. The bonds round it have to pass
// the blow on to the rest of the body: all of it if that cannot move, and otherwise the rest's share by mass. Whenever
// that is more than they hold together they all break, and the blow goes on with that much less. So a strong blow frees
// the near pieces one by one, and a weaker one may yet snap a neck that is farther off.
#include "systems/destructibles/wreck.h"
#include "world/bodies/body.h"

typedef enum Stage { UNSEEN, AT_EDGE, INSIDE } Stage;

// Each piece lists its bonds by their ends: twice the bond's index, plus one for b.
typedef struct Spread {
    Wreck *wreck;
    Vec point;
    uint32_t *first_ends, *next_ends;
    uint32_t *order; // The group as it grew, and then the pieces at its edge.
    uint8_t *stages;
    bool *is_broken;
    uint32_t inside_count, seen_count, freed_count;
} Spread;

static void lay_out(Spread *spread, Carver *carver) {
    uint32_t piece_count = spread->wreck->fragments.count, bond_count = spread->wreck->bonds.count;
    spread->first_ends = carve(carver, piece_count, sizeof(uint32_t));
    spread->next_ends = carve(carver, 2 * (uint64_t)bond_count, sizeof(uint32_t));
    spread->order = carve(carver, piece_count, sizeof(uint32_t));
    spread->stages = carve(carver, piece_count, sizeof(uint8_t));
    spread->is_broken = carve(carver, bond_count, sizeof(bool));
}

static uint32_t piece_at_end(const Spread *spread, uint32_t end) {
    const Bond *bond = bond_at(&spread->wreck->bonds, end / 2);
    return (uint32_t)(end % 2 ? bond->b : bond->a);
}

static double hold_of(const Spread *spread, uint32_t bond) {
    return (double)spread->wreck->def.strength * bond_at(&spread->wreck->bonds, bond)->area;
}

static void see(Spread *spread, uint32_t piece) {
    if (spread->stages[piece] != UNSEEN || piece_at(spread->wreck, piece)->is_anchored)
        return;
    spread->stages[piece] = AT_EDGE;
    spread->order[spread->seen_count++] = piece;
}

static cn_status prepare(Spread *spread) {
    Wreck *wreck = spread->wreck;
    Carver carver = {0};
    lay_out(spread, &carver);
    if (!buffer_reserve(&wreck->world->memory, &wreck->scratch, carver_size(&carver), 1))
        return FAIL_MEMORY(&wreck->world->error);
    lay_out(spread, &(Carver){memset(wreck->scratch.data, 0, carver_size(&carver)), 0});
    memset(spread->first_ends, 0xff, wreck->fragments.count * sizeof(uint32_t));
    for (uint32_t end = 0; end < 2 * wreck->bonds.count; ++end) {
        if (bond_at(&wreck->bonds, end / 2)->area == 0)
            continue;
        uint32_t *first = &spread->first_ends[piece_at_end(spread, end)];
        spread->next_ends[end] = *first;
        *first = end;
    }
    FOR_EACH_PIECE(i, wreck) {
        if (piece_at(wreck, i)->load > 0)
            see(spread, i);
    }
    return CN_OK;
}

// The least comes first: those that were struck, hardest first, and then the others by distance.
static float turn_of(const Spread *spread, uint32_t index) {
    const Piece *piece = piece_at(spread->wreck, index);
    Vec arm = vec_sub(piece->centre, spread->point);
    return piece->load > 0 ? -piece->load : vec_dot(arm, arm);
}

static uint32_t take_next(Spread *spread) {
    uint32_t *next = &spread->order[spread->inside_count++], *best = next;
    for (uint32_t *other = next + 1; other < spread->order + spread->seen_count; ++other)
        best = turn_of(spread, *other) < turn_of(spread, *best) ? other : best;
    uint32_t piece = *best;
    *best = *next, *next = piece;
    spread->stages[piece] = INSIDE;
    return piece;
}

// Returns how much more the bonds round the group hold, with this piece in it.
static double enclose(Spread *spread, uint32_t piece) {
    double change = 0;
    for (uint32_t end = spread->first_ends[piece]; end != NONE; end = spread->next_ends[end]) {
        uint32_t other = piece_at_end(spread, end ^ 1);
        if (!spread->is_broken[end / 2])
            change += spread->stages[other] == INSIDE ? -hold_of(spread, end / 2) : hold_of(spread, end / 2);
        see(spread, other);
    }
    return change;
}

// Only the pieces that have joined since the last time still have bonds to the outside.
static void break_round_group(Spread *spread) {
    while (spread->freed_count < spread->inside_count) {
        uint32_t piece = spread->order[spread->freed_count++];
        piece_at(spread->wreck, piece)->is_freed = true;
        for (uint32_t end = spread->first_ends[piece]; end != NONE; end = spread->next_ends[end])
            spread->is_broken[end / 2] |= spread->stages[piece_at_end(spread, end ^ 1)] != INSIDE;
    }
}

static void grow(Spread *spread, double impulse) {
    Wreck *wreck = spread->wreck;
    double total = 0, inside = 0, hold = 0;
    FOR_EACH_PIECE(i, wreck) total += piece_at(wreck, i)->mass;
    bool gives_way = wreck_is_dynamic(wreck);
    while (spread->inside_count < spread->seen_count && spread->inside_count + gives_way < wreck->live_count) {
        uint32_t piece = take_next(spread);
        inside += piece_at(wreck, piece)->mass;
        hold += enclose(spread, piece);
        if (impulse * (gives_way && total > 0 ? 1 - inside / total : 1) > hold) {
            break_round_group(spread);
            impulse -= hold;
            hold = 0;
        }
    }
}

cn_status wreck_crack(Wreck *wreck, Vec point, float impulse, Crack *crack) {
    Spread spread = {.wreck = wreck, .point = point};
    TRY(prepare(&spread));
    FOR_EACH_PIECE(i, wreck) piece_at(wreck, i)->is_freed = false;
    if (float_is_finite(wreck->def.strength))
        grow(&spread, impulse);
    double carried = 0;
    for (uint32_t i = 0; i < wreck->bonds.count; ++i) {
        if (!spread.is_broken[i])
            continue;
        Bond *bond = bond_at(&wreck->bonds, i);
        if (piece_at(wreck, (uint32_t)bond->a)->is_freed != piece_at(wreck, (uint32_t)bond->b)->is_freed)
            carried += hold_of(&spread, i);
        bond->area = 0;
    }
    FOR_EACH_PIECE(i, wreck) piece_at(wreck, i)->load = 0;
    *crack = (Crack){spread.freed_count > 0, float_min((float)carried, impulse)};
    return CN_OK;
}

float wreck_expose(Wreck *wreck, Vec point, float reach) {
    float total = 0, nearest = FLT_MAX;
    reach = float_max(reach, float_max(wreck->def.least_size, wreck_gap(wreck)));
    FOR_EACH_PIECE(i, wreck) {
        Piece *piece = piece_at(wreck, i);
        piece->exposure = piece->is_freed ? float_max(piece_distance(wreck, i, point, &(Vec){0}), reach) : 0;
        nearest = piece->is_freed ? float_min(nearest, piece->exposure) : nearest;
    }
    FOR_EACH_PIECE(i, wreck) {
        Piece *piece = piece_at(wreck, i);
        if (!piece->is_freed)
            continue;
        Vec arm = vec_sub(piece->centre, point);
        float nearness = nearest / piece->exposure, lead = reach * reach / (reach * reach + vec_dot(arm, arm));
        piece->exposure = piece->mass * nearness * nearness * (LEAST_EXPOSURE + (1 - LEAST_EXPOSURE) * lead);
        total += piece->exposure;
    }
    return total;
}

Recoil wreck_recoil(const Wreck *wreck, Pos point, Vec direction, float mass) {
    const Motion *motion = motion_read(wreck->world, wreck->body);
    Vec middle = vec_splat(0), local = wreck_vector(wreck, direction);
    float lead = 0;
    FOR_EACH_PIECE(i, wreck) {
        const Piece *piece = piece_at(wreck, i);
        if (piece->exposure > 0) {
            middle = vec_add_scaled(middle, piece->centre, piece->exposure / mass);
            lead += piece->exposure / mass * vec_dot(local, piece->kick) / piece->mass;
        }
    }
    // The moments of a unit impulse at the point and at the pieces' middle. The body is turned by their difference.
    Spin whole = vec_cross(motion_arm_to(motion, point), direction);
    Spin kicks = vec_cross(rot_apply(motion->pose.rotation, vec_sub(middle, motion->size.centre)), direction);
    Spin turn = rotor_respond(&motion->rotor, motion->pose.rotation, spin_add(whole, spin_scale(kicks, -1)));
    return (Recoil){lead, float_max(spin_dot(turn, spin_add(whole, kicks)), 0)};
}

// The pieces are not in line with the point, so the body as a whole makes up the angular momentum.
void wreck_throw(Wreck *wreck, Pos point, Vec velocity) {
    Vec from = wreck_point(wreck, point), local = wreck_vector(wreck, velocity);
    Spin surplus = {0};
    FOR_EACH_PIECE(i, wreck) {
        Piece *piece = piece_at(wreck, i);
        Vec kick = vec_scale(local, piece->exposure);
        piece->kick = vec_add(piece->kick, kick);
        surplus = spin_add(surplus, vec_cross(vec_sub(piece->centre, from), kick));
    }
    Rot rotation = motion_read(wreck->world, wreck->body)->pose.rotation;
    push_body_at(wreck->world, wreck->body, point,
                 (Velocity){.angular = rot_apply_spin(rotation, spin_scale(surplus, -1))});
}

float wreck_pass_on(Wreck *wreck, Pos point, Vec impulse, float most_speed) {
    float mass = wreck_expose(wreck, wreck_point(wreck, point), 0), size = vec_length(impulse);
    if (!(mass > 0 && size > 0))
        return 0;
    float part = float_min(most_speed * mass / size, 1);
    wreck_throw(wreck, point, vec_scale(impulse, part / mass));
    return part;
}
