// Applies an edit of an articulation, and keeps one as bytes.
#include "scene/loader/articulation_edit.h"

#include "base/container.h"
#include "scene/report.h"
#include "world/saves/coordinates.h"

typedef CN(articulation_id) ArticulationId;
typedef CN(joint_id) JointId;
typedef CN(link) Link;

const char *const array_keys[] = {"positions", "velocities", "targets", "motors", "springs", "forces", NULL};

ArticulationEdit *add_articulation_edit(Scene *scene, Action *action) {
    action->articulation_edit = scene->articulation_edits.count;
    if (!list_add(&scene->memory, &scene->articulation_edits, &(ArticulationEdit){.body = NONE},
                  sizeof(ArticulationEdit)))
        return NULL;
    return &ITEMS(ArticulationEdit, scene->articulation_edits)[action->articulation_edit];
}

void articulation_edit_release(Memory *memory, ArticulationEdit *edit) {
    buffer_release(memory, &edit->joints.buffer);
    buffer_release(memory, &edit->room);
}

// One verb that is being applied.
typedef struct Errand {
    const Scene *scene;
    const Source *source;
    const Place *place;
    const ArticulationEdit *edit;
} Errand;

static cn_status pass_on(const Errand *errand, cn_status status) {
    return relay(errand->source, errand->place, status, CN(world_last_error)(errand->scene->world));
}

static cn_status find_body(const Errand *errand, const char *key, CN(body_id) * id) {
    const Scene *scene = errand->scene;
    uint32_t index = errand->edit->body;
    if (index == NONE || CN(body_find)(scene->world, roster_id_key(&scene->bodies, index), id) == CN_OK)
        return CN_OK;
    return refuse_gone(errand->source, AT_KEY(errand->place, key), &scene->bodies, index);
}

static cn_status find_joint(const Errand *errand, const Place *list, uint32_t item, JointId *id) {
    const Scene *scene = errand->scene;
    uint32_t index = ITEMS(uint32_t, errand->edit->joints)[item];
    if (CN(joint_find)(scene->world, roster_id_key(&scene->joints, index), id) == CN_OK)
        return CN_OK;
    return refuse_gone(errand->source, AT_INDEX(list, item), &scene->joints, index);
}

// A file has no `count` for the engine to name.
static cn_status write_values(const Errand *errand, ArticulationId id, cn_wake wake) {
    const CoordinateValues *values = &errand->edit->values;
    uint32_t array = 0, count;
    while (array < ARRAY_COUNT && !coordinates_pick(values, array))
        ++array;
    if (array == ARRAY_COUNT)
        return CN_OK;
    TRY(pass_on(errand, CN(articulation_read)(errand->scene->world, id, NULL, &count)));
    if (values->count != count)
        return REFUSE(errand->source, AT_KEY(errand->place, array_keys[array]),
                      "has %u item%s; must have %u, one for each coordinate", values->count,
                      values->count == 1 ? "" : "s", count);
    return pass_on(errand, CN(articulation_write)(errand->scene->world, id, values, wake));
}

static cn_status create(const Errand *errand, ArticulationDef def, JointId *joints, ArticulationId *id) {
    def.name = errand->place->label;
    def.joints = joints;
    def.joint_count = errand->edit->joints.count;
    TRY(find_body(errand, "base", &def.base));
    for (uint32_t i = 0; i < def.joint_count; ++i)
        TRY(find_joint(errand, AT_KEY(errand->place, "joints"), i, &joints[i]));
    return pass_on(errand, CN(articulation_create)(errand->scene->world, &def, id));
}

cn_status spawn_articulation(const Scene *scene, const Source *source, const Place *place, const Action *action,
                             cn_wake wake, ArticulationId *id) {
    const Errand errand = {scene, source, place, articulation_edit_of(scene, action)};
    Memory memory = scene->memory;
    Buffer joints = {0};
    if (!buffer_reserve(&memory, &joints, errand.edit->joints.count, sizeof(JointId)))
        return REFUSE_MEMORY(source);
    cn_status status = create(&errand, action->def.articulation, joints.data, id);
    buffer_release(&memory, &joints);
    return status == CN_OK ? write_values(&errand, *id, wake) : status;
}

cn_status change_articulation(const Scene *scene, const Source *source, const Place *place, const Action *action,
                              ArticulationId id) {
    const Errand errand = {scene, source, place, articulation_edit_of(scene, action)};
    ArticulationDef def;
    TRY(write_values(&errand, id, CN_WAKE));
    if (!action->given)
        return CN_OK;
    TRY(pass_on(&errand, CN(articulation_get)(scene->world, id, &def)));
    fields_copy(&articulation_fields, action->given, &action->def, &def);
    return pass_on(&errand, CN(articulation_set)(scene->world, id, &def));
}

typedef struct Search {
    uint32_t count, link_count;
    double *values;
    bool *held;
    Link *links;
} Search;

static size_t lay_out(Search *search, void *block) {
    Carver carver = {block, 0};
    search->values = carve(&carver, search->count, sizeof *search->values);
    search->held = carve(&carver, search->count, sizeof *search->held);
    search->links = carve(&carver, search->link_count, sizeof *search->links);
    return carver_size(&carver);
}

static cn_status hold_joints(const Errand *errand, ArticulationId id, Search *search) {
    const Place *list = AT_KEY(errand->place, "held");
    const Link *end = search->links + search->link_count;
    TRY(pass_on(errand, CN(articulation_get_links)(errand->scene->world, id, search->links, search->link_count,
                                                   &search->link_count)));
    memset(search->held, 0, search->count * sizeof *search->held);
    for (uint32_t i = 0; i < errand->edit->joints.count; ++i) {
        JointId joint;
        TRY(find_joint(errand, list, i, &joint));
        const Link *link = search->links;
        while (link < end && link->joint.value != joint.value)
            ++link;
        if (link == end)
            return REFUSE(errand->source, AT_INDEX(list, i), "is not one of that articulation's joints");
        for (uint32_t k = 0; k < link->coordinate_count; ++k)
            search->held[link->first_coordinate + k] = true;
    }
    return CN_OK;
}

// It starts from the array that it sets, so the coordinates of other limbs keep their values.
static cn_status search_and_write(const Errand *errand, ArticulationId id, ReachDef goal, Search *search) {
    CN(world) *world = errand->scene->world;
    cn_coordinate_arrays start = {.capacity = search->count};
    CoordinateValues found = {.count = search->count};
    if (errand->edit->places)
        found.positions = start.positions = search->values;
    else
        found.targets = start.targets = search->values;
    goal.start = search->values;
    goal.held = search->held;
    TRY(find_body(errand, "link", &goal.link));
    TRY(hold_joints(errand, id, search));
    TRY(pass_on(errand, CN(articulation_read)(world, id, &start, NULL)));
    TRY(pass_on(errand, CN(articulation_reach)(world, id, &goal, search->values, search->count, NULL)));
    return pass_on(errand, CN(articulation_write)(world, id, &found, CN_WAKE));
}

cn_status reach_for_goal(const Scene *scene, const Source *source, const Place *place, const Action *action,
                         ArticulationId id) {
    const Errand errand = {scene, source, place, articulation_edit_of(scene, action)};
    Search search = {0};
    TRY(pass_on(&errand, CN(articulation_read)(scene->world, id, NULL, &search.count)));
    TRY(pass_on(&errand, CN(articulation_get_links)(scene->world, id, NULL, 0, &search.link_count)));
    Memory memory = scene->memory;
    Buffer block = {0};
    if (!buffer_reserve(&memory, &block, lay_out(&search, NULL), 1))
        return REFUSE_MEMORY(source);
    lay_out(&search, block.data);
    cn_status status = search_and_write(&errand, id, action->def.goal, &search);
    buffer_release(&memory, &block);
    return status;
}

void write_articulation_edit(const ArticulationEdit *edit, Writer *writer) {
    write_number(writer, edit->body == NONE ? 0 : edit->body + 1);
    write_number(writer, edit->places);
    write_number(writer, edit->joints.count);
    for (uint32_t i = 0; i < edit->joints.count; ++i)
        write_number(writer, ITEMS(uint32_t, edit->joints)[i]);
    write_coordinate_values(writer, &edit->values);
}

cn_status read_articulation_edit(Scene *scene, Reader *reader, Action *action, cn_error *error) {
    ArticulationEdit *edit = add_articulation_edit(scene, action);
    if (!edit)
        return FAIL_MEMORY(error);
    uint64_t body = read_number(reader), places = read_number(reader), count = read_number(reader);
    if (body > scene->bodies.ids.count || places > 1 || count > reader->left)
        return FAIL_MALFORMED(error, "an edit of an articulation is out of range");
    edit->body = body == 0 ? NONE : (uint32_t)body - 1;
    edit->places = places;
    while (edit->joints.count < count) {
        uint64_t joint = read_number(reader);
        if (joint >= scene->joints.ids.count)
            return FAIL_MALFORMED(error, "an edit of an articulation names the wrong joint");
        if (!list_add(&scene->memory, &edit->joints, &(uint32_t){(uint32_t)joint}, sizeof(uint32_t)))
            return FAIL_MEMORY(error);
    }
    return read_coordinate_values(reader, &scene->memory, &edit->room, &edit->values, error);
}
