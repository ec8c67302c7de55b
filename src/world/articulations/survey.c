// A breadth-first walk out from the base. Its order follows from the list alone, and never from ids.
#include "world/articulations/survey.h"

#include "base/sort.h"
#include "world/bodies/body.h"
#include "world/joints/joint.h"

#include <stdio.h>

// A place is a joint's index in the list, and an end is twice that, plus one on the side of b.
typedef struct Walk {
    World *world;
    const ArticulationDef *def;
    Membership *members; // By place. `link` is zero until the walk comes to it.
    uint64_t *ends;      // Each end below its body, sorted.
    bool *visited;       // Beside the first of each body's ends.
    uint32_t *queue;     // Of places.
    uint32_t queued;
} Walk;

static size_t lay_out(Walk *walk, void *block) {
    Carver carver = {block, 0};
    uint64_t count = walk->def->joint_count;
    walk->members = carve(&carver, count, sizeof *walk->members);
    walk->ends = carve(&carver, 4 * count, sizeof *walk->ends);
    walk->visited = carve(&carver, 2 * count, sizeof *walk->visited);
    walk->queue = carve(&carver, count, sizeof *walk->queue);
    return carver_size(&carver);
}

static uint32_t joint_at(const Walk *walk, uint32_t place) { return id_index(walk->def->joints[place].value); }
static uint32_t body_at(const Walk *walk, uint32_t end) {
    return joint_links(walk->world, joint_at(walk, end / 2))->bodies[end % 2];
}

static cn_status refuse_joint(const Walk *walk, cn_status status, uint32_t place, const char *text) {
    char field[32];
    (void)snprintf(field, sizeof field, "joints[%u]", place);
    return REFUSE(walk->world, status, field, text);
}

static cn_status enlist(const Walk *walk, uint32_t place, Survey *survey) {
    const World *world = walk->world;
    if (!CN(joint_exists)(world, walk->def->joints[place]))
        return refuse_joint(walk, CN_STALE_ID, place, "names no joint; it may have been removed");
    uint32_t joint = joint_at(walk, place), axes;
    const JointDef *settings = &joint_read(world, joint)->settings;
    if (!joint_free_axes(settings, &axes)) {
        char text[128];
        (void)snprintf(text, sizeof text,
                       "is a %s joint, which has no coordinates; it can act on the links from outside the list",
                       joint_type_names[settings->type]);
        return refuse_joint(walk, CN_WRONG_KIND, place, text);
    }
    if (strain_read(world, joint)->articulated)
        return refuse_joint(walk, CN_INVALID_ARGUMENT, place, "is in another articulation");

    Membership *member = &walk->members[place];
    *member = (Membership){.articulation = joint_at(walk, 0),
                           .next = place + 1 < walk->def->joint_count ? joint_at(walk, place + 1) : NONE,
                           .outward = NONE,
                           .first_coordinate = survey->coordinate_count};
    for (uint32_t axis = 0; axis < CN_AXIS_COUNT; ++axis)
        for (uint32_t row = 0; row < AXES; ++row)
            if ((axes >> axis & 1) && rig_axis_of_row(rig_read(world, joint), row) == axis)
                member->rows[member->coordinate_count++] = (uint8_t)row;
    survey->coordinate_count += member->coordinate_count;
    survey->joint_slots = uint_max(survey->joint_slots, joint + 1);
    return CN_OK;
}

// Of several repeats, it names the earliest.
static cn_status refuse_repeats(const Walk *walk) {
    uint64_t *words = walk->ends;
    uint32_t count = walk->def->joint_count, repeat = NONE;
    for (uint32_t place = 0; place < count; ++place)
        words[place] = (uint64_t)joint_at(walk, place) << 32 | place;
    sort_words(words, count);
    for (uint32_t i = 1; i < count; ++i)
        if (words[i] >> 32 == words[i - 1] >> 32)
            repeat = uint_min(repeat, (uint32_t)words[i]);
    return repeat == NONE ? CN_OK : refuse_joint(walk, CN_INVALID_ARGUMENT, repeat, "is in the list twice");
}

// The first of a body's ends, or where that would be.
static uint32_t find_ends(const Walk *walk, uint32_t body) {
    uint32_t low = 0, high = 2 * walk->def->joint_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (walk->ends[middle] >> 32 < body)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_end_of(const Walk *walk, uint32_t index, uint32_t body) {
    return index < 2 * walk->def->joint_count && walk->ends[index] >> 32 == body;
}

static cn_status choose_base(const Walk *walk, uint32_t *base) {
    World *world = walk->world;
    BodyId given = walk->def->base;
    if (is_end_of(walk, find_ends(walk, NONE), NONE)) {
        *base = NONE;
        return given.value ? REFUSE(world, CN_INVALID_ARGUMENT, "base", "must be the world, since a joint ends there")
                           : CN_OK;
    }
    if (given.value == 0) {
        *base = body_at(walk, 0);
        for (uint32_t end = 1; end < 2 * walk->def->joint_count; ++end)
            if (motion_read(world, body_at(walk, end))->kind < motion_read(world, *base)->kind)
                *base = body_at(walk, end);
        return CN_OK;
    }
    if (!CN(body_exists)(world, given))
        return REFUSE(world, CN_STALE_ID, "base", "names no body; it may have been removed");
    *base = id_index(given.value);
    return is_end_of(walk, find_ends(walk, *base), *base)
               ? CN_OK
               : REFUSE(world, CN_INVALID_ARGUMENT, "base", "is not an end of any of the joints");
}

// Queues the joints that hang from a body, which the one at `place` carries. That is NONE for the base.
static cn_status visit(Walk *walk, uint32_t body, uint32_t place) {
    uint32_t first = find_ends(walk, body);
    if (walk->visited[first])
        return refuse_joint(walk, CN_INVALID_ARGUMENT, place, "closes a loop; it will still act if it is left out");
    walk->visited[first] = true;
    for (uint32_t i = first; is_end_of(walk, i, body); ++i) {
        uint32_t end = (uint32_t)walk->ends[i];
        Membership *member = &walk->members[end / 2];
        if (member->link != 0)
            continue;
        member->link = end / 2 + 1;
        member->parent = place == NONE ? NONE : joint_at(walk, place);
        member->reversed = end % 2;
        if (walk->queued > 0)
            walk->members[walk->queue[walk->queued - 1]].outward = joint_at(walk, end / 2);
        walk->queue[walk->queued++] = end / 2;
    }
    return CN_OK;
}

cn_status survey_joints(World *world, const ArticulationDef *def, Survey *survey) {
    Walk walk = {.world = world, .def = def};
    TRY(world_reserve_scratch(world, SCRATCH_SORT, lay_out(&walk, NULL), 1));
    lay_out(&walk, world->scratch[SCRATCH_SORT].data);
    *survey = (Survey){.members = walk.members};
    for (uint32_t place = 0; place < def->joint_count; ++place)
        TRY(enlist(&walk, place, survey));
    TRY(refuse_repeats(&walk));

    for (uint32_t end = 0; end < 2 * def->joint_count; ++end) {
        walk.ends[end] = (uint64_t)body_at(&walk, end) << 32 | end;
        walk.visited[end] = false;
    }
    sort_words(walk.ends, 2 * (size_t)def->joint_count);
    TRY(choose_base(&walk, &survey->base));
    TRY(visit(&walk, survey->base, NONE));
    for (uint32_t i = 0; i < walk.queued; ++i) {
        uint32_t place = walk.queue[i];
        TRY(visit(&walk, body_at(&walk, 2 * place + !walk.members[place].reversed), place));
    }
    for (uint32_t place = 0; place < def->joint_count; ++place)
        if (walk.members[place].link == 0)
            return refuse_joint(&walk, CN_INVALID_ARGUMENT, place, "is not joined to the base by the others");
    survey->innermost = joint_at(&walk, walk.queue[0]);
    return CN_OK;
}
