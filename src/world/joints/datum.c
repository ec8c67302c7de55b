// Captures frames, lengths, phases and places.
#include "world/joints/datum.h"

#include "world/bodies/mass.h"
#include "world/checkpoints/digest.h"
#include "world/joints/links.h"
#include "world/joints/measure.h"

#include DIMENSION_FILE(geometry, frames.h)

// A position this far outside its limits may be a whole turn or lap off.
#define CLEARLY_OUTSIDE 0.1f

static Rot end_rotation(const World *world, uint32_t id, int side) {
    return end_motion(world, joint_links(world, id)->bodies[side])->pose.rotation;
}

// B's anchor, in the frame of the path.
static Vec point_by_path(const World *world, uint32_t id) {
    Rot frame = rot_mul(end_rotation(world, id, 0), rig_read(world, id)->frames.a);
    return rot_unapply(frame, pos_sub(joint_anchor(world, id, 1), joint_anchor(world, id, 0)));
}

static Attitude present_frame(const World *world, uint32_t id) {
    const Path *path = joint_path(world, id);
    Rot frame = rot_mul(end_rotation(world, id, 0), rot_from_attitude(joint_read(world, id)->settings.frame_a));
    if (path) {
        Vec point = point_by_path(world, id);
        frame = rot_mul(frame, path_follow(path, point, path_search(path, point)).pose.rotation);
    }
    // Loading puts a rotation in its stored form, and must find it so already.
    Attitude attitude = rot_to_attitude(rot_mul(rot_invert(end_rotation(world, id, 1)), frame));
    (void)field_check(&joint_fields.fields[JOINT_FRAME_B], &attitude, NULL);
    return attitude;
}

static void restart_counting(World *world, uint32_t id) {
    Strain *strain = strain_write(world, id);
    strain->turns[0] = strain->turns[1] = 0;
    strain->carry = (Carry){.need = strain->carry.need};
    Measure measure = joint_measure(world, id, strain->family);
    memcpy(strain->carry.angles, measure.angles, sizeof measure.angles);
}

static bool is_within(const Law *law, double position) {
    return position > law->low - CLEARLY_OUTSIDE && position < law->high + CLEARLY_OUTSIDE;
}

// Poses give an angle or a closed path's travel only up to whole periods. This is how many to add to suit the limits.
static double periods_into_limits(const Law *law, double position, double period) {
    if (is_within(law, position))
        return 0;
    double inset = 0.5 * (law->high - law->low < period ? law->high - law->low : period);
    double periods = ((position < law->low ? law->low + inset : law->high - inset) - position) / period;
    return nearest_whole(periods);
}

// A joint that was within its limits, and has been moved while no step was counting, stays within them if it can.
static void recount_turns(World *world, uint32_t id) {
    const Law *law = &rig_read(world, id)->laws[FIRST_TURN];
    const Strain *old = strain_read(world, id);
    if (law->low == -BOUNDLESS && law->high == BOUNDLESS)
        return;
    Measure measure = joint_measure(world, id, FAMILY_AXIAL);
    double added = periods_into_limits(law, measure.exact, WHOLE_TURN);
    if (added == 0 || !is_within(law, old->turns[0] * WHOLE_TURN + old->carry.angles[0]) ||
        !is_within(law, measure.exact + added * WHOLE_TURN))
        return;
    Strain *strain = strain_write(world, id);
    strain->turns[0] = measure.turns + added;
    strain->carry.angles[0] = measure.angles[0];
}

// It keeps the count of laps that makes the move shortest, unless the limits call for another.
static void find_place(World *world, uint32_t id, bool afresh) {
    const Path *path = joint_path(world, id);
    Strain *strain = strain_write(world, id);
    float place = path_search(path, point_by_path(world, id)), moved = place - strain->carry.angles[0];
    strain->carry.angles[0] = place;
    if (afresh || !path->closed)
        strain->turns[0] = 0;
    else if (float_abs(moved) > 0.5f * (float)path->segment_count)
        strain->turns[0] += moved < 0 ? 1 : -1;
    if (path->closed)
        strain->turns[0] += periods_into_limits(rig_read(world, id)->laws, joint_measure(world, id, FAMILY_PATH).exact,
                                                path_length(path));
}

void joint_capture(World *world, uint32_t id, uint32_t parts) {
    Joint *joint = joint_write(world, id);
    const JointDef *def = &joint->settings;
    uint8_t first_axis = parts & CAPTURE_FRAME ? 0 : rig_read(world, id)->first_axis;
    if (parts & CAPTURE_FRAME)
        joint->datum.frame_b = def->frame_b;
    if (parts & CAPTURE_LENGTH)
        joint->datum.length = float_max(def->length, 0);
    joint_rig(world, id);

    bool takes_frame = (parts & CAPTURE_FRAME) && !def->has_frame_b;
    bool takes_length =
        (parts & CAPTURE_LENGTH) && def->length == CN_UNSET && (joint_fields_of(def->type) & BIT(JOINT_LENGTH));
    if (takes_frame)
        joint->datum.frame_b = present_frame(world, id);
    if (takes_length)
        joint->datum.length = joint_measure(world, id, rig_read(world, id)->family).positions[0];
    if (takes_frame || takes_length)
        joint_rig(world, id);

    if ((parts & CAPTURE_FRAME) || rig_read(world, id)->first_axis != first_axis) {
        restart_counting(world, id);
        const Rig *rig = rig_read(world, id);
        Strain *strain = strain_write(world, id);
        if (def->has_frame_b && rig->family == FAMILY_AXIAL)
            strain->turns[0] = periods_into_limits(&rig->laws[FIRST_TURN], strain->carry.angles[0], WHOLE_TURN);
        parts |= CAPTURE_PLACE;
    }
    if ((parts & CAPTURE_PLACE) && joint_path(world, id))
        find_place(world, id, true);
    else if (parts & CAPTURE_PLACE)
        joint_take_bearings(world, id);
}

// Gears mesh at a distance, and then turn against the line between them. It must be long enough beside each one's
// radius of gyration to give leverage; shafts that are nearly in line have only the world to turn against.
static Vec choose_bearing(const World *world, uint32_t id) {
    const Frames *frames = &rig_read(world, id)->frames;
    Vec gap = pos_sub(joint_anchor(world, id, 1), joint_anchor(world, id, 0));
    Rot shafts[2] = {rot_mul(end_rotation(world, id, 0), frames->a), rot_mul(end_rotation(world, id, 1), frames->b)};
    bool meshes = true;
    for (int side = 0; side < 2; ++side) {
        const Motion *motion = end_motion(world, joint_links(world, id)->bodies[side]);
        Spin shaft = frame_shaft(shafts[side]);
        float offset = vec_length(spin_cross(shaft, gap));
        float inverse_moment = spin_dot(shaft, rotor_respond(&motion->rotor, motion->pose.rotation, shaft));
        float inverse_mass = -vec_least(vec_negate(motion->heft.inverse_mass));
        meshes &= offset > 1e-3f && offset * offset * inverse_moment >= 0.1f * inverse_mass;
    }
    return meshes ? vec_splat(0) : across_shafts(shafts[0], shafts[1]);
}

void joint_take_bearings(World *world, uint32_t id) {
    Family family = rig_read(world, id)->family;
    if (family == FAMILY_AXIAL) {
        recount_turns(world, id);
    } else if (family == FAMILY_PATH) {
        find_place(world, id, false);
    } else if (family == FAMILY_GEAR || family == FAMILY_RACK) {
        Datum *datum = &joint_write(world, id)->datum;
        datum->bearing = family == FAMILY_GEAR ? choose_bearing(world, id) : vec_splat(0);
        datum->phase = 0;
        restart_counting(world, id);
        datum->phase = joint_measure(world, id, family).positions[0];
    }
}

void joints_follow_teleport(World *world, uint32_t body) {
    FOR_EACH_JOINT_END(end, world, body) {
        joint_take_bearings(world, end / 2);
        digest_joint_strain(world, end / 2);
    }
}

void gear_keep_bearing(World *world, uint32_t id) {
    const Frames *frames = &rig_read(world, id)->frames;
    Vec bearing = joint_read(world, id)->datum.bearing;
    float least = 1;
    for (int side = 0; side < 2; ++side) {
        Spin shaft = frame_shaft(rot_mul(end_rotation(world, id, side), side ? frames->b : frames->a));
        least = float_min(least, vec_length(spin_cross(shaft, bearing)));
    }
    if (least > 0.95f || vec_equal(bearing, vec_splat(0)))
        return;
    float slip = joint_measure(world, id, FAMILY_GEAR).positions[0], force = strain_read(world, id)->carry.forces[0];
    joint_take_bearings(world, id);
    joint_write(world, id)->datum.phase -= slip;
    strain_write(world, id)->carry.forces[0] = force;
}
