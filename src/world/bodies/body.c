// Creating, describing and removing bodies.
#include "world/bodies/body.h"

#include "base/sort.h"
#include "world/bodies/mass.h"
#include "world/bodies/notes.h"
#include "world/checkpoints/assets.h"
#include "world/checkpoints/digest.h"
#include "world/colliders/collider.h"
#include "world/edits/call.h"
#include "world/islands/sleep.h"
#include "world/joints/joint.h"
#include "world/materials/material.h"
#include "world/pairs/proxy.h"
#include "world/systems/object.h"
#include "world/systems/prop.h"

bool CN(body_exists)(const World *world, BodyId id) {
    uint32_t index = id_index(id.value);
    return world && index < world->bodies.count && body_read(world, index)->generation != 0 &&
           body_id(world, index).value == id.value;
}

cn_status body_resolve(const World *world, BodyId id, uint32_t *index) {
    *index = id_index(id.value);
    return CN(body_exists)(world, id) ? CN_OK
                                      : REFUSE(world, CN_STALE_ID, "id", "names no body; it may have been removed");
}

cn_status CN(body_find)(const World *world, uint64_t key, BodyId *id) {
    ENTER(world);
    REQUIRE(world, id);
    uint32_t index = map_find(&world->bodies_by_key, key);
    if (index == NONE)
        return REFUSE(world, CN_STALE_ID, "key", "belongs to no body");
    *id = body_id(world, index);
    return CN_OK;
}

BodyDef body_describe(const World *world, uint32_t id) {
    const Body *body = body_read(world, id);
    const Motion *motion = motion_read(world, id);
    BodyDef def = body->settings;
    def.name = name_at(world, body->name);
    def.position = motion->position;
    def.rotation = pose_attitude(&motion->pose);
    def.linear_velocity = motion->velocity.linear;
    def.angular_velocity = motion->velocity.angular;
    def.sleeping = body_is_sleeping(world, id);
    return def;
}

cn_status CN(body_get_sized)(const World *world, BodyId id, BodyDef *def, size_t size) {
    ENTER(world);
    REQUIRE(world, def);
    uint32_t index;
    TRY(body_resolve(world, id, &index));
    BodyDef whole = body_describe(world, index);
    definition_export(&body_fields, &whole, def, size);
    return CN_OK;
}

cn_status body_check_kind(BodyDef *def, cn_error *error) {
    Velocity velocity = velocity_unlocked((Velocity){def->linear_velocity, def->angular_velocity}, body_locks(def));
    Velocity push = {def->lasting_force, def->lasting_torque};
    def->linear_velocity = velocity.linear;
    def->angular_velocity = velocity.angular;
    if (def->kind == CN_STATIC && !velocity_is_zero(velocity))
        return FAIL(error, CN_WRONG_KIND,
                    vec_equal(velocity.linear, vec_splat(0)) ? "angular_velocity" : "linear_velocity",
                    "is not zero, and a static body cannot move; make it kinematic");
    if (def->kind != CN_DYNAMIC && !velocity_is_zero(push))
        return FAIL(error, CN_WRONG_KIND, vec_equal(push.linear, vec_splat(0)) ? "lasting_torque" : "lasting_force",
                    "is not zero, and only a dynamic body can be pushed");
    if (def->sleeping && (def->kind == CN_STATIC || !def->enabled))
        return FAIL(error, CN_WRONG_KIND, "sleeping", "is true, and a static or disabled body cannot sleep");
    if (def->sleeping && def->kind == CN_KINEMATIC && !velocity_is_zero(velocity))
        return FAIL(error, CN_WRONG_KIND, "sleeping",
                    "is true, and a kinematic body cannot sleep while it has velocity");
    return CN_OK;
}

void body_store_settings(World *world, uint32_t id, const BodyDef *def) {
    BodyDef *settings = &body_write(world, id)->settings;
    world->state->ccd_body_count += (uint32_t)def->ccd - settings->ccd;
    *settings = *def;
    settings->name = NULL;
    settings->colliders = NULL;
    settings->collider_count = 0;
}

void body_derive(World *world, uint32_t id) {
    const BodyDef *settings = &body_read(world, id)->settings;
    const Note *note = note_find(world, id);
    Motion *motion = motion_write(world, id);
    bool dynamic = settings->kind == CN_DYNAMIC;
    motion->kind = (uint8_t)settings->kind;
    motion->enabled = settings->enabled;
    motion->heft.gravity_scale = dynamic ? settings->gravity_scale : 0;
    motion->size.ccd = settings->ccd;
    motion->drive = (Drive){0};
    if (dynamic)
        motion->drive = (Drive){note ? vec_add(settings->lasting_force, note->force) : settings->lasting_force,
                                note ? spin_add(settings->lasting_torque, note->torque) : settings->lasting_torque,
                                settings->linear_damping, settings->angular_damping};
    // Nothing would start a kinematic body again, so it sleeps only when it is quite still.
    motion->size.sleep_speed = !settings->can_sleep ? NEVER_SLEEPS : dynamic ? settings->sleep_speed : 0;
}

// A new body's collider, and where the caller had it.
typedef struct Piece {
    ColliderDef def;
    uint32_t index;
} Piece;

static bool piece_before(const void *a, const void *b) {
    return ((const Piece *)a)->def.key < ((const Piece *)b)->def.key;
}

cn_status body_import_collider(const BodyDef *def, uint32_t index, ColliderDef *collider, cn_error *error) {
    const char *given = (const char *)def->colliders + (size_t)index * def->colliders->size;
    cn_status status = collider_import(given, collider, error);
    if (status == CN_OK)
        status = collider_check_kind(&collider->shape, def->kind, error);
    if (status != CN_OK)
        error_nest(error, "colliders[%u]", index);
    return status;
}

// Leaves the colliders checked and in key order in SCRATCH_PIECES.
static cn_status import_pieces(World *world, const BodyDef *def) {
    uint32_t count = def->collider_count;
    if (count > 0 && !def->colliders)
        return FAIL(&world->error, CN_INVALID_ARGUMENT, "colliders", "is NULL, and collider_count is %u", count);
    TRY(world_reserve_colliders(world, (uint64_t)pool_size(&world->colliders) + count));
    TRY(world_reserve_scratch(world, SCRATCH_PIECES, 2 * (size_t)count, sizeof(Piece)));
    Piece *pieces = world->scratch[SCRATCH_PIECES].data;
    uint64_t greatest = 0;
    for (uint32_t i = 0; i < count; ++i) {
        pieces[i].index = i;
        TRY(body_import_collider(def, i, &pieces[i].def, &world->error));
        cn_status status = materials_check_collider(world, &pieces[i].def);
        if (status != CN_OK) {
            error_nest(&world->error, "colliders[%u]", i);
            return status;
        }
        if (pieces[i].def.key != CN_AUTOMATIC_KEY && pieces[i].def.key > greatest)
            greatest = pieces[i].def.key;
    }
    for (uint32_t i = 0; i < count; ++i)
        if (pieces[i].def.key == CN_AUTOMATIC_KEY)
            pieces[i].def.key = greatest = collider_key_after(greatest);
    sort_items(pieces, pieces + count, count, sizeof *pieces, piece_before);
    for (uint32_t i = 1; i < count; ++i) {
        if (pieces[i].def.key == pieces[i - 1].def.key) {
            error_write(&world->error, CN_DUPLICATE_KEY, "key", "is also that of colliders[%u]", pieces[i - 1].index);
            error_nest(&world->error, "colliders[%u]", pieces[i].index);
            return CN_DUPLICATE_KEY;
        }
    }
    return CN_OK;
}

uint32_t body_admit(World *world, BodyDef *def, const Name *name) {
    bool awake = def->enabled && def->kind != CN_STATIC && !def->sleeping;
    Motion *motion = shelf_add(&world->motions, awake);
    uint32_t id = motion->id;
    *motion = (Motion){.id = id, .position = def->position, .pose = pose_make(def->rotation, vec_splat(0))};
    world->bodies.count = world->motions.places.count;
    *body_write(world, id) = (Body){.generation = world_next_generation(world),
                                    .first_collider = NONE,
                                    .last_collider = NONE,
                                    .root_collider = NONE,
                                    .first_joint_end = NONE,
                                    .first_object = NONE,
                                    .first_prop_end = NONE,
                                    .name = assets_use_name(world, name),
                                    .note = NONE};
    if (def->key == CN_AUTOMATIC_KEY)
        def->key = world_take_automatic_key(world, &world->bodies_by_key);
    map_insert(&world->bodies_by_key, def->key, id);
    body_store_settings(world, id, def);
    note_moved(world, id)->flags = NOTE_NEW;
    world->schedule_is_current &= !awake;
    return id;
}

void body_complete(World *world, uint32_t id, const BodyDef *def, const Mass *mass, cn_wake wake) {
    body_derive(world, id);
    mass_apply(world, id, mass);
    motion_write(world, id)->velocity = (Velocity){def->linear_velocity, def->angular_velocity};
    proxies_place(world, id, wake);
    digest_body_settings(world, id);
}

cn_status edit_body_create(World *world, const Call *call) {
    BodyDef def;
    TRY(definition_import(&body_fields, call->body, &def, &world->error));
    TRY(body_check_kind(&def, &world->error));
    if (map_find(&world->bodies_by_key, def.key) != NONE)
        return FAIL(&world->error, CN_DUPLICATE_KEY, "key", "is %llu, which another body has",
                    (unsigned long long)def.key);
    TRY(import_pieces(world, &def));

    MassSum sum = {0};
    uint32_t asset_count = def.name[0] != '\0';
    for (uint32_t i = 0; i < def.collider_count; ++i) {
        const Piece *piece = (const Piece *)world->scratch[SCRATCH_PIECES].data + i;
        mass_add(&sum, &piece->def);
        asset_count += piece->def.shape.geometry != NULL;
    }
    Mass mass;
    Name *name;
    TRY(mass_settle(&sum, &def, &mass, &world->error));
    TRY(world_reserve_bodies(world, shelf_size(&world->motions) + 1));
    TRY(assets_reserve(world, asset_count));
    TRY(name_create(world, def.name, &name));

    uint32_t index = body_admit(world, &def, name);
    for (uint32_t i = 0; i < def.collider_count; ++i)
        collider_attach(world, index, &((const Piece *)world->scratch[SCRATCH_PIECES].data)[i].def);
    body_complete(world, index, &def, &mass, def.sleeping ? CN_LET_SLEEP : CN_WAKE);
    if (call->created)
        *call->created = body_id(world, index).value;
    return CN_OK;
}

cn_status edit_body_remove(World *world, const Call *call) {
    uint32_t index;
    TRY(body_resolve(world, (BodyId){call->id}, &index));

    if (call->wake == CN_WAKE)
        wake_around_body(world, index);
    objects_remove_from_body(world, index);
    props_remove_from_body(world, index, NONE);
    joints_remove_from_body(world, index, call->wake);
    Body *body = body_write(world, index);
    while (body->first_collider != NONE)
        collider_detach(world, body->first_collider);
    note_remove(world, index);
    assets_drop(world, body->name);
    map_remove(&world->bodies_by_key, body->settings.key);
    world->state->digest -= body->digest;
    world->state->ccd_body_count -= body->settings.ccd;
    body->generation = 0;
    world->schedule_is_current &= !body_is_awake(world, index);
    shelf_remove(&world->motions, index);
    return CN_OK;
}
