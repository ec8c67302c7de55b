// A limb is walked inwards from its link, which stays at the origin, so its joints need no list.
#include "world/articulations/limb.h"

#include "world/bodies/body.h"

// A joint's rows lose their meaning as its swing nears half a turn.
#define WIDEST_SWING 3.0

// A radian of rotation counts as much as this many spans of distance.
#define ROTATION_WEIGHT 0.3f

#define LEAST_SPAN 1e-4f

static double clamp(double value, double low, double high) { return value < low ? low : value > high ? high : value; }

static uint32_t joint_carrying(const World *world, uint32_t index, BodyId link) {
    FOR_EACH_MEMBER(joint, world, index) {
        if (member_body(world, joint) == id_index(link.value))
            return joint;
    }
    return NONE;
}

// The rig has the limits as the solver takes them. A point joint's cone is not among its rows'.
static Unknown make_unknown(const Rig *rig, uint32_t row, uint32_t index, double start, bool held) {
    Unknown unknown = {
        .value = start, .start = start, .low = start, .high = start, .index = index, .row = (uint8_t)row};
    if (held)
        return unknown;
    bool in_cone = row > FIRST_TURN && rig->family != FAMILY_AXIAL;
    double middle = row == FIRST_TURN ? rig->aim.twist_middle : 0,
           most = row > FIRST_TURN ? WIDEST_SWING : MAX_POSITION;
    unknown.low = in_cone ? -most : clamp(middle + rig->laws[row].low, -most, most);
    unknown.high = in_cone ? most : clamp(middle + rig->laws[row].high, -most, most);
    return unknown;
}

// Where one part of a swing is held, what it leaves of the cone is a plain range for the other.
static void set_cone(Unknown *swing, const Aim *aim, const bool held[2]) {
    swing->leads_swing = true;
    if (!held[0] && !held[1])
        memcpy(swing->cone, aim->inverse_swing, sizeof swing->cone);
    for (int part = 0; part < 2; ++part) {
        if (held[part] || !held[1 - part] || aim->inverse_swing[part] == 0)
            continue;
        double used = swing[1 - part].start * aim->inverse_swing[1 - part];
        swing[part].high = clamp(double_sqrt(clamp(1 - used * used, 0, 1)) / aim->inverse_swing[part], 0, WIDEST_SWING);
        swing[part].low = -swing[part].high;
    }
}

static void add_unknowns(Limb *limb, uint32_t joint) {
    const Membership *member = member_read(limb->world, joint);
    const Rig *rig = rig_read(limb->world, joint);
    const ReachDef *goal = limb->goal;
    Unknown *unknowns = limb->unknowns + limb->count;
    double present[AXES], velocities[AXES];
    bool held[AXES];
    member_measure(limb->world, joint, present, velocities);
    for (uint32_t i = 0; i < member->coordinate_count; ++i) {
        uint32_t index = member->first_coordinate + i;
        held[i] = goal->held && goal->held[index];
        unknowns[i] = make_unknown(rig, member->rows[i], index, goal->start ? goal->start[index] : present[i], held[i]);
        if (i > 0 && member->rows[i - 1] > FIRST_TURN)
            set_cone(&unknowns[i - 1], &rig->aim, &held[i - 1]);
    }
    limb->count += member->coordinate_count;
}

// The span so far is that of the links. A line adds what it may need to travel. A limb that has neither, such as a bare
// wrist, has only the goal's distance to go by.
static void widen_span(Limb *limb, float distance) {
    for (const Unknown *unknown = limb->unknowns; unknown < limb->unknowns + limb->count; ++unknown)
        if (unknown->row < FIRST_TURN)
            limb->span += float_min(float_max((float)-unknown->low, (float)unknown->high), distance);
    if (limb->span < LEAST_SPAN)
        limb->span = float_max(distance, LEAST_SPAN);
}

cn_status limb_make(const World *world, uint32_t index, const ReachDef *goal, Limb *limb) {
    if (!CN(body_exists)(world, goal->link))
        return REFUSE(world, CN_STALE_ID, "link", "names no body; it may have been removed");
    limb->world = world;
    limb->goal = goal;
    limb->last_joint = joint_carrying(world, index, goal->link);
    limb->count = 0;
    limb->span = 0;
    if (limb->last_joint == NONE)
        return REFUSE(world, CN_INVALID_ARGUMENT, "link", "must be a link of the articulation, other than its base");

    Vec outer = goal->point;
    LinkPose base = {0};
    for (uint32_t joint = limb->last_joint; joint != NONE; joint = member_read(world, joint)->parent) {
        const Membership *member = member_read(world, joint);
        const Mount *mount = &rig_read(world, joint)->mount;
        if (limb->count + member->coordinate_count > MAX_UNKNOWNS)
            return REFUSE(world, CN_CAPACITY_EXCEEDED, "link", "is more than 256 coordinates from the base");
        add_unknowns(limb, joint);
        limb->span += vec_length(vec_sub(outer, member->reversed ? mount->anchor_a : mount->anchor_b));
        outer = member->reversed ? mount->anchor_b : mount->anchor_a;
        base = end_pose(world, joint, member->reversed);
    }
    limb->aim =
        transform_between((Transform){vec_splat(0), base.rotation},
                          (Transform){pos_sub(goal->position, base.position), rot_from_attitude(goal->rotation)});
    widen_span(limb, vec_length(vec_sub(limb->aim.position, outer)));
    return CN_OK;
}

void limb_confine(Limb *limb) {
    for (Unknown *unknown = limb->unknowns; unknown < limb->unknowns + limb->count; ++unknown) {
        if (unknown->leads_swing) {
            double angle = double_sqrt(unknown[0].value * unknown[0].value + unknown[1].value * unknown[1].value);
            double excess = clamp(angle / WIDEST_SWING, cone_fullness(unknown), DBL_MAX);
            for (int part = 0; part < 2 && excess > 1; ++part)
                unknown[part].value /= excess;
        }
        unknown->value = clamp(unknown->value, unknown->low, unknown->high);
    }
}

static void spell_out(const Limb *limb, Vec linear, Spin angular, float numbers[AXES]) {
    for (int axis = 0; axis < DIMENSION; ++axis)
        numbers[axis] = vec_axis(linear, axis) / limb->span;
    for (int axis = 0; axis < SPIN_AXES; ++axis)
        numbers[FIRST_TURN + axis] = limb->goal->has_rotation ? ROTATION_WEIGHT * spin_axis(angular, axis) : 0;
}

// Fills the columns of a joint's unknowns, and gives the pose of its link's parent.
static LinkPose pose_joint(const Limb *limb, uint32_t joint, LinkPose link, Unknown *unknowns) {
    const Membership *member = member_read(limb->world, joint);
    const Rig *rig = rig_read(limb->world, joint);
    double positions[AXES] = {0};
    for (uint32_t i = 0; i < member->coordinate_count; ++i)
        positions[i] = unknowns[i].value;
    Posture posture = posture_of(member, positions);
    LinkPose ends[2];
    ends[!member->reversed] = link;
    ends[member->reversed] = pose_across(rig, member, &posture, !member->reversed, link);
    Freedoms freedoms = freedoms_of(rig, &posture, ends);
    for (uint32_t i = 0; i < member->coordinate_count; ++i) {
        Velocity motion = coordinate_motion(&freedoms, member, i, (Pos){0});
        float unit = unknowns[i].low < unknowns[i].high ? unknown_unit(limb, &unknowns[i]) : 0;
        spell_out(limb, vec_scale(motion.linear, unit), spin_scale(motion.angular, unit), unknowns[i].column);
    }
    return ends[member->reversed];
}

Miss limb_pose(Limb *limb) {
    LinkPose pose = {pos_add((Pos){0}, vec_negate(limb->goal->point)), ROT_IDENTITY};
    Unknown *unknowns = limb->unknowns;
    for (uint32_t joint = limb->last_joint; joint != NONE; joint = member_read(limb->world, joint)->parent) {
        pose = pose_joint(limb, joint, pose, unknowns);
        unknowns += member_read(limb->world, joint)->coordinate_count;
    }
    Transform goal = transform_mul((Transform){pos_sub(pose.position, (Pos){0}), pose.rotation}, limb->aim);
    Spin turn = limb->goal->has_rotation ? rot_to_turn(goal.rotation) : (Spin){0};
    Miss miss = {.distance = vec_length(goal.position), .angle = spin_length(turn)};
    spell_out(limb, goal.position, turn, miss.error);
    double square = 0;
    for (uint32_t row = 0; row < AXES; ++row)
        square += (double)miss.error[row] * miss.error[row];
    miss.size = double_sqrt(square);
    return miss;
}
