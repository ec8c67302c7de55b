// The sideways stiffness of what is under tension. A pull f at the end of a lever r turns a body back into line with a
// stiffness of f r, and a rod of length l resists a sideways step with f / l. For a light link under a heavy load that
// is far too stiff for a substep, and the chain would shake itself apart.
//
// Integrating such a spring implicitly comes to adding h^2 times its stiffness to the mass (Tournier and others,
// "Stable Constrained Dynamics"). As in Andrews and others, "Geometric Stiffness for Real-time Constrained Multibody
// Dynamics", only so much is added as stability needs. That is a brace.
#include "world/solver/direct/cluster.h"

// The part of the common spin that braces turn with. A little is held back, so that no error can feed a swing.
#define BRACE_FOLLOWING 0.95f

// A shake is h^2 times a stiffness over a mass. Braces bring it down to one, and a substep is stable up to four.
#define GREATEST_SHAKE 2.0f

// The trace of the product, which no mode's shake is above.
static float shake_of(Inertia stiffness, const Inertia *inverse_inertia) {
    const float *a = (const float *)&stiffness, *b = (const float *)inverse_inertia;
    float sum = 0;
    for (uint32_t i = 0; i < INERTIA_NUMBERS; ++i)
        sum += (i < SPIN_AXES ? 1.0f : 2.0f) * a[i] * b[i];
    return sum;
}

static float excess_of(float shake) { return shake > 1 ? 1 - 1 / shake : 0; }

static Vec narrow(WVec wide) {
    Vec vector;
    memcpy(&vector, &wide, sizeof vector);
    return vector;
}

// The stiffness itself is (f.r) I - (f r^T + r f^T) / 2, and can be negative. This has the same axes, and is about each
// at least as great.
static Inertia lever_stiffness(Vec arm, Vec impulse, float substep) {
    float ratio = float_max(vec_length(impulse), 1e-12f) / float_max(vec_length(arm), 1e-6f);
    return inertia_add(inertia_scale(inertia_of_point(arm), 0.5f * substep * ratio),
                       inertia_scale(inertia_of_point(impulse), 0.5f * substep / ratio));
}

// Each end of a rod is taken to have another rod beyond it.
static float line_shake(const Limb *limb, float gain) {
    return 2 * gain * (wvec_largest(limb->block.a.inverse_mass) + wvec_largest(limb->block.b.inverse_mass));
}

// Only bodies with joints turn from substep to substep.
static const Inertia *inverse_inertia_of(const Tangle *tangle, uint32_t member) {
    uint32_t row = tangle->system.members[member].row;
    return tangle->bobs[member].jointed ? &tangle->bench->placements[row].inverse_inertia
                                        : &tangle->bench->responses[row].inverse_inertia;
}

static void add_pull(const Tangle *tangle, uint32_t index) {
    Limb *limb = &tangle->limbs[index];
    const Tie *tie = &tangle->system.ties[index];
    const Linkage *linkage = &limb->block.linkage;
    const float substep = tangle->bench->solver->substep;
    Screw sum = screw_zero();
    for (uint32_t row = 0; row < limb->shape.full; ++row)
        screw_add_scaled(&sum, &tie->rows[1][row], limb_impulse_before(tangle, limb, row) + tie->impulses[row]);
    float parts[3] = {0};
    for (uint32_t i = 0; i < DIMENSION; ++i)
        parts[i] = (float)sum.of[i];
    const Vec impulse = vec_from_axes(parts);
    for (uint32_t side = 0; side < 2; ++side) {
        if (!tie->hubs[side])
            continue;
        Inertia *wanted = &tangle->bobs[tangle->bonds[index].members[side]].wanted;
        *wanted =
            inertia_add(*wanted, lever_stiffness(narrow(side ? linkage->lever_b : linkage->lever_a), impulse, substep));
    }
    if (limb->family == FAMILY_LINE)
        limb->wanted = substep * vec_length(impulse) / float_max(linkage->rows->position, 1e-3f);
}

bool braces_fall_short(const Tangle *tangle) {
    bool short_of = false;
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i)
        tangle->bobs[i].wanted = (Inertia){0};
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        const Limb *limb = &tangle->limbs[i];
        add_pull(tangle, i);
        if (limb->family == FAMILY_LINE)
            short_of |= line_shake(limb, limb->wanted) > GREATEST_SHAKE * (1 + line_shake(limb, limb->brace));
    }
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i) {
        const Bob *bob = &tangle->bobs[i];
        const Inertia *inverse = inverse_inertia_of(tangle, i);
        short_of |= shake_of(bob->wanted, inverse) > GREATEST_SHAKE * (1 + shake_of(bob->brace, inverse));
    }
    return short_of;
}

static void spell_out(double matrix[SPIN_AXES][SPIN_AXES], Inertia inertia) {
    for (uint32_t i = 0; i < SPIN_AXES; ++i) {
        Spin unit = {0};
        ((float *)&unit)[i] = 1;
        unit = inertia_apply(inertia, unit);
        for (uint32_t k = 0; k < SPIN_AXES; ++k)
            matrix[i][k] = ((const float *)&unit)[k];
    }
}

// By Gauss and Jordan, in place. A locked axis has a row and a column of zeros.
static void invert(double matrix[SPIN_AXES][SPIN_AXES]) {
    double least[SPIN_AXES];
    for (uint32_t i = 0; i < SPIN_AXES; ++i)
        least[i] = FLT_EPSILON * double_abs(matrix[i][i]) + 1 / ENDLESS_MASS;
    for (uint32_t pivot = 0; pivot < SPIN_AXES; ++pivot) {
        double inverse = 1 / (matrix[pivot][pivot] > least[pivot] ? matrix[pivot][pivot] : least[pivot]);
        matrix[pivot][pivot] = 1;
        for (uint32_t k = 0; k < SPIN_AXES; ++k)
            matrix[pivot][k] *= inverse;
        for (uint32_t i = 0; i < SPIN_AXES; ++i) {
            double ratio = matrix[i][pivot];
            for (uint32_t k = 0; k < SPIN_AXES && i != pivot; ++k)
                matrix[i][k] = (k == pivot ? 0 : matrix[i][k]) - ratio * matrix[pivot][k];
        }
    }
}

static void set_mass(Square *mass, Vec inverse_mass, Inertia inverse_inertia, Inertia brace) {
    double inertia[SPIN_AXES][SPIN_AXES], added[SPIN_AXES][SPIN_AXES];
    spell_out(inertia, inverse_inertia);
    spell_out(added, brace);
    invert(inertia);
    EACH_AXIS(i) { mass->rows[i] = screw_zero(); }
    for (int i = 0; i < DIMENSION; ++i)
        mass->rows[i].of[i] = 1 / (vec_axis(inverse_mass, i) + 1 / ENDLESS_MASS);
    for (uint32_t i = 0; i < SPIN_AXES; ++i)
        for (uint32_t k = 0; k < SPIN_AXES; ++k)
            mass->rows[FIRST_TURN + i].of[FIRST_TURN + k] = inertia[i][k] + added[i][k];
}

void set_braces(const Tangle *tangle) {
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i) {
        Bob *bob = &tangle->bobs[i];
        const Inertia *inverse = inverse_inertia_of(tangle, i);
        bob->brace = inertia_scale(bob->wanted, excess_of(shake_of(bob->wanted, inverse)));
        set_mass(&tangle->system.hubs[i].mass, tangle->bench->responses[tangle->system.members[i].row].inverse_mass,
                 *inverse, bob->brace);
    }
    for (Limb *limb = tangle->limbs; limb < tangle->limbs + tangle->limb_count; ++limb)
        if (limb->family == FAMILY_LINE)
            limb->brace = limb->wanted * excess_of(line_shake(limb, limb->wanted));
}

// Of b's anchor against a's.
static Vec anchors_velocity(const Tangle *tangle, uint32_t index, const Velocity *velocities) {
    const Linkage *linkage = &tangle->limbs[index].block.linkage;
    const Velocity *a = velocities + tangle->bonds[index].entry.a, *b = velocities + tangle->bonds[index].entry.b;
    return vec_sub(vec_add(b->linear, spin_cross(b->angular, narrow(linkage->lever_b))),
                   vec_add(a->linear, spin_cross(a->angular, narrow(linkage->lever_a))));
}

// What a lever's stiffness is about any axis across it.
static float stiffness_across(Inertia stiffness) {
    WInertia wide;
    memcpy(&wide, &stiffness, sizeof wide);
    return winertia_trace(wide) / (DIMENSION - 1);
}

// The mean spin of all that is under tension, each part by its stiffness. For a taut chain it is that of its chord.
static Spin common_spin(const Tangle *tangle) {
    const Velocity *velocities = tangle->bench->free_velocities;
    Spin sum = {0};
    float weight = 0;
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i) {
        sum = spin_add(sum, inertia_apply(tangle->bobs[i].wanted, velocities[tangle->system.members[i].row].angular));
        weight += stiffness_across(tangle->bobs[i].wanted);
    }
    for (uint32_t i = 0; i < tangle->limb_count; ++i) {
        const Limb *limb = &tangle->limbs[i];
        if (limb->family != FAMILY_LINE)
            continue;
        Vec gap = narrow(limb->block.linkage.gap);
        sum = spin_add(sum, spin_scale(vec_cross(gap, anchors_velocity(tangle, i, velocities)), limb->wanted));
        weight += limb->wanted * vec_dot(gap, gap);
    }
    return spin_scale(sum, BRACE_FOLLOWING * w_reciprocal(weight));
}

static void brace_line(const Tangle *tangle, uint32_t index, Spin common) {
    const Limb *limb = &tangle->limbs[index];
    Tie *tie = &tangle->system.ties[index];
    const Velocity kept = {.linear = tangle->pushing ? spin_cross(common, narrow(limb->block.linkage.gap))
                                                     : anchors_velocity(tangle, index, tangle->bench->velocities)};
    const Screw velocity = screw_of_velocity(&kept);
    for (uint32_t row = 1; row < tie->row_count; ++row)
        tie->lines[row] = holding(limb->brace, screw_dot(&tie->rows[1][row], &velocity), 0);
}

// In a push the braces turn with the common spin, so they damp a chain's kinks and leave its swing alone. In a relax
// pass they only resist its changes.
void start_braced(const Tangle *tangle) {
    const Spin common = tangle->pushing && tangle->limb_count > 0 ? common_spin(tangle) : (Spin){0};
    for (uint32_t i = 0; i < tangle->system.hub_count; ++i) {
        const Velocity *velocity = tangle->bench->velocities + tangle->system.members[i].row;
        Velocity shove = {
            .angular = inertia_apply(tangle->bobs[i].brace, spin_add(common, spin_scale(velocity->angular, -1)))};
        tangle->system.hubs[i].start = screw_of_velocity(velocity);
        tangle->system.hubs[i].shove = tangle->pushing ? screw_of_velocity(&shove) : screw_zero();
    }
    for (uint32_t i = 0; i < tangle->limb_count; ++i)
        if (tangle->limbs[i].family == FAMILY_LINE)
            brace_line(tangle, i, common);
}
