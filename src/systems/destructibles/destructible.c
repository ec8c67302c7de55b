// Destructibles as a kind of object: their commands and their public functions.
#include "systems/destructibles/destructible.h"

#include "world/bodies/body.h"
#include "world/drawing/pen.h"
#include "world/systems/command.h"

// An anchor is its box, and a bond a short line through its face.
static void draw(const World *world, uint32_t object, Pen *pen) {
    const DestructibleDef *def = object_def(world, object);
    const Motion *motion = motion_read(world, object_body(world, object));
    pen_set_kind(pen, CN_DRAWN_JOINT_LINK);
    pen_move(pen, motion->position, motion->pose.rotation);
    for (uint32_t i = 0; i < def->anchor_count; ++i)
        pen_box(pen, (Bounds){def->anchors[i].low, def->anchors[i].high});
    for (uint32_t i = 0; i < def->bond_count; ++i) {
        Vec half = vec_scale(def->bonds[i].normal, 0.25f * pen->def.mark_size);
        pen_line(pen, vec_sub(def->bonds[i].centre, half), vec_add(def->bonds[i].centre, half));
    }
}

static void prepare(const Muster *muster) {
    destructibles_slip(muster);
    destructibles_watch_touches(muster);
}

enum { DAMAGE, CUT };

static const Command commands[] = {
    [DAMAGE] = {"damage", &damage_fields, destructible_damage, true},
    [CUT] = {"cut", &cut_fields, destructible_cut, true},
};

const Kind destructible_kind = {
    .number = KIND_DESTRUCTIBLE,
    .name = "destructible",
    .plural = "destructibles",
    .settings = &destructible_fields,
    .state = {sizeof(Destructible), NULL, &destructible_memory_fields},
    .has_body = true,
    .commands = commands,
    .command_count = COUNT_OF(commands),
    .check = destructible_check,
    .create = destructible_build,
    .change = destructible_change,
    .remove = destructible_grip,
    .must_aim = destructibles_were_struck,
    .aim = destructibles_take_blows,
    .prepare = prepare,
    .prepares_last = true,
    .finish = destructibles_age,
    .draw = draw,
};

OBJECT_FUNCTIONS(destructible, destructibles, destructible_kind)

cn_status CN(body_get_destructible)(const World *world, BodyId body, CN(destructible_id) * id) {
    ENTER(world);
    REQUIRE(world, id);
    if (!CN(body_exists)(world, body))
        return REFUSE(world, CN_STALE_ID, "body", "names no body; it may have been removed");
    uint32_t object = object_in_body(world, KIND_DESTRUCTIBLE, id_index(body.value));
    if (object == NONE)
        return REFUSE(world, CN_STALE_ID, "body", "is not destructible");
    id->value = object_id(world, object);
    return CN_OK;
}

void CN(damage_defaults_sized)(Damage *damage, size_t size) { export_defaults_of(&damage_fields, damage, size); }
void CN(cut_defaults_sized)(Cut *cut, size_t size) { export_defaults_of(&cut_fields, cut, size); }

cn_status CN(destructible_damage)(World *world, CN(destructible_id) id, const Damage *damage) {
    return object_command(world, &destructible_kind, id.value, DAMAGE, damage);
}

cn_status CN(destructible_cut)(World *world, CN(destructible_id) id, const Cut *cut) {
    return object_command(world, &destructible_kind, id.value, CUT, cut);
}
