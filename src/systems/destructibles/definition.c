// Every field of a destructible and of its commands; and the checks that span a definition's.
#include "geometry/fracture/sites.h"
#include "systems/destructibles/destructible.h"

enum { MAX_ANCHORS = 1024, MAX_BONDS = 1 << 20 };

#define FARTHEST (4 * MAX_SHAPE_SIZE)

static const Field anchor_rows[] = {
    {NUMBERS(Anchor, low, 1, DIMENSION, FARTHEST), .flags = FIELD_REQUIRED},
    {NUMBERS(Anchor, high, 2, DIMENSION, FARTHEST), .flags = FIELD_REQUIRED},
};
static const FieldTable anchor_fields = FIELD_TABLE("anchor", anchor_rows, Anchor);

static const Field bond_rows[] = {
    {FIELD(Bond, a, 1, FIELD_UINT64, 1), .flags = FIELD_REQUIRED},
    {FIELD(Bond, b, 2, FIELD_UINT64, 1), .flags = FIELD_REQUIRED},
    {NUMBER(Bond, area, 3, 1, 1e-20, 1e20), .flags = FIELD_REQUIRED},
    {NUMBERS(Bond, centre, 4, DIMENSION, 4 * FARTHEST)},
    {NUMBERS(Bond, normal, 5, DIMENSION, 2)},
};
static const FieldTable bond_fields = FIELD_TABLE("bond", bond_rows, Bond);

static const Field destructible_rows[] = {
    OBJECT_FIELDS(DestructibleDef),
    {REFERENCE(DestructibleDef, body, 4, "body"), .flags = FIELD_FIXED | FIELD_REQUIRED},
    {NUMBER(DestructibleDef, strength, 5, 1000, 0, MAX_PUSH), .flags = FIELD_UNBOUNDED},
    {NUMBER(DestructibleDef, least_speed, 6, 3, 0, MAX_SPEED)},
    {WHOLE(DestructibleDef, cell_count, 7, 0, 0, MAX_SITES)},
    {WHOLE(DestructibleDef, seed, 8, 0, 0, UINT32_MAX)},
    {NUMBER(DestructibleDef, least_size, 9, 0.05, 0, MAX_SHAPE_SIZE)},
    {WHOLE(DestructibleDef, shard_count, 10, 0, 0, MAX_SITES)},
    {WHOLE(DestructibleDef, max_depth, 11, 1, 0, 16)},
    {WHOLE(DestructibleDef, max_pieces, 12, 512, 1, CN_MAX_PIECES)},
    [DESTRUCTIBLE_ANCHORS] = {LIST(DestructibleDef, anchors, 13, anchor_fields, 0, MAX_ANCHORS)},
    [DESTRUCTIBLE_BONDS] = {LIST(DestructibleDef, bonds, 14, bond_fields, 0, MAX_BONDS)},
};
const FieldTable destructible_fields = FIELD_TABLE("destructible", destructible_rows, DestructibleDef);

static const Field memory_rows[] = {{NUMBER(Destructible, slip_time, 1, 0, 0, 1)}};
const FieldTable destructible_memory_fields = FIELD_TABLE("destructible", memory_rows, Destructible);

static const Field damage_rows[] = {
    {POSITION_FIELD(Damage, point, 1)},
    {NUMBERS(Damage, impulse, 2, DIMENSION, MAX_PUSH)},
    {NUMBER(Damage, radius, 3, 0, 0, MAX_SHAPE_SIZE)},
    {NUMBER(Damage, speed, 4, 0, 0, 1e6)},
};
const FieldTable damage_fields = FIELD_TABLE("damage", damage_rows, Damage);

static const Field cut_rows[] = {
    {POSITION_FIELD(Cut, point, 1)},
    {NUMBERS(Cut, normal, 2, DIMENSION, 1e6), .flags = FIELD_DIRECTION, .initial = {0, 1}},
    {NUMBER(Cut, radius, 3, __builtin_inf(), 0, MAX_SHAPE_SIZE), .flags = FIELD_UNBOUNDED},
};
const FieldTable cut_fields = FIELD_TABLE("cut", cut_rows, Cut);

static cn_status refuse_item(cn_error *error, const char *list, uint32_t index, const char *field, const char *text) {
    error_write(error, CN_INVALID_ARGUMENT, field, "%s", text);
    error_nest(error, "%s[%u]", list, index);
    return CN_INVALID_ARGUMENT;
}

cn_status destructible_check(World *world, uint32_t object, const void *given) {
    const DestructibleDef *def = given;
    if (def->cell_count > 1 && object != NONE)
        return REFUSE(world, CN_INVALID_ARGUMENT, "cell_count", "is only for creation");
    if (def->cell_count > 1 && def->bond_count > 0)
        return REFUSE(world, CN_INVALID_ARGUMENT, "bonds", "cannot be given with a cell_count, which makes new pieces");
    for (uint32_t i = 0; i < def->anchor_count; ++i)
        if (vec_least(vec_sub(def->anchors[i].high, def->anchors[i].low)) < 0)
            return refuse_item(&world->error, "anchors", i, "high", "is below low on some axis");
    for (uint32_t i = 0; i < def->bond_count; ++i)
        if (def->bonds[i].a == def->bonds[i].b)
            return refuse_item(&world->error, "bonds", i, "b", "is the same piece as a");
    return CN_OK;
}
