// Sets up blocks from contacts, at the bodies' present poses, and warm starts the first substep.
#include "world/contacts/contact.h"
#include "world/kernels/block.h"

typedef struct WFace {
    WVec normal;
    WFloat radius;
    WVec lead;
    WFloat friction, restitution, point_count;
} WFace;

typedef struct WContactPoint {
    WVec anchor;
    WFloat offset;
} WContactPoint;

typedef struct WStance {
    WRot rotation_a, rotation_b;
    WVec apart; // From a's mass centre to b's.
} WStance;

// Soft contacts let a stack lean a little, as a rigid one would not. If the levers followed that lean, the weight above
// would add to it, and a slender stack would buckle. So where a face lies on a face, the directions and levers are
// those of the stance that the contact was made in, until a body has turned by this angle. Separations stay exact.
#define HELD_TURN 0.04f

ALWAYS_INLINE WStance stance_for_levers(void *const contacts[LANES], const WStance *now, WMask lanes) {
    WStance held;
    W_GATHER(held, contacts, offsetof(Contact, stance));
    lanes &= wrot_are_within(held.rotation_a, now->rotation_a, HELD_TURN) &
             wrot_are_within(held.rotation_b, now->rotation_b, HELD_TURN);
    return (WStance){wrot_select(lanes, held.rotation_a, now->rotation_a),
                     wrot_select(lanes, held.rotation_b, now->rotation_b), wvec_select(lanes, held.apart, now->apart)};
}

ALWAYS_INLINE WStance load_ends(const Pass *pass, Block *block, uint32_t first, Ends *ends, bool fixed) {
    const Workbench *bench = pass->bench;
    Response *responses = bench->responses;
    void *rows_a[LANES], *rows_b[LANES]; // A fixed body's is its Motion.
    EACH_LANE(lane) {
        Entry entry = pass->entries[row_in_lane(first, lane, pass->count)];
        block->bodies_a[lane] = fixed ? 0 : entry.a * sizeof(Velocity);
        block->bodies_b[lane] = entry.b * sizeof(Velocity);
        rows_a[lane] = fixed ? motion_row(bench->solver->world, entry.a) : responses + entry.a;
        rows_b[lane] = responses + entry.b;
    }
    WFrame a, b;
    WPacedResponse paced;
    W_GATHER(paced, rows_b, 0);
    ends->b = paced.response;
    block->pace = paced.pace;
    W_GATHER(b, rows_b, offsetof(Response, rotation));
    block->masses.b = ends->b.inverse_mass;
    if (fixed) {
        W_GATHER(ends->carrier, rows_a, offsetof(Motion, velocity));
    } else {
        W_GATHER(paced, rows_a, 0);
        ends->a = paced.response;
        block->pace = w_min(block->pace, paced.pace);
        block->masses.a = ends->a.inverse_mass;
    }
    W_GATHER(a, rows_a, fixed ? offsetof(Motion, pose) : offsetof(Response, rotation));
    WVec apart = origins_apart(rows_a, fixed ? offsetof(Motion, position) : offsetof(Response, position), rows_b,
                               offsetof(Response, position));
    return (WStance){a.rotation, b.rotation, wvec_add(apart, wvec_sub(b.arm, a.arm))};
}

// Friction acts at the middle of the points that may bear in this step. Their weights fade over the margin, so that the
// centre does not jump from corner to corner as a body rocks.
ALWAYS_INLINE WVec centre_of_friction(Block *block, const WVec *levers, WFloat deepest, WFloat margin, Form form) {
    WVec sum = wvec_all(w_zero());
    WFloat total = w_zero();
    EACH_POINT(i, form) {
        WFloat weight = w_max(margin - (block->points[i].separation - deepest), w_zero());
        sum = wvec_add_scaled(sum, levers[i], weight);
        total += weight;
    }
    WVec centre = wvec_scale(sum, 1.0f / total);
    EACH_POINT(i, form) { friction_place_point(&block->friction, i, wvec_sub(levers[i], centre)); }
    return centre;
}

ALWAYS_INLINE void note_depths(const Pass *pass, const Block *block, WFloat deepest) {
    float depths[LANES];
    w_store(depths, -deepest);
    EACH_LANE(lane) {
        float *depth = &pass->bench->depths[block->bodies_b[lane] / sizeof(Velocity)];
        *depth = float_max(*depth, depths[lane]);
    }
}

// The lanes' flags are a byte each in one word, and a product gathers one bit of each into its top byte.
ALWAYS_INLINE uint8_t lanes_with(uint64_t flags, uint32_t flag) {
    return (uint8_t)((flags / flag & 0x0101010101010101u) * 0x0102040810204080u >> 56);
}

ALWAYS_INLINE void load_flags(Block *block, void *const contacts[LANES]) {
    uint64_t flags = 0;
    EACH_LANE(lane) { flags |= (uint64_t)((const Contact *)contacts[lane])->flags << 8 * lane; }
    block->touching = lanes_with(flags, CONTACT_TOUCHING);
    block->staying = lanes_with(flags, CONTACT_STAYS);
    block->flags = (lanes_with(flags, CONTACT_ROLLS) ? CONTACT_ROLLS : 0) |
                   (lanes_with(flags, CONTACT_CONVEYS) ? CONTACT_CONVEYS : 0);
}

static WVec load_drift(const World *world, void *const contacts[LANES]) {
    struct {
        _Alignas(16) Vec velocity;
    } drifts[LANES] = {0};
    void *rows[LANES];
    EACH_LANE(lane) {
        if (((const Contact *)contacts[lane])->flags & CONTACT_CONVEYS)
            drifts[lane].velocity = contact_drift(world, contacts[lane]);
        rows[lane] = &drifts[lane];
    }
    WVec drift;
    W_GATHER(drift, rows, 0);
    return drift;
}

ALWAYS_INLINE void load_block(const Pass *pass, Block *block, uint32_t first, bool fixed) {
    const Solver *solver = pass->bench->solver;
    void *contacts[LANES];
    Ends ends;
    WFace face;
    WLoad load;
    find_contacts(contacts, pass, first);
    prefetch_contacts(pass, first + LANES, 0, sizeof(Contact));
    WStance now = load_ends(pass, block, first, &ends, fixed);
    W_GATHER(face, contacts, offsetof(Contact, face));
    W_GATHER(load, contacts, offsetof(Contact, load));
    WMask flat = w_less_equal(w_splat(DIMENSION), face.point_count);
    if (fixed)
        flat &= ~w_positive(wspin_largest(ends.carrier.angular));
    WStance stance = w_any(flat) ? stance_for_levers(contacts, &now, flat) : now;
    WBasis basis_b = wrot_to_basis(stance.rotation_b);
    WVec true_normal = wrot_apply(now.rotation_a, face.normal), normal_in_b = wrot_unapply(now.rotation_b, true_normal);
    WFloat height = wvec_dot(true_normal, now.apart);
    WVec normal = block->normal = wrot_apply(stance.rotation_a, face.normal);
    WFloat response = block->linear_response = linear_response(&ends, normal, normal, fixed);
    block->coefficient = face.friction;

    // For a contact that looks ahead, a's lever is to where the impact will be.
    WVec a_to_b = wvec_add(stance.apart, face.lead), levers[MAX_POINTS];
    WFloat deepest = w_splat(ABSENT);
    uint32_t count = 0;
    UNROLLED(4)
    for (; count < MAX_POINTS; ++count) {
        WMask present = w_less(w_splat((float)count), face.point_count);
        if (!w_any(present))
            break;
        WContactPoint given;
        W_GATHER(given, contacts, offsetof(Contact, points) + count * sizeof(ContactPoint));
        Point *point = &block->points[count];
        WVec core = wbasis_apply(&basis_b, given.anchor);
        levers[count] = wvec_sub_scaled(core, normal, face.radius);
        point->separation =
            w_select(present, (height - given.offset) + wvec_dot(normal_in_b, given.anchor), w_splat(ABSENT));
        deepest = w_min(deepest, point->separation);
        row_make_along(&point->row, &ends, normal, wvec_add(a_to_b, core), core, fixed);
        point->mass = w_keep(present, w_reciprocal(response + row_response(&point->row, &point->row, fixed)));
        point->impulse = load.normal[count] * solver->substep;
    }
    block->point_count = count;
    const Form form = {count, fixed, false};
    WMask may_disagree = w_less(w_splat(1), face.point_count) & w_positive(response);
    block->settled_impulse = w_select(may_disagree, UNSETTLED_SPEED * block->pace / response, w_splat(FLT_MAX));

    WVec centre = centre_of_friction(block, levers, deepest, world_margin(solver->world) * scale_of_block(block), form);
    friction_make(&block->friction, &ends, normal, wvec_add(a_to_b, centre), centre, load.grip,
                  w_splat(solver->substep), fixed);
    block->bouncy = w_any(w_positive(face.restitution));
    if (block->bouncy) {
        Movers kicks = read_movers(block, pass->bench->kicks, fixed);
        annex_of(pass, block)->bounced = w_positive(w_zero());
        annex_of(pass, block)->restitution = face.restitution;
        annex_of(pass, block)->fall = -wvec_dot(normal, relative_linear(&kicks, fixed));
    }
    block->toll = w_zero();
    load_flags(block, contacts);
    if (block->flags & CONTACT_ROLLS) {
        WRoll roll;
        W_GATHER(roll, contacts, offsetof(Contact, roll));
        rolling_make(&annex_of(pass, block)->rolling, &ends, roll, solver->substep, fixed);
    }
    if (block->flags & CONTACT_CONVEYS)
        annex_of(pass, block)->drift = load_drift(solver->world, contacts);
    if (fixed)
        note_depths(pass, block, deepest);
    if (LANES > 1 || !pass->direct)
        apply_impulses(pass, block, pass->bench->velocities, w_splat(1), form);
}

BLOCK_TASK(load_contacts, load_block)
