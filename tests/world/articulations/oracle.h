// Forward kinematics that share nothing with the engine's: matrices of doubles, made from the joints' definitions as
// the manual describes them. 2D is the XY plane of the same.
#pragma once

#include "support/articulations.h"

typedef struct Triple {
    double of[3];
} Triple;

typedef struct Frame {
    Triple axes[3], origin;
} Frame;

static const Frame unmoved = {.axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};

static inline Triple plus(Triple a, Triple b, double times) {
    return (Triple){{a.of[0] + times * b.of[0], a.of[1] + times * b.of[1], a.of[2] + times * b.of[2]}};
}

static inline Triple scaled(Triple a, double times) { return plus((Triple){0}, a, times); }
static inline double dot(Triple a, Triple b) { return a.of[0] * b.of[0] + a.of[1] * b.of[1] + a.of[2] * b.of[2]; }
static inline double apart(Triple a, Triple b) { return sqrt(dot(plus(a, b, -1), plus(a, b, -1))); }
static inline Triple unit(Triple a) { return scaled(a, 1 / sqrt(dot(a, a))); }

static inline Triple cross(Triple a, Triple b) {
    Triple c;
    for (int i = 0; i < 3; ++i)
        c.of[i] = a.of[(i + 1) % 3] * b.of[(i + 2) % 3] - a.of[(i + 2) % 3] * b.of[(i + 1) % 3];
    return c;
}

static inline Triple of_pos(Pos pos) {
    Triple triple = {0};
    memcpy(&triple, &pos, sizeof pos);
    return triple;
}

static inline Triple of_vec(Vec vec) { return of_pos(pos_add((Pos){0}, vec)); }

static inline Triple of_spin(Spin spin) {
    Triple triple = {0};
    for (int axis = 0; axis < SPIN_AXES; ++axis)
        triple.of[3 - SPIN_AXES + axis] = ((const float *)&spin)[axis];
    return triple;
}

static inline Triple direction_in(const Frame *frame, Triple local) {
    return plus(plus(scaled(frame->axes[0], local.of[0]), frame->axes[1], local.of[1]), frame->axes[2], local.of[2]);
}

static inline Triple point_in(const Frame *frame, Triple local) {
    return plus(frame->origin, direction_in(frame, local), 1);
}

static inline Frame then(Frame outer, Frame inner) {
    Frame both = {.origin = point_in(&outer, inner.origin)};
    for (int i = 0; i < 3; ++i)
        both.axes[i] = direction_in(&outer, inner.axes[i]);
    return both;
}

static inline Frame undone(Frame frame) {
    Frame inverse;
    for (int i = 0; i < 9; ++i)
        inverse.axes[i / 3].of[i % 3] = frame.axes[i % 3].of[i / 3];
    inverse.origin = direction_in(&inverse, scaled(frame.origin, -1));
    return inverse;
}

static inline Frame frame_at(Pos position, Attitude attitude) {
    Frame frame = unmoved;
    frame.origin = of_pos(position);
    for (uint32_t axis = 0; axis < DIMENSION; ++axis)
        frame.axes[axis] = of_vec(rot_apply(rot_from_attitude(attitude), vec_unit(axis)));
    return frame;
}

static inline Frame frame_of(const World *world, BodyId body) {
    return body.value ? frame_at(position_of(world, body), rotation_of(world, body)) : unmoved;
}

// Rodrigues' formula.
static inline Frame turned_by(Triple turn) {
    Frame frame = unmoved;
    double angle = sqrt(dot(turn, turn));
    for (int i = 0; i < 3 && angle > 0; ++i) {
        Triple across = cross(unit(turn), unmoved.axes[i]);
        frame.axes[i] = plus(plus(unmoved.axes[i], across, sin(angle)), cross(unit(turn), across), 1 - cos(angle));
    }
    return frame;
}

// The sine of the turn from one to the other, along its axis.
static inline Triple turn_between(const Frame *from, const Frame *to) {
    Triple turn = {0};
    for (int i = 0; i < 3; ++i)
        turn = plus(turn, cross(from->axes[i], to->axes[i]), 0.5);
    return turn;
}

static inline double angle_apart(const Frame *a, const Frame *b) {
    double trace = dot(a->axes[0], b->axes[0]) + dot(a->axes[1], b->axes[1]) + dot(a->axes[2], b->axes[2]);
    return atan2(apart(turn_between(a, b), (Triple){0}), 0.5 * (trace - 1));
}

// B's frame in A's. The positions are those of the link's own coordinates.
static inline Frame joint_motion(const JointDef *def, uint32_t axes, const double *positions) {
    if (def->type == CN_JOINT_FIXED)
        return frame_at((Pos){0}, def->target_rotation);
    double q[CN_AXIS_COUNT] = {0};
    for (int axis = 0; axis < CN_AXIS_COUNT; ++axis)
        q[axis] = axes >> axis & 1 ? *positions++ : 0;
    Triple x = unit(of_vec(def->axis)), second = of_vec(def->second_axis);
    Triple y = unit(DIMENSION == 2 ? second : plus(second, x, -dot(second, x)));
    Triple z = DIMENSION == 2 ? unmoved.axes[2] : cross(x, y);
    Frame motion = then(turned_by(plus(scaled(y, q[CN_AXIS_ROTATION_Y]), z, q[CN_AXIS_ROTATION_Z])),
                        turned_by(scaled(x, q[CN_AXIS_ROTATION_X])));
    motion.origin = plus(plus(scaled(x, q[CN_AXIS_X]), y, q[CN_AXIS_Y]), z, q[CN_AXIS_Z]);
    return motion;
}

// A random tree, as it was built: link 0 is the base.
typedef struct Skeleton {
    World *world;
    ArticulationId id;
    uint32_t link_count, coordinate_count;
    Link links[MOST_LINKS];
    JointDef joints[MOST_LINKS];
} Skeleton;

static inline Frame link_frame(const Skeleton *skeleton, uint32_t number, const Frame *base, const double *positions) {
    if (number == 0)
        return *base;
    const Link *link = &skeleton->links[number];
    const JointDef *def = &skeleton->joints[number];
    Frame motion = joint_motion(def, link->axes, positions + link->first_coordinate);
    Frame ends[2] = {frame_at(def->anchor_a, def->frame_a), frame_at(def->anchor_b, def->frame_b)};
    Frame socket = then(link_frame(skeleton, link->parent, base, positions), ends[link->reversed]);
    return then(then(socket, link->reversed ? undone(motion) : motion), undone(ends[!link->reversed]));
}

// Gives a joint of any type that an articulation takes, and the axes that the manual says it leaves free.
static inline JointDef random_member(Random *random, uint32_t *axes) {
    static const cn_joint_type types[] = {CN_JOINT_FIXED,  CN_JOINT_POINT, CN_JOINT_HINGE,
                                          CN_JOINT_SLIDER, CN_JOINT_WHEEL, CN_JOINT_SIX_AXIS};
    const uint32_t twist = DIMENSION == 2 ? 32 : 8, turns = DIMENSION == 2 ? 32 : 56, lines = DIMENSION == 2 ? 3 : 7;
    JointDef def = CN(joint_defaults)(types[random_below(random, COUNT_OF(types))]);
    bool is_wheel = def.type == CN_JOINT_WHEEL, steers = is_wheel && DIMENSION == 3 && random_below(random, 2);
    bool turns_about_axis = DIMENSION == 3 && (def.type == CN_JOINT_POINT || def.type == CN_JOINT_HINGE || is_wheel);
    def.anchor_a = pos_add((Pos){0}, random_vec(random, 0.5f)),
    def.anchor_b = pos_add((Pos){0}, random_vec(random, 0.5f));
    def.frame_a = random_attitude(random), def.frame_b = random_attitude(random), def.has_frame_b = true;
    if (def.type == CN_JOINT_FIXED)
        def.target_rotation = random_attitude(random);
    if (def.type == CN_JOINT_SLIDER || turns_about_axis)
        def.axis = vec_scale(random_direction(random), 2);
    if (is_wheel || (turns_about_axis && def.type == CN_JOINT_POINT))
        def.second_axis = random_direction(random);
    if (steers)
        def.steering_limits = range(-2, 2);
    // With a spring, a point joint is solved in another way.
    if (def.type == CN_JOINT_POINT && random_below(random, 2))
        def.spring.damping = 1e-6f;
    uint32_t chosen = random_below(random, 64) & (lines | turns);
    for (int axis = 0; axis < CN_AXIS_COUNT && def.type == CN_JOINT_SIX_AXIS; ++axis)
        def.axes[axis].locked = ((lines | turns) & ~chosen) >> axis & 1;
    const uint32_t free_axes[] = {[CN_JOINT_POINT] = turns,
                                  [CN_JOINT_HINGE] = twist,
                                  [CN_JOINT_SLIDER] = 1,
                                  [CN_JOINT_WHEEL] = 2 | twist | (steers ? 16 : 0),
                                  [CN_JOINT_SIX_AXIS] = chosen};
    *axes = free_axes[def.type];
    return def;
}

// Its mass centre is off its origin.
static inline BodyId add_random_link(World *world, Random *random, Pos near, cn_body_kind kind) {
    BodyDef def = weight_at(pos_add(near, random_vec(random, 2)), random_float(random, 1, 3), 0.5f);
    def.kind = kind, def.rotation = random_attitude(random);
    def.has_centre = true, def.centre = random_vec(random, 0.3f);
    return add_bare(world, def);
}

// In empty space, far from the origin, with joints either way round and children listed before and after their
// parents. The base is the world or any kind of body. The links are not yet in place.
static inline Skeleton make_skeleton(Random *random, uint32_t link_count) {
    Skeleton skeleton = {make_empty_space(), .link_count = link_count};
    World *world = skeleton.world;
    Link *links = skeleton.links;
    const Pos far = at(1e5, -2e4);
    uint32_t kind = random_below(random, 4), order[MOST_LINKS] = {0};
    links[0] = (Link){kind == 3 ? THE_WORLD : add_random_link(world, random, far, kind), .parent = CN_NO_INDEX};
    for (uint32_t i = 1; i < link_count; ++i) {
        uint32_t other = 1 + random_below(random, i);
        order[i] = order[other], order[other] = i;
    }
    for (uint32_t i = 1; i < link_count; ++i)
        links[order[i]] = (Link){add_random_link(world, random, far, CN_DYNAMIC),
                                 .parent = order[random_below(random, 3) ? i - 1 : random_below(random, i)]};
    JointId joints[MOST_LINKS];
    for (uint32_t i = 1; i < link_count; ++i) {
        Link *link = &links[i];
        JointDef *def = &skeleton.joints[i];
        *def = random_member(random, &link->axes);
        link->reversed = random_below(random, 3) == 0;
        *(link->reversed ? &def->body_a : &def->body_b) = link->body;
        *(link->reversed ? &def->body_b : &def->body_a) = links[link->parent].body;
        if (links[link->parent].body.value == 0)
            *(link->reversed ? &def->anchor_b : &def->anchor_a) = pos_add(far, random_vec(random, 1));
        joints[i - 1] = link->joint = add_joint(world, *def);
        link->first_coordinate = skeleton.coordinate_count;
        skeleton.coordinate_count += link->coordinate_count = (uint32_t)__builtin_popcount(link->axes);
    }
    ArticulationDef def = articulation_of(joints, link_count - 1);
    def.base = links[0].body;
    skeleton.id = add_articulation(world, def);
    return skeleton;
}

static inline void random_numbers(Random *random, double *numbers, float most) {
    for (uint32_t i = 0; i < MOST_COORDINATES; ++i)
        numbers[i] = random_float(random, -most, most);
}
