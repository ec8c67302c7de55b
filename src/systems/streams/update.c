// An update: works out what is to be resident, holds that to the budgets, and only then builds and drops sections.
#include "base/sort.h"
#include "systems/streams/reach.h"
#include "world/bodies/body.h"
#include "world/colliders/collider.h"
#include "world/colliders/group.h"
#include "world/edits/call.h"

// How much a section is wanted. Those of the first go, and those of the second may.
typedef enum Claim { CLAIM_NONE, CLAIM_NEARBY, CLAIM_FIRM } Claim;

// A section that is resident, or given, or both.
typedef struct Entry {
    Section section;
    uint32_t given; // Its place in the update's list, or NONE.
    uint32_t collider_count;
    Claim claim;
    bool is_resident, is_built;
} Entry;

typedef struct Plan {
    World *world;
    uint32_t stream;
    const StreamDef *def;
    const Update *update;
    Pieces colliders;
    Entry *entries; // In order.
    uint32_t count;
    bool serves_sleepers;
    Block needed, nearby; // Of the last reach that lacked nothing. Neighbours often claim no more.
    CN(stream_state) totals;
} Plan;

static cn_status check_section(const Plan *plan, const SectionDef *section) {
    cn_error *error = &plan->world->error;
    for (int axis = 0; axis < DIMENSION; ++axis)
        if (vec_axis(plan->def->section_size, axis) == 0 && section->index[axis] != 0)
            return FAIL(error, CN_INVALID_ARGUMENT, "index", "is %s; must be zero on an axis that is not divided",
                        index_text(section->index).text);
    if ((uint64_t)section->first_collider + section->collider_count > plan->colliders.count)
        return FAIL(error, CN_INVALID_ARGUMENT, "collider_count", "is %u from %u on, and the update has %u",
                    section->collider_count, section->first_collider, plan->colliders.count);
    Pos corner = section_corner(plan->def, section->index);
    return body_check_value(BODY_POSITION, "corner", &corner, error);
}

// A grid's empty cells count, since they may be filled.
static Bounds room_taken(const ColliderDef *def) {
    Shape shape = shape_resolve(&def->shape);
    Transform pose = {def->offset, rot_from_attitude(def->rotation)};
    CN(grid_info) grid;
    if (shape.type != SHAPE_GRID || CN(grid_get_info)(def->shape.geometry, &grid, NULL) != CN_OK)
        return shape_bounds(&shape, pose);
    float counts[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        counts[axis] = (float)grid.count[axis];
    Vec far = vec_mul(vec_from_axes(counts), vec_mul(grid.cell_size, shape.scale));
    return bounds_transform((Bounds){vec_min(far, vec_splat(0)), vec_max(far, vec_splat(0))}, pose);
}

// What stuck out farther could be missing from under a body that has all the sections it needs.
static cn_status check_collider(const Plan *plan, uint32_t index) {
    World *world = plan->world;
    ColliderDef def;
    TRY(piece_import(plan->colliders.list, index, &def, &world->error));
    Bounds bounds = room_taken(&def);
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float size = vec_axis(plan->def->section_size, axis);
        float excess = float_max(-vec_axis(bounds.low, axis), vec_axis(bounds.high, axis) - size);
        if (size > 0 && excess > plan->def->overhang + world->state->settings.slop + 1e-6f * size) {
            error_write(&world->error, CN_INVALID_ARGUMENT, "shape",
                        "sticks %g m out of its section along %c; the stream's overhang is %g", excess, 'x' + axis,
                        plan->def->overhang);
            error_nest(&world->error, "colliders[%u]", index);
            return CN_INVALID_ARGUMENT;
        }
    }
    return CN_OK;
}

static cn_status blame_section(World *world, uint32_t given, cn_status status) {
    if (status != CN_OK)
        error_nest(&world->error, "sections[%u]", given);
    return status;
}

// The resident come first, so that after a stable sort each is just before what is given for it.
static cn_status list_entries(Plan *plan) {
    World *world = plan->world;
    size_t most = (size_t)object_item_count(world, plan->stream) + plan->update->section_count;
    if (!buffer_reserve(&world->memory, stream_scratch(world), 2 * most + 1, sizeof(Entry)))
        return FAIL_MEMORY(&world->error);
    plan->entries = stream_scratch(world)->data;
    FOR_EACH_ITEM(number, row, world, plan->stream) {
        const Section *section = item_read(world, plan->stream, row);
        uint32_t body = section_body(world, plan->def, section->index);
        if (body != NONE)
            plan->entries[plan->count++] =
                (Entry){*section, NONE, body_read(world, body)->collider_count, CLAIM_NONE, .is_resident = true};
    }
    for (uint32_t i = 0; i < plan->update->section_count; ++i) {
        const SectionDef *given = &plan->update->sections[i];
        TRY(blame_section(world, i, check_section(plan, given)));
        Entry *entry = &plan->entries[plan->count++];
        *entry = (Entry){{.revision = given->revision}, i, given->collider_count, CLAIM_FIRM, .is_built = true};
        memcpy(entry->section.index, given->index, sizeof given->index);
    }
    sort_items(plan->entries, plan->entries + plan->count, plan->count, sizeof(Entry), index_before);
    return CN_OK;
}

static cn_status merge_entries(Plan *plan) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < plan->count; ++i) {
        Entry entry = plan->entries[i];
        if (kept > 0 && !index_before(&plan->entries[kept - 1], &entry)) {
            const Entry *old = &plan->entries[--kept];
            if (old->given != NONE)
                return blame_section(
                    plan->world, entry.given,
                    FAIL(&plan->world->error, CN_DUPLICATE_KEY, "index", "is also that of sections[%u]", old->given));
            entry.is_resident = true;
            entry.is_built &= entry.section.revision != old->section.revision;
            entry.collider_count = entry.is_built ? entry.collider_count : old->collider_count;
        }
        plan->entries[kept++] = entry;
    }
    plan->count = kept;
    return CN_OK;
}

// The first entry from a place on that is in a block, or the count. It leaps over the rest of each row.
static uint32_t next_within(const Plan *plan, const Block *block, uint32_t place) {
    while (place < plan->count && !block_holds(block, plan->entries[place].section.index)) {
        int32_t index[DIMENSION];
        memcpy(index, plan->entries[place].section.index, sizeof index);
        if (!block_catch_up(block, index))
            return plan->count;
        place += index_search(plan->entries + place, plan->count - place, sizeof(Entry), index);
    }
    return place;
}

static cn_status stake_claims(void *context, const Reach *reach) {
    Plan *plan = context;
    Block needed = block_around(plan->def, reach->centre, reach->distance);
    Block nearby = block_around(plan->def, reach->centre, reach->distance + plan->def->keep_distance);
    if (block_covers(&plan->needed, &needed) && block_covers(&plan->nearby, &nearby))
        return CN_OK;
    uint32_t found = 0;
    for (uint32_t place = 0; (place = next_within(plan, &nearby, place)) < plan->count; ++place) {
        Entry *entry = &plan->entries[place];
        bool is_needed = block_holds(&needed, entry->section.index);
        found += is_needed;
        if (is_needed)
            entry->claim = CLAIM_FIRM;
        else if (entry->claim == CLAIM_NONE)
            entry->claim = CLAIM_NEARBY;
    }
    if (found == block_size(&needed))
        plan->needed = needed, plan->nearby = nearby;
    else if (reach->body != NONE && !body_is_awake(plan->world, reach->body))
        plan->serves_sleepers = false;
    return CN_OK;
}

static cn_status check_budget(World *world, const char *name, uint32_t budget, uint64_t total) {
    if (total <= budget)
        return CN_OK;
    return FAIL(&world->error, CN_CAPACITY_EXCEEDED, name, "is %u, and %llu are needed", budget,
                (unsigned long long)total);
}

// What is only nearby stays for as long as there is room.
static cn_status fit_budgets(Plan *plan) {
    const StreamDef *def = plan->def;
    CN(stream_state) *totals = &plan->totals;
    Entry *const end = plan->entries + plan->count;
    uint64_t colliders = 0;
    for (const Entry *entry = plan->entries; entry < end; ++entry) {
        totals->section_count += entry->claim == CLAIM_FIRM;
        totals->built_count += entry->is_built;
        colliders += entry->claim == CLAIM_FIRM ? entry->collider_count : 0;
    }
    TRY(check_budget(plan->world, "max_sections", def->max_sections, totals->section_count));
    TRY(check_budget(plan->world, "max_rebuilds", def->max_rebuilds, totals->built_count));
    TRY(check_budget(plan->world, "max_colliders", def->max_colliders, colliders));
    for (Entry *entry = plan->entries; entry < end; ++entry) {
        if (entry->claim == CLAIM_NEARBY && totals->section_count < def->max_sections &&
            colliders + entry->collider_count <= def->max_colliders) {
            entry->claim = CLAIM_FIRM;
            ++totals->section_count;
            colliders += entry->collider_count;
        }
    }
    totals->collider_count = (uint32_t)colliders;
    totals->dropped_count = plan->count - totals->section_count;
    return CN_OK;
}

// A revision says all that a section has, so what has been added to it goes, such as a destructible's shards.
static cn_status remove_additions(World *world, uint32_t body) {
    for (uint32_t last; (last = body_read(world, body)->last_collider) != NONE &&
                        collider_read(world, last)->settings.key > CN_LAST_PIECE;)
        TRY(edit_collider_remove(world, &(Call){.id = collider_id(world, last).value, .wake = CN_WAKE}));
    return CN_OK;
}

// Ground that comes into the world has been there all along, and wakes nothing.
static cn_status build(const Plan *plan, const Entry *entry) {
    World *world = plan->world;
    if (!entry->is_resident) {
        BodyDef body = CN(body_defaults)();
        body.kind = CN_STATIC;
        body.key = section_key(plan->def, entry->section.index);
        body.user_value = plan->def->user_value;
        body.name = plan->def->name;
        body.position = section_corner(plan->def, entry->section.index);
        TRY(edit_body_create(world, &(Call){.body = &body}));
    }
    const SectionDef *given = &plan->update->sections[entry->given];
    uint32_t body = section_body(world, plan->def, entry->section.index);
    TRY(remove_additions(world, body));
    return group_replace(world, body, 0, (Pieces){plan->colliders.list, given->first_collider, given->collider_count},
                         entry->is_resident ? CN_WAKE : CN_LET_SLEEP);
}

// Sections go before others come, so that the world's declared capacities need hold only the result. A sleeper
// that the stream does not serve is left to wait for its ground to come back.
static cn_status carry_out(const Plan *plan) {
    World *world = plan->world;
    const Entry *entry, *const end = plan->entries + plan->count;
    for (entry = plan->entries; entry < end; ++entry)
        if (entry->claim != CLAIM_FIRM)
            section_remove(world, plan->def, entry->section.index, CN_LET_SLEEP);
    for (entry = plan->entries; entry < end; ++entry)
        if (entry->is_built)
            TRY(build(plan, entry));
    TRY(object_count_items(world, plan->stream, plan->totals.section_count));
    entry = plan->entries;
    FOR_EACH_ITEM(number, row, world, plan->stream) {
        while (entry->claim != CLAIM_FIRM)
            ++entry;
        const Section *old = item_read(world, plan->stream, row);
        if (index_compare(old->index, entry->section.index) != 0 || old->revision != entry->section.revision)
            *(Section *)item_write(world, plan->stream, row) = entry->section;
        ++entry;
    }
    *(Stream *)object_write(world, plan->stream) = (Stream){plan->totals, plan->serves_sleepers};
    return CN_OK;
}

void section_remove(World *world, const StreamDef *def, const int32_t *index, cn_wake wake) {
    uint32_t body = section_body(world, def, index);
    if (body != NONE)
        (void)edit_body_remove(world, &(Call){.id = body_id(world, body).value, .wake = wake});
}

cn_status stream_supply(World *world, uint32_t stream, const void *arguments, const ColliderDef *colliders,
                        uint32_t collider_count) {
    Plan plan = {world,
                 stream,
                 object_def(world, stream),
                 arguments,
                 {colliders, 0, collider_count},
                 .serves_sleepers = true,
                 .needed = NO_BLOCK,
                 .nearby = NO_BLOCK};
    for (uint32_t i = 0; i < collider_count; ++i)
        TRY(check_collider(&plan, i));
    TRY(list_entries(&plan));
    TRY(merge_entries(&plan));
    TRY(survey_reaches(&(Survey){world, stream, stream_step_time(world, plan.def), false, stake_claims, &plan}));
    TRY(fit_budgets(&plan));
    return carry_out(&plan);
}
