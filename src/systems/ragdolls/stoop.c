// Fits a doll into the place of a character, which may be under a low roof or against a wall.
//
// The solver undoes a shallow overlap, but a limb that starts through something stays caught there. So every bone must
// be in sight of the character's middle, which is known to be clear.
#include "systems/ragdolls/ragdoll.h"
#include "world/colliders/collider.h"

// It leans in this many steps to lie flat: forwards, backwards, and in 3D to either side.
enum { LEANS = 6, BEARINGS = 2 * (DIMENSION - 1) };

// What faces up more than this is ground, which lifts a foot that is in it.
#define GROUND_UPNESS 0.5f

// The least Y of a body's solid colliders, if it had that pose.
static float lowest_point(const World *world, uint32_t body, Transform pose) {
    float lowest = FLT_MAX;
    FOR_EACH_COLLIDER(id, world, body) {
        const Collider *collider = collider_read(world, id);
        Shape shape = collider_shape(world, collider);
        if (!collider->settings.sensor)
            lowest = float_min(lowest,
                               shape_bounds(&shape, transform_mul(pose, collider_pose(collider, vec_splat(0)))).low.y);
    }
    return lowest;
}

// The doll's frame becomes the body's. It leans about its root, and is raised or lowered to stand where that does.
static void pose_in_place_of(const Doll *doll, uint32_t body, Rot lean) {
    const Motion *motion = motion_read(doll->world, body);
    Transform root = skeleton_rest(&doll->skeleton, doll_root(doll));
    BoneFrame frames[CN_MAX_BONES];
    root.rotation = rot_mul(lean, root.rotation);
    doll_put_root(doll, (BoneFrame){pos_add((Pos){0}, root.position), root.rotation});
    doll_reckon(doll, AS_POSED, frames);
    float soles = FLT_MAX, ground = lowest_point(doll->world, body, (Transform){vec_splat(0), ROT_IDENTITY});
    for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone) {
        Transform pose = {pos_sub(frames[bone].position, (Pos){0}), frames[bone].rotation};
        if (doll->attached[bone])
            soles = float_min(soles, lowest_point(doll->world, doll->bodies[bone], pose));
    }
    if (soles < FLT_MAX && ground < FLT_MAX)
        root.position.y += ground - soles;
    doll_put_root(doll, frame_within((BoneFrame){motion->position, motion->pose.rotation}, root));
}

// A dynamic body gives way.
static bool can_catch(void *context, BodyId body, ColliderId collider) {
    const Doll *doll = context;
    uint32_t other = id_index(body.value);
    for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone)
        if (doll->bodies[bone] == other)
            return false;
    const ColliderDef *settings = &collider_read(doll->world, id_index(collider.value))->settings;
    return motion_read(doll->world, other)->kind != CN_DYNAMIC && (settings->mask & doll->def->layer) &&
           !settings->one_way;
}

const CN(hit) * first_firm_hit(const World *world, const CN(hit) hits[MOST_ROOM_HITS], uint32_t count) {
    for (uint32_t i = 0; i < uint_min(count, MOST_ROOM_HITS); ++i)
        if (!collider_is_one_way_at(world, collider_read(world, id_index(hits[i].collider.value)), hits[i].part))
            return &hits[i];
    return NULL;
}

static bool is_hidden(const Doll *doll, const Motion *viewer, Pos point) {
    CN(query) query = CN(query_defaults)(CN_FIND_EACH_PART);
    query.mask = doll->def->mask;
    query.accept = can_catch;
    query.context = (void *)doll;
    Pos middle = pos_add(viewer->position, viewer->pose.arm);
    Vec way = pos_sub(point, middle);
    CN(hit) hits[MOST_ROOM_HITS];
    uint32_t count = 0;
    if (vec_length(way) > LEAST_BONE_SIZE)
        (void)CN(world_cast_ray)(doll->world, &query, (CN(ray)){middle, way, vec_length(way)}, hits, MOST_ROOM_HITS,
                                 &count);
    const CN(hit) *hit = first_firm_hit(doll->world, hits, count);
    return hit && rot_unapply(viewer->pose.rotation, hit->normal).y < GROUND_UPNESS;
}

static bool is_caught(const Doll *doll, uint32_t body) {
    const Motion *viewer = motion_read(doll->world, body);
    BoneFrame frames[CN_MAX_BONES];
    doll_reckon(doll, AS_POSED, frames);
    for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone) {
        const BoneDef *def = &doll->skeleton.bones[bone];
        Vec span = rot_unapply(rot_from_attitude(def->rotation), vec_sub(def->end, def->start));
        Pos start = frames[bone].position, end = pos_add(start, rot_apply(frames[bone].rotation, span));
        if (doll->attached[bone] && (is_hidden(doll, viewer, start) || is_hidden(doll, viewer, end)))
            return true;
    }
    return false;
}

// NULL is the rest pose.
static void set_limbs(const Doll *doll, const Attitude *rotations) {
    for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone)
        if (bone != doll_root(doll))
            bone_write(doll, bone)->rotation = bone_write(doll, bone)->goal_rotation =
                rotations ? rotations[bone] : stored_attitude(skeleton_rest(&doll->skeleton, bone).rotation);
}

// It leans as little as it can, and keeps its own limbs if it can at that lean.
static bool find_posture(const Doll *doll, uint32_t body, const Attitude *limbs) {
    for (uint32_t i = BEARINGS - 1; i < (LEANS + 1) * BEARINGS; ++i) {
        uint32_t steps = i / BEARINGS, bearing = i % BEARINGS;
        Vec way = vec_scale(vec_unit(bearing & 2), bearing & 1 ? -1 : 1);
        Rot lean = rot_from_turn(spin_scale(vec_cross(vec_unit(1), way), (float)(PI / 2) * (float)steps / LEANS));
        for (int rests = 0; rests < 2; ++rests) {
            set_limbs(doll, rests ? NULL : limbs);
            pose_in_place_of(doll, body, lean);
            if (!is_caught(doll, body))
                return true;
        }
    }
    return false;
}

// Its bodies take velocities only once they are dynamic.
cn_status doll_stand_in(const Doll *doll, uint32_t body, Velocity velocity) {
    Attitude limbs[CN_MAX_BONES];
    for (uint32_t bone = 0; bone < doll->skeleton.count; ++bone)
        limbs[bone] = bone_read(doll, bone)->goal_rotation;
    if (!find_posture(doll, body, limbs)) {
        set_limbs(doll, limbs);
        pose_in_place_of(doll, body, ROT_IDENTITY);
    }
    doll_place(doll, (Velocity){0});
    TRY(doll_take_mode(doll, CN_RAGDOLL_LIMP));
    doll_place(doll, velocity);
    set_limbs(doll, limbs);
    return CN_OK;
}
