// The two passes over contacts in each substep.
#include "world/events/notice.h"
#include "world/kernels/block.h"

enum { MOST_ROUNDS = 12 };

// What a bounce leaves unsettled turns the body all through its flight, so it is held to this part of the usual.
#define BOUNCE_PRECISION 0.005f

// A landing that changes speeds by more than this, in metres a second at a pace of one, is a blow and not a load.
#define BLOW_SPEED 0.25f

// The state of a block while its points are solved in turn. Their linear impulses are applied together at the end.
typedef struct Visit {
    Movers movers;
    WFloat linear_speed, impulse;
    WFloat unrest; // The sum of the sizes of this round's changes.
} Visit;

ALWAYS_INLINE Visit begin_visit(const Block *block, Movers movers, bool fixed) {
    return (Visit){movers, wvec_dot(block->normal, relative_linear(&movers, fixed)), w_zero(), w_zero()};
}

ALWAYS_INLINE WFloat opening_speed(const Visit *visit, const Point *point, bool fixed) {
    return visit->linear_speed + row_speed(&point->row, &visit->movers, fixed);
}

ALWAYS_INLINE void set_impulse(const Block *block, Point *point, WFloat wanted, Visit *visit, bool fixed) {
    WFloat total = w_max(wanted, w_zero()), change = total - point->impulse;
    point->impulse = total;
    visit->linear_speed += block->linear_response * change;
    visit->impulse += change;
    visit->unrest += w_abs(change);
    row_apply(&point->row, &visit->movers, change, fixed);
}

// Ends a round, and gives the lanes that need another.
ALWAYS_INLINE WMask unsettled_lanes(WFloat settled_impulse, Visit *visit) {
    WFloat unrest = visit->unrest;
    visit->unrest = w_zero();
    return w_less(settled_impulse, unrest);
}

ALWAYS_INLINE void end_visit(const Block *block, Visit *visit, bool fixed) {
    linear_apply(&block->masses, &visit->movers, wvec_scale(block->normal, visit->impulse), fixed);
}

ALWAYS_INLINE WFloat normal_impulse(const Block *block, Form form) {
    WFloat total = block->points[0].impulse;
    EACH_POINT(i, form) {
        if (i > 0)
            total += block->points[i].impulse;
    }
    return total;
}

// The speed that crosses the slop in a substep.
ALWAYS_INLINE WFloat slop_speed(const Solver *solver, const Block *block) {
    return (solver->world->state->settings.slop * solver->substep_rate) * scale_of_block(block);
}

// The push pass has just brought these points to the surface, and the relax pass will send them off. Velocities here
// lead the true ones by half a substep's fall; allowing for that, and for the gap fallen, keeps a bounce's energy.
ALWAYS_INLINE void plan_bounce(const Pass *pass, Block *block, bool fixed) {
    const Solver *solver = pass->bench->solver;
    const Annex *annex = annex_of(pass, block);
    Visit unhindered = begin_visit(block, read_movers(block, pass->bench->free_velocities, fixed), fixed);
    WFloat total = w_zero();
    for (uint32_t i = 0; i < block->point_count; ++i)
        total += block->points[i].impulse;
    // Points that are within the slop of landing go with the first, or a flat box would bounce from one corner.
    WFloat reach = slop_speed(solver, block);
    WMask struck = w_positive(total) & w_positive(annex->restitution);
    for (Point *point = block->points; point < block->points + block->point_count; ++point) {
        WFloat closing = -opening_speed(&unhindered, point, fixed), speed = closing - 0.5f * annex->fall;
        WFloat impact = w_sqrt(w_max(speed * speed + 2.0f * annex->fall * point->allowance, w_zero()));
        WMask lanes = struck & w_less(point->allowance, closing + reach) &
                      w_less(solver->world->state->settings.bounce_speed * block->pace, speed);
        point->allowance =
            w_select(lanes, -w_max(annex->restitution * impact + 0.5f * annex->fall, w_zero()), point->allowance);
    }
}

// A point with a gap may close it within the substep and no faster. One in overlap is pushed out by a soft spring.
ALWAYS_INLINE WFloat soft_impulse(const Softness *soft, const Visit *visit, const Point *point, WFloat separation,
                                  bool fixed) {
    WFloat bias = point->allowance + w_clamp(separation * soft->rate, w_splat(soft->least_bias), w_zero());
    WFloat scale = w_select(w_positive(separation), w_splat(1), w_splat(soft->scale));
    return (point->impulse * scale - point->mass * bias) - point->mass * scale * opening_speed(visit, point, fixed);
}

ALWAYS_INLINE void push_block(const Pass *pass, Block *block, Form form) {
    const bool fixed = form.fixed;
    const Workbench *bench = pass->bench;
    const Softness *soft = &bench->solver->softness[fixed];
    Point *points = block->points;
    WFloat separations[MAX_POINTS] = {0};
    WMask bore = w_positive(normal_impulse(block, form));
    EACH_POINT(i, form) { separations[i] = points[i].separation; }
    if (pass->elapsed > 0) {
        Movers shifts = read_movers(block, bench->shifts, fixed);
        WFloat travel = wvec_dot(block->normal, relative_linear(&shifts, fixed));
        EACH_POINT(i, form) { separations[i] += travel + row_travel(&points[i].row, &shifts, pass->elapsed, fixed); }
    }
    EACH_POINT(i, form) { points[i].allowance = w_max(separations[i], w_zero()) * bench->solver->substep_rate; }

    Visit visit = begin_visit(block, read_movers(block, bench->velocities, fixed), fixed);
    EACH_POINT(i, form) {
        set_impulse(block, &points[i], soft_impulse(soft, &visit, &points[i], separations[i], fixed), &visit, fixed);
    }
    for (int round = 1; round < MOST_ROUNDS; ++round) {
        WMask lanes = unsettled_lanes(block->settled_impulse, &visit);
        if (__builtin_expect(!w_any(lanes), 1))
            break;
        Block *again = read_afresh(block);
        EACH_POINT(i, form) {
            Point *point = &again->points[i];
            WFloat impulse = soft_impulse(soft, &visit, point, separations[i], fixed);
            set_impulse(again, point, w_select(lanes, impulse, point->impulse), &visit, fixed);
        }
    }
    end_visit(block, &visit, fixed);
    write_movers(block, bench->velocities, &visit.movers, fixed);
    if (is_bouncy(block, form))
        plan_bounce(pass, block, fixed);
    // A point that was held back will have reached the surface by the relax pass, and stops there.
    WFloat closed = w_zero();
    EACH_POINT(i, form) {
        WFloat allowance = points[i].allowance;
        WFloat gap = w_keep(w_positive(points[i].impulse), form.plain ? allowance : w_max(allowance, w_zero()));
        points[i].allowance = allowance - gap;
        closed = i > 0 ? closed + gap : gap;
    }
    block->lands = w_positive(closed) & ~bore;
}

ALWAYS_INLINE void push_any_block(const Pass *pass, Block *block, uint32_t first, bool fixed) {
    prefetch_block(pass, block, first);
    IN_FORM(push_block, pass, block, fixed);
}

BLOCK_TASK(push, push_any_block)

ALWAYS_INLINE WFloat rigid_impulse(const Visit *visit, const Point *point, bool fixed) {
    return (point->impulse - point->mass * point->allowance) - point->mass * opening_speed(visit, point, fixed);
}

// A solve that runs wild can carry even a missing point to the surface, and a block's width must not show then either.
ALWAYS_INLINE WFloat least_allowance(const Block *block) {
    WFloat least = block->points[0].allowance;
    for (const Point *point = block->points + 1; point < block->points + block->point_count; ++point)
        least = w_select(w_less(point->separation, w_splat(ABSENT)), w_min(least, point->allowance), least);
    return least;
}

ALWAYS_INLINE WMask bouncing_lanes(const Block *block) { return w_less(least_allowance(block), w_zero()); }

// An earlier bounce in this pass may have thrown a body against this contact, as when a ball that lies on a cushion is
// struck. Bounces are in the free velocities, and that tells such a blow from speed that the push pass left behind.
ALWAYS_INLINE void pass_on_bounce(const Pass *pass, Block *block, const Visit *visit, bool fixed) {
    Visit unhindered = begin_visit(block, read_movers(block, pass->bench->free_velocities, fixed), fixed);
    WFloat least = pass->bench->solver->world->state->settings.bounce_speed * block->pace;
    const Annex *annex = annex_of(pass, block);
    WMask open = w_positive(annex->restitution) & ~bouncing_lanes(block);
    for (Point *point = block->points; point < block->points + block->point_count; ++point) {
        WFloat closing = -w_max(opening_speed(visit, point, fixed), opening_speed(&unhindered, point, fixed));
        WMask lanes = open & w_less(w_max(point->allowance, least), closing - w_abs(annex->fall));
        point->allowance = w_select(lanes, -annex->restitution * closing, point->allowance);
    }
}

// A blow is over in its substep, so it must not warm start the next. Adding it to the free velocities sees to that.
ALWAYS_INLINE void forget_blow(const Pass *pass, Block *block, WMask lanes, Form form) {
    WFloat gone = w_keep(lanes, w_splat(1));
    apply_impulses(pass, block, pass->bench->free_velocities, gone, form);
    friction_scale(&block->friction, 1.0f - gone);
    if (has_flag(block, form, CONTACT_ROLLS)) {
        Rolling *rolling = &annex_of(pass, block)->rolling;
        rolling->impulse = wspin_keep(~lanes, rolling->impulse);
    }
    EACH_POINT(i, form) { block->points[i].impulse *= 1.0f - gone; }
}

ALWAYS_INLINE void store_load(const Pass *pass, const Block *block, void *const contacts[LANES]) {
    float rate = pass->bench->solver->substep_rate;
    WLoad load;
    for (uint32_t i = 0; i < MAX_POINTS; ++i)
        load.normal[i] = i < block->point_count ? block->points[i].impulse * rate : w_zero();
    load.grip = friction_grip(&block->friction, w_splat(rate));
    if (pass->bench->solver->trust < 1) {
        WLoad old;
        W_GATHER(old, contacts, offsetof(Contact, load));
        for (size_t i = 0; i < W_COUNT(load); ++i)
            ((WFloat *)&load)[i] =
                ((WFloat *)&old)[i] + (((WFloat *)&load)[i] - ((WFloat *)&old)[i]) * pass->bench->solver->trust;
    }
    W_KEEP(load, W_IS_SANE(load));
    W_SETTLE_ZEROS(load);
    W_SCATTER(load, contacts, offsetof(Contact, load));
    if (block->flags & CONTACT_ROLLS) {
        const Rolling *rolling = &annex_of(pass, block)->rolling;
        WRoll roll = {wspin_scale(rolling->impulse, w_splat(rate * pass->bench->solver->trust)), rolling->arm};
        roll.torque = wspin_keep(W_IS_SANE(roll), roll.torque);
        W_SETTLE_ZEROS(roll);
        W_SCATTER(roll, contacts, offsetof(Contact, roll));
    }
}

typedef struct WBorne {
    WVec normal;
    WFloat impulse;
    WSpin shear;
} WBorne;

// A contact touches while it bears load or overlaps, and one that has touched goes on until it is the slop away or
// bounces. Few change in a step, and only those are looked at one by one.
ALWAYS_INLINE void store_toll(const Pass *pass, const Block *block, void *const contacts[LANES], uint32_t first,
                              uint32_t loaded) {
    const Solver *solver = pass->bench->solver;
    WBorne borne = {block->normal, block->toll, friction_shear(&block->friction)};
    W_KEEP(borne, W_IS_SANE(borne));
    W_SETTLE_ZEROS(borne);
    W_SCATTER(borne, contacts, offsetof(Contact, borne));

    WFloat nearest = least_allowance(block);
    uint32_t met = block->touching | w_bits(w_positive(borne.impulse));
    uint32_t near = w_bits(w_less(nearest, slop_speed(solver, block)));
    uint32_t touching = w_bits(w_less_equal(nearest, w_zero())) | (met & near);
    if (block->bouncy)
        touching &= ~w_bits(annex_of(pass, block)->bounced);
    touching |= loaded;
    uint32_t news = (touching ^ block->touching) | (met & ~touching) | (touching & block->staying);
    for (news &= (1u << uint_min(pass->count - first, LANES)) - 1; news; news &= news - 1)
        contact_notice(solver->step, contacts[__builtin_ctz(news)], touching & news & -news);
}

// Out of line, to leave the registers to the solving.
__attribute__((noinline)) static void store_block(const Pass *pass, const Block *block, uint32_t first,
                                                  uint32_t loaded) {
    void *contacts[LANES];
    find_contacts(contacts, pass, first);
    prefetch_contacts(pass, first + LANES, offsetof(Contact, load), sizeof(Load) + sizeof(Borne));
    store_load(pass, block, contacts);
    store_toll(pass, block, contacts, first, loaded);
}

ALWAYS_INLINE void resist_sliding(const Pass *pass, Block *block, WFloat total, Movers *movers, Form form) {
    WFloat moment = w_zero();
    EACH_POINT(i, form) { moment += friction_moment(&block->friction, i, block->points[i].impulse); }
    if (has_flag(block, form, CONTACT_ROLLS))
        rolling_solve(&annex_of(pass, block)->rolling, total, movers, form.fixed);
    // Friction sees a conveyor's drift as b's own velocity.
    if (has_flag(block, form, CONTACT_CONVEYS))
        movers->b.linear = wvec_add(movers->b.linear, annex_of(pass, block)->drift);
    friction_solve(&block->friction, &block->masses, block->normal, block->coefficient * total,
                   block->coefficient * moment, movers, form.fixed);
    if (has_flag(block, form, CONTACT_CONVEYS))
        movers->b.linear = wvec_sub(movers->b.linear, annex_of(pass, block)->drift);
}

// The same contacts, rigid and without the push, and then friction under the normal impulses that result.
// Returns the sum of those, but for bounces.
ALWAYS_INLINE WFloat relax_block(const Pass *pass, Block *block, Form form) {
    const bool fixed = form.fixed;
    Point *points = block->points;
    WFloat settled_impulse = block->settled_impulse;
    Visit visit = begin_visit(block, read_movers(block, pass->bench->velocities, fixed), fixed);
    if (is_bouncy(block, form)) {
        pass_on_bounce(pass, block, &visit, fixed);
        settled_impulse = w_select(bouncing_lanes(block), BOUNCE_PRECISION * settled_impulse, settled_impulse);
    }
    EACH_POINT(i, form) { set_impulse(block, &points[i], rigid_impulse(&visit, &points[i], fixed), &visit, fixed); }
    for (int round = 1; round < MOST_ROUNDS; ++round) {
        WMask lanes = unsettled_lanes(settled_impulse, &visit);
        if (__builtin_expect(!w_any(lanes), 1))
            break;
        Block *again = read_afresh(block);
        EACH_POINT(i, form) {
            Point *point = &again->points[i];
            WFloat impulse = rigid_impulse(&visit, point, fixed);
            set_impulse(again, point, w_select(lanes, impulse, point->impulse), &visit, fixed);
        }
    }
    end_visit(block, &visit, fixed);
    WFloat total = normal_impulse(block, form);
    block->toll += total;
    resist_sliding(pass, block, total, &visit.movers, form);
    write_movers(block, pass->bench->velocities, &visit.movers, fixed);
    WMask blows = block->lands & w_less(BLOW_SPEED * block->pace, total * block->linear_response);
    if (is_bouncy(block, form)) {
        WMask lanes = bouncing_lanes(block);
        total = w_keep(~lanes, total);
        annex_of(pass, block)->bounced |= lanes;
        blows |= lanes;
    }
    if (__builtin_expect(w_any(blows), 0))
        forget_blow(pass, read_afresh(block), blows, form);
    return total;
}

ALWAYS_INLINE void relax_any_block(const Pass *pass, Block *block, uint32_t first, bool fixed) {
    prefetch_block(pass, block, first);
    WFloat load = IN_FORM(relax_block, pass, block, fixed);
    if (pass->last)
        store_block(pass, block, first, w_bits(w_positive(load)));
}

BLOCK_TASK(relax, relax_any_block)
