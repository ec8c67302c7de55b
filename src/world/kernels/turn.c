// Joints need their bodies' poses in every substep, so those bodies turn substep by substep, and not once at the end.
#include "world/kernels/bench_rows.h"

#include WORLD_FILE(kernels, rotation.h)

typedef struct Turner {
    WPose pose;
    WRotor rotor;
    WMask jointed;
} Turner;

_Static_assert(sizeof(Turner) <= LANES * TURNER_BYTES, "The workbench must have room for a Turner");

ALWAYS_INLINE void place(const Workbench *bench, uint32_t first, const Turner *turner, WVec travel, WSpin spin) {
    WRot rotation = turner->pose.frame.rotation;
    WPlacement placement = {rotation, travel, inverse_inertia(&turner->rotor, rotation),
                            spin_lead(&turner->rotor, rotation, spin, bench->solver->substep)};
    WITH_ROWS(rows, bench->placements, first)
    W_SCATTER(placement, rows, 0);
}

void load_turners(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Workbench *bench = context;
    for (; first < end; first += LANES) {
        Turner *turner = (Turner *)bench->turners + first / LANES;
        void *motions[LANES];
        find_motions(bench, first, bench->row_count, motions);
        turner->jointed = jointed_lanes(motions);
        if (!w_any(turner->jointed))
            continue;
        W_GATHER(turner->pose, motions, offsetof(Motion, pose));
        W_GATHER(turner->rotor, motions, offsetof(Motion, rotor));
        for (uint32_t lane = 0; lane < LANES; ++lane)
            bench->seats[first + lane] = seat_of(motions[lane]);
        place(bench, first, turner, wvec_all(w_zero()), read_velocities(bench->velocities, first).angular);
    }
}

// What tumbling does to a spin is no constraint's work, so it goes into the free velocity too, and warm starts nothing.
void turn_bodies(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Workbench *bench = context;
    float fastest = 4 * bench->solver->world->state->settings.max_angular_speed;
    for (; first < end; first += LANES) {
        Turner *turner = (Turner *)bench->turners + first / LANES;
        if (!w_any(turner->jointed))
            continue;
        WVelocity velocity = read_velocities(bench->velocities, first);
        WSpin spin = wspin_keep(turner->jointed, velocity.angular), after = spin;
        // Turning takes time in proportion to the angle, and the step's end will cut such a spin down anyway.
        WFloat seconds = bench->solver->substep * (fastest / w_max(wspin_length(spin), w_splat(fastest)));
        turn_body(&turner->pose, &turner->rotor, wspin_scale(spin, seconds), &after);
        WSpin wobble = wspin_sub(after, spin);
        place(bench, first, turner, read_velocities(bench->shifts, first).linear,
              wspin_add_scaled(spin, wobble, w_splat(0.5f)));
        if (!TUMBLES || !w_any(w_positive(wspin_largest(wobble))))
            continue;
        WVelocity free_velocity = read_velocities(bench->free_velocities, first);
        write_velocities(bench->velocities, first, (WVelocity){velocity.linear, wspin_add(velocity.angular, wobble)});
        write_velocities(bench->free_velocities, first,
                         (WVelocity){free_velocity.linear, wspin_add(free_velocity.angular, wobble)});
    }
}
