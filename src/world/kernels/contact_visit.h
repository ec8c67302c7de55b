// The parts of a visit to a contact that are the same whether it is iterated or solved directly.
#pragma once

#include "world/kernels/block.h"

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

// Before a push: gives each point's separation, and allows it the speed that would close its gap.
ALWAYS_INLINE void find_gaps(const Pass *pass, Block *block, WFloat *separations, Form form) {
    const bool fixed = form.fixed;
    const Workbench *bench = pass->bench;
    Point *points = block->points;
    EACH_POINT(i, form) { separations[i] = points[i].separation; }
    if (pass->elapsed > 0) {
        Movers shifts = read_movers(block, bench->shifts, fixed);
        WFloat travel = wvec_dot(block->normal, relative_linear(&shifts, fixed));
        EACH_POINT(i, form) { separations[i] += travel + row_travel(&points[i].row, &shifts, pass->elapsed, fixed); }
    }
    EACH_POINT(i, form) { points[i].allowance = w_max(separations[i], w_zero()) * bench->solver->substep_rate; }
}

// After a push. Returns the lanes in which a gap has closed.
ALWAYS_INLINE WMask close_gaps(const Pass *pass, Block *block, Form form) {
    Point *points = block->points;
    if (is_bouncy(block, form))
        plan_bounce(pass, block, form.fixed);
    // A point that was held back will have reached the surface by the relax pass, and stops there.
    WFloat closed = w_zero();
    EACH_POINT(i, form) {
        WFloat allowance = points[i].allowance;
        WFloat gap = w_keep(w_positive(points[i].impulse), form.plain ? allowance : w_max(allowance, w_zero()));
        points[i].allowance = allowance - gap;
        closed = i > 0 ? closed + gap : gap;
    }
    return w_positive(closed);
}

// A solve that runs wild can carry even a missing point to the surface, and a block's width must not show then either.
ALWAYS_INLINE WFloat least_allowance(const Block *block) {
    WFloat least = block->points[0].allowance;
    for (const Point *point = block->points + 1; point < block->points + block->point_count; ++point)
        least = w_select(w_less(point->separation, w_splat(ABSENT)), w_min(least, point->allowance), least);
    return least;
}

ALWAYS_INLINE WMask bouncing_lanes(const Block *block) { return w_less(least_allowance(block), w_zero()); }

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

// `loaded` has a bit for each lane that bears load.
void store_contacts(const Pass *pass, const Block *block, uint32_t first, uint32_t loaded) PER_PATH(store_contacts);
