// Creating, describing, changing and removing articulations.
#include "world/articulations/articulation.h"

#include "world/articulations/placing.h"
#include "world/articulations/survey.h"
#include "world/bodies/body.h"
#include "world/checkpoints/digest.h"
#include "world/edits/call.h"

typedef CN(link) Link;

bool CN(articulation_exists)(const World *world, ArticulationId id) {
    uint32_t index = id_index(id.value);
    return world && index < world->articulations.count && articulation_read(world, index)->generation != 0 &&
           articulation_id(world, index).value == id.value;
}

cn_status articulation_resolve(const World *world, ArticulationId id, uint32_t *index) {
    *index = id_index(id.value);
    if (CN(articulation_exists)(world, id))
        return CN_OK;
    return REFUSE(world, CN_STALE_ID, "id", "names no articulation; it or one of its joints may have been removed");
}

cn_status articulation_resolve_counted(const World *world, ArticulationId id, uint32_t count, uint32_t *index) {
    TRY(articulation_resolve(world, id, index));
    uint32_t coordinate_count = articulation_read(world, *index)->coordinate_count;
    if (count == coordinate_count)
        return CN_OK;
    cn_error error;
    error_write(&error, CN_INVALID_ARGUMENT, "count", "is %u; must be %u, the number of coordinates", count,
                coordinate_count);
    world_record_error(world, &error);
    return CN_INVALID_ARGUMENT;
}

cn_status CN(articulation_find)(const World *world, uint64_t key, ArticulationId *id) {
    ENTER(world);
    REQUIRE(world, id);
    uint32_t index = map_find(&world->articulations_by_key, key);
    if (index == NONE)
        return REFUSE(world, CN_STALE_ID, "key", "belongs to no articulation");
    *id = articulation_id(world, index);
    return CN_OK;
}

cn_status CN(joint_get_articulation)(const World *world, JointId joint, ArticulationId *id) {
    ENTER(world);
    REQUIRE(world, id);
    if (!CN(joint_exists)(world, joint))
        return REFUSE(world, CN_STALE_ID, "joint", "names no joint; it may have been removed");
    uint32_t index = id_index(joint.value);
    *id = strain_read(world, index)->articulated ? articulation_id(world, member_read(world, index)->articulation)
                                                 : (ArticulationId){0};
    return CN_OK;
}

// Each is known by a joint, so the joints' list has room for them.
cn_status CN(world_get_articulations)(World *world, ArticulationId *ids, uint32_t capacity, uint32_t *count) {
    ENTER(world);
    REQUIRE(world, count);
    if (capacity > 0)
        REQUIRE(world, ids);
    KeyedJoint *list = world->scratch[SCRATCH_JOINTS].data;
    *count = 0;
    FOR_EACH_ARTICULATION(index, world) {
        list[(*count)++] = (KeyedJoint){articulation_read(world, index)->settings.key, index};
    }
    joints_sort(world, *count);
    for (uint32_t i = 0; i < uint_min(*count, capacity); ++i)
        ids[i] = articulation_id(world, list[i].id);
    return CN_OK;
}

ArticulationDef articulation_describe(const World *world, uint32_t index) {
    ArticulationDef def = articulation_read(world, index)->settings;
    def.name = name_at(world, articulation_read(world, index)->name);
    return def;
}

cn_status CN(articulation_get_sized)(const World *world, ArticulationId id, ArticulationDef *def, size_t size) {
    ENTER(world);
    REQUIRE(world, def);
    uint32_t index;
    TRY(articulation_resolve(world, id, &index));
    ArticulationDef whole = articulation_describe(world, index);
    definition_export(&articulation_fields, &whole, def, size);
    return CN_OK;
}

static Link describe_link(const World *world, uint32_t joint) {
    const Membership *member = member_read(world, joint);
    Link link = {.body = body_id(world, member_body(world, joint)),
                 .joint = joint_id(world, joint),
                 .parent = member->parent == NONE ? 0 : member_read(world, member->parent)->link,
                 .first_coordinate = member->first_coordinate,
                 .coordinate_count = member->coordinate_count,
                 .reversed = member->reversed};
    joint_free_axes(&joint_read(world, joint)->settings, &link.axes);
    return link;
}

cn_status CN(articulation_get_links)(const World *world, ArticulationId id, Link *links, uint32_t capacity,
                                     uint32_t *count) {
    ENTER(world);
    REQUIRE(world, count);
    if (capacity > 0)
        REQUIRE(world, links);
    uint32_t index;
    TRY(articulation_resolve(world, id, &index));
    const ArticulationDef *settings = &articulation_read(world, index)->settings;
    *count = settings->joint_count + 1;
    if (capacity > 0)
        links[0] = (Link){.body = settings->base, .parent = CN_NO_INDEX};
    for (uint32_t link = 1, joint = index; link < uint_min(*count, capacity); ++link) {
        links[link] = describe_link(world, joint);
        joint = member_read(world, joint)->next;
    }
    return CN_OK;
}

static cn_status make_room(World *world, const ArticulationDef *def, uint32_t joint_slots) {
    Memory *memory = &world->memory;
    if (!table_reserve(memory, &world->members, joint_slots) ||
        !table_reserve(memory, &world->articulations, (uint64_t)id_index(def->joints[0].value) + 1) ||
        !map_reserve(memory, &world->articulations_by_key, world->state->articulation_count + 1))
        return FAIL_MEMORY(&world->error);
    TRY(world_reserve_scratch(world, SCRATCH_LINKS, def->joint_count + 1, sizeof(LinkChange)));
    return assets_reserve(world, def->name[0] != '\0');
}

static void *row_reaching(Table *table, uint32_t index) {
    while (table->count <= index)
        memset(table_push(table), 0, table->row_size);
    return table_write(table, index);
}

static void set_articulated(World *world, uint32_t index, bool articulated) {
    FOR_EACH_MEMBER(joint, world, index) { strain_write(world, joint)->articulated = articulated; }
    world->schedule_is_current = false;
}

cn_status articulation_add(World *world, ArticulationDef *def, uint32_t *result) {
    Survey survey;
    Name *name;
    TRY(articulation_check_list(def, &world->error));
    if (map_find(&world->articulations_by_key, def->key) != NONE)
        return FAIL(&world->error, CN_DUPLICATE_KEY, "key", "is %llu, which another articulation has",
                    (unsigned long long)def->key);
    TRY(survey_joints(world, def, &survey));
    TRY(make_room(world, def, survey.joint_slots));
    TRY(name_create(world, def->name, &name));

    if (def->key == CN_AUTOMATIC_KEY)
        def->key = world_take_automatic_key(world, &world->articulations_by_key);
    def->base = survey.base == NONE ? (BodyId){0} : body_id(world, survey.base);
    uint32_t index = *result = id_index(def->joints[0].value);
    for (uint32_t i = 0; i < def->joint_count; ++i)
        *(Membership *)row_reaching(&world->members, id_index(def->joints[i].value)) = survey.members[i];
    Articulation *articulation = row_reaching(&world->articulations, index);
    *articulation = (Articulation){.generation = world_next_generation(world),
                                   .name = assets_use_name(world, name),
                                   .base = survey.base,
                                   .innermost = survey.innermost,
                                   .coordinate_count = survey.coordinate_count,
                                   .settings = *def};
    articulation->settings.name = NULL;
    articulation->settings.joints = NULL;
    map_insert(&world->articulations_by_key, def->key, index);
    ++world->state->articulation_count;
    set_articulated(world, index, true);
    digest_articulation(world, index);
    return CN_OK;
}

cn_status edit_articulation_create(World *world, const Call *call) {
    ArticulationDef def;
    uint32_t index;
    TRY(definition_import(&articulation_fields, call->articulation, &def, &world->error));
    TRY(articulation_add(world, &def, &index));
    if (call->created)
        *call->created = articulation_id(world, index).value;
    return CN_OK;
}

cn_status edit_articulation_set(World *world, const Call *call) {
    uint32_t index;
    ArticulationDef def;
    Name *name;
    TRY(articulation_resolve(world, (ArticulationId){call->id}, &index));
    TRY(definition_import(&articulation_fields, call->articulation, &def, &world->error));
    ArticulationDef old = articulation_describe(world, index);
    if (def.key == CN_AUTOMATIC_KEY)
        def.key = old.key;
    FieldSet changed = fields_compare(&articulation_fields, &def, &old);
    if (!changed)
        return CN_OK;
    TRY(fields_check_fixed(&articulation_fields, changed, &world->error));
    TRY(assets_reserve(world, def.name[0] != '\0'));
    TRY(name_create(world, def.name, &name));

    Articulation *articulation = table_write(&world->articulations, index);
    uint32_t old_name = articulation->name;
    articulation->name = assets_use_name(world, name);
    assets_drop(world, old_name);
    articulation->settings.user_value = def.user_value;
    digest_articulation(world, index);
    return CN_OK;
}

void articulation_destroy(World *world, uint32_t index) {
    Articulation *articulation = table_write(&world->articulations, index);
    set_articulated(world, index, false);
    assets_drop(world, articulation->name);
    map_remove(&world->articulations_by_key, articulation->settings.key);
    world->state->digest -= articulation->digest;
    --world->state->articulation_count;
    articulation->generation = 0;
}

cn_status edit_articulation_remove(World *world, const Call *call) {
    uint32_t index;
    TRY(articulation_resolve(world, (ArticulationId){call->id}, &index));
    articulation_destroy(world, index);
    return CN_OK;
}

cn_status member_check_change(World *world, uint32_t joint, const JointDef *def) {
    const JointDef *old = &joint_read(world, joint)->settings;
    if (def->body_a.value != old->body_a.value || def->body_b.value != old->body_b.value)
        return REFUSE(world, CN_INVALID_ARGUMENT, def->body_a.value != old->body_a.value ? "body_a" : "body_b",
                      "cannot change while the joint is in an articulation");
    uint32_t before, after;
    joint_free_axes(old, &before);
    joint_free_axes(def, &after);
    if (before != after)
        return REFUSE(world, CN_INVALID_ARGUMENT, def->type == CN_JOINT_WHEEL ? "steering" : "axes",
                      "cannot lock or free an axis while the joint is in an articulation");
    return CN_OK;
}
