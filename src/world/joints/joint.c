// Creating, describing, changing and removing joints.
#include "world/joints/joint.h"

#include "base/sort.h"
#include "world/articulations/articulation.h"
#include "world/bodies/body.h"
#include "world/checkpoints/digest.h"
#include "world/edits/call.h"
#include "world/joints/datum.h"
#include "world/joints/links.h"

// A change to one of these is no reason to wake.
#define QUIET_FIELDS (BIT(JOINT_USER_VALUE) | BIT(JOINT_NAME))

// A gear, a rack or a path takes its bearings again after a change to one of these.
#define PLACING_FIELDS                                                                                       \
    (BIT(JOINT_ANCHOR_A) | BIT(JOINT_ANCHOR_B) | BIT(JOINT_FRAME_A) | BIT(JOINT_FRAME_B) | BIT(JOINT_AXIS) | \
     BIT(JOINT_SECOND_AXIS) | BIT(JOINT_AXIS_B) | BIT(JOINT_RATIO))

bool CN(joint_exists)(const World *world, JointId id) {
    uint32_t index = id_index(id.value);
    return world && index < world->joints.count && joint_read(world, index)->generation != 0 &&
           joint_id(world, index).value == id.value;
}

cn_status joint_resolve(const World *world, JointId id, uint32_t *index) {
    *index = id_index(id.value);
    return CN(joint_exists)(world, id) ? CN_OK
                                       : REFUSE(world, CN_STALE_ID, "id", "names no joint; it may have been removed");
}

cn_status CN(joint_find)(const World *world, uint64_t key, JointId *id) {
    ENTER(world);
    REQUIRE(world, id);
    uint32_t index = map_find(&world->joints_by_key, key);
    if (index == NONE)
        return REFUSE(world, CN_STALE_ID, "key", "belongs to no joint");
    *id = joint_id(world, index);
    return CN_OK;
}

JointDef joint_describe(const World *world, uint32_t id) {
    JointDef def = joint_read(world, id)->settings;
    const Path *path = joint_path(world, id);
    def.name = name_at(world, joint_read(world, id)->name);
    def.points = path ? path_points(path) : NULL;
    def.point_count = path ? path->point_count : 0;
    return def;
}

cn_status CN(joint_get_sized)(const World *world, JointId id, JointDef *def, size_t size) {
    ENTER(world);
    REQUIRE(world, def);
    uint32_t index;
    TRY(joint_resolve(world, id, &index));
    JointDef whole = joint_describe(world, index);
    definition_export(&joint_fields, &whole, def, size);
    return CN_OK;
}

static cn_status resolve_ends(const World *world, const JointDef *def, uint32_t bodies[2]) {
    for (int side = 0; side < 2; ++side) {
        BodyId id = side ? def->body_b : def->body_a;
        bodies[side] = id.value ? id_index(id.value) : NONE;
        if (id.value && !CN(body_exists)(world, id))
            return REFUSE(world, CN_STALE_ID, side ? "body_b" : "body_a", "names no body; it may have been removed");
    }
    return CN_OK;
}

cn_status CN(joint_anchor_at)(const World *world, JointDef *def, Pos place) {
    ENTER(world);
    REQUIRE(world, def);
    uint32_t bodies[2];
    cn_error error;
    if (body_check_value(BODY_POSITION, "place", &place, &error) != CN_OK) {
        world_record_error(world, &error);
        return error.status;
    }
    TRY(resolve_ends(world, def, bodies));
    for (int side = 0; side < 2; ++side) {
        const Motion *motion = end_motion(world, bodies[side]);
        Vec local = rot_unapply(motion->pose.rotation, pos_sub(place, motion->position));
        *(side ? &def->anchor_b : &def->anchor_a) = bodies[side] == NONE ? place : pos_add((Pos){0}, local);
    }
    return CN_OK;
}

// The assets that an edit needs. Each is NULL where the joint has none, or keeps the one that it has.
typedef struct Belongings {
    bool renames;
    Name *name;
    Path *path;
} Belongings;

static cn_status make_belongings(World *world, const JointDef *def, bool renames, bool needs_path, Belongings *made) {
    *made = (Belongings){.renames = renames};
    TRY(assets_reserve(world, (uint32_t)(renames && def->name[0]) + needs_path));
    if (needs_path && !(made->path = path_create(&world->memory, def->points, def->point_count, def->closed)))
        return FAIL_MEMORY(&world->error);
    cn_status status = renames ? name_create(world, def->name, &made->name) : CN_OK;
    if (status != CN_OK && made->path)
        asset_release(&made->path->asset);
    return status;
}

static void replace_asset(World *world, uint32_t *slot, uint32_t replacement) {
    uint32_t old = *slot;
    *slot = replacement;
    assets_drop(world, old);
}

static void store_settings(World *world, uint32_t id, const JointDef *def, const Belongings *belongings) {
    Joint *joint = joint_write(world, id);
    joint->settings = *def;
    joint->settings.name = NULL;
    joint->settings.points = NULL;
    joint->settings.point_count = 0;
    joint->broken &= !def->enabled;
    if (belongings->renames)
        replace_asset(world, &joint->name, assets_use_name(world, belongings->name));
    if (belongings->path)
        replace_asset(world, &joint->path, assets_use_path(world, belongings->path));
}

// A joint that is switched off does nothing to its bodies.
static void wake_for_edit(World *world, uint32_t id, cn_wake wake) {
    if (wake == CN_WAKE && joint_read(world, id)->settings.enabled)
        joint_wake_ends(world, id);
}

cn_status joint_add(World *world, JointDef *def, cn_wake wake, uint32_t *result) {
    uint32_t bodies[2];
    Belongings belongings;
    TRY(resolve_ends(world, def, bodies));
    if (map_find(&world->joints_by_key, def->key) != NONE)
        return FAIL(&world->error, CN_DUPLICATE_KEY, "key", "is %llu, which another joint has",
                    (unsigned long long)def->key);
    TRY(world_reserve_joints(world, shelf_size(&world->strains) + 1));
    TRY(make_belongings(world, def, true, def->type == CN_JOINT_PATH, &belongings));

    if (def->key == CN_AUTOMATIC_KEY)
        def->key = world_take_automatic_key(world, &world->joints_by_key);
    Strain *strain = shelf_add(&world->strains, false);
    uint32_t id = *result = strain->id;
    *strain = (Strain){.id = id, .colour = NO_JOINT_COLOUR, .key = def->key};
    world->joints.count = world->rigs.count = world->joint_links.count = world->strains.places.count;
    *joint_write(world, id) = (Joint){.generation = world_next_generation(world), .name = NONE, .path = NONE};
    map_insert(&world->joints_by_key, def->key, id);
    store_settings(world, id, def, &belongings);
    joint_attach(world, id, bodies);
    joint_capture(world, id, CAPTURE_FRAME | CAPTURE_LENGTH);
    wake_for_edit(world, id, wake);
    joint_settle(world, id, wake);
    digest_joint_settings(world, id);
    return CN_OK;
}

cn_status edit_joint_create(World *world, const Call *call) {
    JointDef def;
    uint32_t id;
    TRY(joint_import(call->joint, &def, &world->error));
    TRY(joint_add(world, &def, call->wake, &id));
    if (call->created)
        *call->created = joint_id(world, id).value;
    return CN_OK;
}

// Nothing here can fail.
static void apply(World *world, uint32_t id, const JointDef *def, const uint32_t bodies[2], FieldSet changed,
                  const Belongings *belongings, cn_wake wake) {
    bool moves_ends = changed & JOINT_BODY_FIELDS;
    bool is_real = (changed & ~QUIET_FIELDS) || belongings->path;
    if (is_real)
        wake_for_edit(world, id, wake);
    if (moves_ends) {
        joint_detach(world, id, wake);
        joint_attach(world, id, bodies);
    }
    store_settings(world, id, def, belongings);
    if (is_real) {
        joint_capture(world, id,
                      (moves_ends || (changed & BIT(JOINT_FRAME_B)) ? CAPTURE_FRAME : 0) |
                          (moves_ends || (changed & BIT(JOINT_LENGTH)) ? CAPTURE_LENGTH : 0) |
                          (belongings->path ? CAPTURE_PLACE : 0));
        if (changed & PLACING_FIELDS)
            joint_take_bearings(world, id);
        wake_for_edit(world, id, wake);
        joint_settle(world, id, wake);
    }
    digest_joint_settings(world, id);
}

void joint_retune(World *world, uint32_t id, const JointDef *settings, cn_wake wake) {
    apply(world, id, settings, joint_links(world, id)->bodies, BIT(JOINT_SPRING), &(Belongings){0}, wake);
}

cn_status edit_joint_set(World *world, const Call *call) {
    uint32_t id, bodies[2];
    JointDef def;
    TRY(joint_resolve(world, (JointId){call->id}, &id));
    TRY(joint_import(call->joint, &def, &world->error));
    JointDef old = joint_describe(world, id);
    if (def.key == CN_AUTOMATIC_KEY)
        def.key = old.key;
    FieldSet changed = fields_compare(&joint_fields, &def, &old);
    TRY(fields_check_fixed(&joint_fields, changed, &world->error));
    bool reroutes = def.type == CN_JOINT_PATH &&
                    path_hash(def.points, def.point_count, def.closed) != joint_path(world, id)->asset.hash;
    if (!changed && !reroutes)
        return CN_OK;
    Belongings belongings;
    TRY(resolve_ends(world, &def, bodies));
    if (strain_read(world, id)->articulated)
        TRY(member_check_change(world, id, &def));
    TRY(make_belongings(world, &def, changed & BIT(JOINT_NAME), reroutes, &belongings));
    apply(world, id, &def, bodies, changed, &belongings, call->wake);
    return CN_OK;
}

static void destroy(World *world, uint32_t id, cn_wake wake) {
    if (strain_read(world, id)->articulated)
        articulation_destroy(world, member_read(world, id)->articulation);
    wake_for_edit(world, id, wake);
    joint_detach(world, id, wake);
    Joint *joint = joint_write(world, id);
    assets_drop(world, joint->name);
    assets_drop(world, joint->path);
    map_remove(&world->joints_by_key, joint->settings.key);
    world->state->digest -= joint->digest;
    joint->generation = 0;
    shelf_remove(&world->strains, id);
}

cn_status edit_joint_remove(World *world, const Call *call) {
    uint32_t id;
    TRY(joint_resolve(world, (JointId){call->id}, &id));
    destroy(world, id, call->wake);
    return CN_OK;
}

// In key order, since the order decides which ids later joints get.
void joints_remove_from_body(World *world, uint32_t body, cn_wake wake) {
    uint32_t count = joints_list_of_body(world, body);
    for (uint32_t i = 0; i < count; ++i)
        destroy(world, ((const KeyedJoint *)world->scratch[SCRATCH_JOINTS].data)[i].id, wake);
}

static bool keyed_joint_before(const void *a, const void *b) {
    return ((const KeyedJoint *)a)->key < ((const KeyedJoint *)b)->key;
}

KeyedJoint *joints_sort(World *world, uint32_t count) {
    KeyedJoint *list = world->scratch[SCRATCH_JOINTS].data;
    if (count > 1)
        sort_items(list, list + count, count, sizeof *list, keyed_joint_before);
    return list;
}

uint32_t joints_list_all(World *world) {
    KeyedJoint *list = world->scratch[SCRATCH_JOINTS].data;
    uint32_t count = 0;
    for (uint32_t id = 0; id < world->joints.count; ++id)
        if (joint_read(world, id)->generation != 0)
            list[count++] = (KeyedJoint){strain_read(world, id)->key, id};
    joints_sort(world, count);
    return count;
}

uint32_t joints_list_of_body(World *world, uint32_t body) {
    KeyedJoint *list = world->scratch[SCRATCH_JOINTS].data;
    uint32_t count = 0;
    FOR_EACH_JOINT_END(end, world, body) { list[count++] = (KeyedJoint){strain_read(world, end / 2)->key, end / 2}; }
    joints_sort(world, count);
    return count;
}

// The body is NONE for all joints.
static cn_status copy_list(World *world, uint32_t body, JointId *ids, uint32_t capacity, uint32_t *count) {
    REQUIRE(world, count);
    if (capacity > 0)
        REQUIRE(world, ids);
    *count = body == NONE ? joints_list_all(world) : joints_list_of_body(world, body);
    for (uint32_t i = 0; i < uint_min(*count, capacity); ++i)
        ids[i] = joint_id(world, ((const KeyedJoint *)world->scratch[SCRATCH_JOINTS].data)[i].id);
    return CN_OK;
}

cn_status CN(world_get_joints)(World *world, JointId *ids, uint32_t capacity, uint32_t *count) {
    ENTER(world);
    return copy_list(world, NONE, ids, capacity, count);
}

cn_status CN(body_get_joints)(World *world, BodyId body, JointId *ids, uint32_t capacity, uint32_t *count) {
    ENTER(world);
    if (!CN(body_exists)(world, body))
        return REFUSE(world, CN_STALE_ID, "body", "names no body; it may have been removed");
    return copy_list(world, id_index(body.value), ids, capacity, count);
}
