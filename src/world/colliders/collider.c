// Attaching, changing and removing a body's pieces.
#include "world/colliders/collider.h"

#include "world/bodies/body.h"
#include "world/bodies/mass.h"
#include "world/bodies/notes.h"
#include "world/checkpoints/digest.h"
#include "world/colliders/lift.h"
#include "world/colliders/order.h"
#include "world/edits/call.h"
#include "world/islands/sleep.h"
#include "world/materials/material.h"
#include "world/pairs/pair.h"
#include "world/pairs/proxy.h"
#include "world/systems/prop.h"

#define THIN_RADIUS 0.01f

bool CN(collider_exists)(const World *world, ColliderId id) {
    uint32_t index = id_index(id.value);
    return world && index < world->colliders.count && collider_read(world, index)->generation != 0 &&
           collider_id(world, index).value == id.value;
}

cn_status collider_resolve(const World *world, ColliderId id, uint32_t *index) {
    *index = id_index(id.value);
    if (!CN(collider_exists)(world, id))
        return REFUSE(world, CN_STALE_ID, "id", "names no collider; it may have been removed");
    return CN_OK;
}

static cn_status resolve_owner(const World *world, BodyId id, uint32_t *index) {
    *index = id_index(id.value);
    if (!CN(body_exists)(world, id))
        return REFUSE(world, CN_STALE_ID, "body", "names no body; it may have been removed");
    return CN_OK;
}

cn_status collider_import(const void *given, ColliderDef *def, cn_error *error) {
    TRY(definition_import(&collider_fields, given, def, error));
    cn_status status = shape_check(&def->shape, error);
    if (status != CN_OK)
        error_nest(error, "shape");
    return status;
}

cn_status collider_check_kind(const ShapeDef *shape, cn_body_kind kind, cn_error *error) {
    if (kind == CN_DYNAMIC && (int)shape->type == DEF_PLANE)
        return FAIL(error, CN_WRONG_KIND, "shape", "is a plane, which has no end, so a dynamic body cannot have one");
    return CN_OK;
}

ColliderDef collider_describe(const World *world, uint32_t id) {
    const Collider *collider = collider_read(world, id);
    ColliderDef def = collider->settings;
    def.shape.geometry = (const Geometry *)asset_at(world, collider->geometry);
    return def;
}

static void list_as_stayer(World *world, uint32_t id, bool stays) {
    uint32_t row = collider_read(world, id)->stay_row;
    if (stays && row == NONE) {
        collider_write(world, id)->stay_row = world->stayers.count;
        *(uint32_t *)table_push(&world->stayers) = id;
    } else if (!stays && row != NONE) {
        uint32_t last = *(const uint32_t *)table_read(&world->stayers, --world->stayers.count);
        *(uint32_t *)table_write(&world->stayers, row) = last;
        collider_write(world, last)->stay_row = row;
        collider_write(world, id)->stay_row = NONE;
    }
}

static bool has_one_way(const ColliderDef *def) {
    return def->one_way || (def->shape.geometry && def->shape.geometry->has_one_way);
}

static bool is_plain(const ColliderDef *def) {
    bool names_materials = def->material.value != 0 || (def->shape.geometry && def->shape.geometry->material_count > 0);
    return !names_materials && !has_one_way(def) && !def->stay_events && def->rolling_resistance == 0 &&
           vec_equal(def->surface_velocity, vec_splat(0));
}

static void note_if_piece(World *world, uint32_t id) {
    Collider *collider = collider_write(world, id);
    collider->is_piece =
        body_read(world, proxy_read(world, id)->body)->collider_count > 1 || shape_has_children(&collider->shape);
}

static void store_settings(World *world, uint32_t id, const ColliderDef *def) {
    Collider *collider = collider_write(world, id);
    Proxy *proxy = proxy_write(world, id);
    uint32_t old_geometry = collider->geometry;
    collider->geometry = assets_use_geometry(world, def->shape.geometry);
    collider->shape = shape_resolve(&def->shape);
    // What has no thickness is treated as if it had a little.
    float inner_radius = shape_solid(&collider->shape).inner_radius;
    collider->inner_radius = inner_radius > 0 ? inner_radius : THIN_RADIUS;
    collider->shape.geometry = NULL;
    collider->rotation = rot_from_attitude(def->rotation);
    collider->is_plain = is_plain(def);
    collider->has_one_way = has_one_way(def);
    note_if_piece(world, id);
    collider->settings = *def;
    collider->settings.shape.geometry = NULL;
    proxy->layer = def->layer;
    proxy->mask = def->mask;
    proxy->sensor = def->sensor;
    list_as_stayer(world, id, def->stay_events);
    assets_drop(world, old_geometry);
    digest_collider(world, id);
}

// Either end may be NONE, for the start or the end of the list.
static void join(World *world, uint32_t body, uint32_t first, uint32_t second) {
    *(first == NONE ? &body_write(world, body)->first_collider : &collider_write(world, first)->next) = second;
    if (second == NONE)
        body_write(world, body)->last_collider = first;
}

uint32_t collider_attach(World *world, uint32_t body, const ColliderDef *def) {
    uint32_t before = collider_before(world, body, def->key), after = collider_after(world, body, before);
    uint32_t id = pool_take(&world->colliders);
    world->proxies.count = world->colliders.count;
    *collider_write(world, id) = (Collider){
        .generation = world_next_generation(world), .geometry = NONE, .stay_row = NONE, .body = body_id(world, body)};
    *proxy_write(world, id) =
        (Proxy){.body = body, .first_end = NONE, .first_touch = NONE, .search = NONE, .tree = NO_TREE};
    if (++body_write(world, body)->collider_count == 2)
        note_if_piece(world, body_read(world, body)->first_collider);
    store_settings(world, id, def);
    join(world, body, before, id);
    join(world, body, id, after);
    order_insert(world, body, id);
    return id;
}

void collider_detach(World *world, uint32_t id) {
    uint32_t body = proxy_read(world, id)->body;
    Collider *collider = collider_write(world, id);
    proxy_withdraw(world, id);
    props_remove_from_body(world, body, id);
    list_as_stayer(world, id, false);
    join(world, body, collider_before(world, body, collider->settings.key), collider->next);
    order_remove(world, body, id);
    if (--body_write(world, body)->collider_count == 1)
        note_if_piece(world, body_read(world, body)->first_collider);
    assets_drop(world, collider->geometry);
    world->state->digest -= collider->digest;
    collider->generation = 0;
    pool_return(&world->colliders, id);
}

// Such a body gets the bounds that it would have been created with, so that the order of its pieces leaves no trace.
static bool is_still_being_built(const World *world, uint32_t body, cn_wake wake) {
    return note_has(world, body, NOTE_NEW) && !note_has(world, body, NOTE_TARGET) &&
           motion_read(world, body)->kind != CN_STATIC && (wake == CN_WAKE || !body_is_awake(world, body));
}

// Ends an edit of one piece, which is NONE if it has gone. Only that piece's neighbours are disturbed.
static void reshape_body(World *world, uint32_t body, uint32_t piece, const Mass *mass, cn_wake wake) {
    if (wake == CN_WAKE)
        wake_body(world, body);
    mass_apply(world, body, mass);
    if (piece != NONE)
        proxy_place(world, piece, wake);
    if (is_still_being_built(world, body, wake))
        proxies_place(world, body, CN_LET_SLEEP);
    else
        body_placed(world, body, wake);
    digest_body_motion(world, body);
}

cn_status edit_collider_create(World *world, const Call *call) {
    uint32_t body;
    ColliderDef def;
    TRY(resolve_owner(world, (BodyId){call->id}, &body));
    TRY(collider_import(call->collider, &def, &world->error));
    TRY(materials_check_collider(world, &def));
    const Body *row = body_read(world, body);
    TRY(collider_check_kind(&def.shape, row->settings.kind, &world->error));
    if (def.key == CN_AUTOMATIC_KEY)
        def.key =
            collider_key_after(row->last_collider == NONE ? 0 : collider_read(world, row->last_collider)->settings.key);
    uint32_t after = collider_after(world, body, collider_before(world, body, def.key));
    if (after != NONE && collider_read(world, after)->settings.key == def.key)
        return REFUSE(world, CN_DUPLICATE_KEY, "key", "is also that of another of the body's colliders");
    Mass mass;
    TRY(mass_of_body(world, body, &row->settings, NONE, &def, &mass));
    TRY(world_reserve_colliders(world, pool_size(&world->colliders) + 1));
    TRY(assets_reserve(world, def.shape.geometry != NULL));

    uint32_t index = collider_attach(world, body, &def);
    reshape_body(world, body, index, &mass, call->wake);
    if (call->created)
        *call->created = collider_id(world, index).value;
    return CN_OK;
}

// Whether the collider is a height field or a grid that stays where it is and changes only in a region, and if so where
// in the world.
static bool differs_in_a_region(const World *world, uint32_t id, const Shape *shape, FieldSet changed, Bounds *region) {
    const Collider *collider = collider_read(world, id);
    Shape old = collider_shape(world, collider);
    if (proxy_read(world, id)->tree >= SENSOR_TREE ||
        (changed & (BIT(COLLIDER_OFFSET) | BIT(COLLIDER_ROTATION) | BIT(COLLIDER_SENSOR))) || old.type != shape->type ||
        !vec_equal(old.scale, shape->scale))
        return false;
    bool are_akin = old.type == SHAPE_GRID
                        ? grids_differ_within(&old, shape, region)
                        : old.type == SHAPE_HEIGHT_FIELD && height_fields_differ_within(&old, shape, region);
    if (!are_akin || !bounds_overlap(*region, *region))
        return false;
    const Motion *motion = motion_read(world, proxy_read(world, id)->body);
    *region = bounds_in_world(bounds_transform(*region, collider_pose_in_world(collider, motion)), motion->position);
    return true;
}

static void disturb_region(World *world, uint32_t id, Bounds region, cn_wake wake) {
    FOR_EACH_END(end, world, id) {
        if (bounds_overlap(region, proxy_read(world, pair_read(world, end / 2)->collider_b)->fat))
            pair_write(world, end / 2)->reuse.tolerance = 0;
    }
    if (wake == CN_WAKE)
        wake_within(world, id, region);
    proxy_place(world, id, CN_LET_SLEEP);
}

static void replace_whole(World *world, uint32_t id, const ColliderDef *def, FieldSet changed, const Mass *mass,
                          cn_wake wake) {
    if (wake == CN_WAKE)
        wake_around_collider(world, id);
    // Its pairs stay where they can, so that what goes on touching it raises no event.
    Shape shape = shape_resolve(&def->shape);
    if ((changed & BIT(COLLIDER_SENSOR)) ||
        shape_has_parts(&shape) != shape_has_parts(&collider_read(world, id)->shape))
        proxy_withdraw(world, id);
    pairs_expire(world, id);
    store_settings(world, id, def);
    if (changed & (BIT(COLLIDER_LAYER) | BIT(COLLIDER_MASK)))
        proxy_refilter(world, id);
    reshape_body(world, proxy_read(world, id)->body, id, mass, wake);
}

cn_status edit_collider_set(World *world, const Call *call) {
    uint32_t index;
    ColliderDef def;
    TRY(collider_resolve(world, (ColliderId){call->id}, &index));
    TRY(collider_import(call->collider, &def, &world->error));
    TRY(materials_check_collider(world, &def));
    ColliderDef old = collider_describe(world, index);
    if (def.key == CN_AUTOMATIC_KEY)
        def.key = old.key;
    FieldSet changed = fields_compare(&collider_fields, &def, &old);
    bool reshaped = shape_hash(&def.shape, 0) != shape_hash(&old.shape, 0);
    TRY(fields_check_fixed(&collider_fields, changed, &world->error));
    if (!reshaped && !(changed & ~BIT(COLLIDER_USER_VALUE))) {
        collider_write(world, index)->settings.user_value = def.user_value;
        return CN_OK;
    }
    uint32_t body = proxy_read(world, index)->body;
    const BodyDef *settings = &body_read(world, body)->settings;
    Mass mass;
    TRY(collider_check_kind(&def.shape, settings->kind, &world->error));
    TRY(mass_of_body(world, body, settings, index, &def, &mass));
    TRY(assets_reserve(world, def.shape.geometry != NULL));
    Shape shape = shape_resolve(&def.shape);
    Bounds region;
    uint32_t lift_count = 0;
    bool is_local = reshaped && differs_in_a_region(world, index, &shape, changed, &region);
    if (is_local && shape.type == SHAPE_HEIGHT_FIELD)
        TRY(lifts_plan(world, index, &shape, region, &lift_count));

    if (is_local && settings->kind == CN_STATIC && !(changed & ~BIT(COLLIDER_USER_VALUE))) {
        store_settings(world, index, &def);
        disturb_region(world, index, region, call->wake);
    } else {
        replace_whole(world, index, &def, changed, &mass, call->wake);
    }
    lifts_apply(world, lift_count, call->wake);
    return CN_OK;
}

cn_status edit_collider_remove(World *world, const Call *call) {
    uint32_t index;
    TRY(collider_resolve(world, (ColliderId){call->id}, &index));
    uint32_t body = proxy_read(world, index)->body;
    Mass mass;
    TRY(mass_of_body(world, body, &body_read(world, body)->settings, index, NULL, &mass));

    if (call->wake == CN_WAKE)
        wake_around_collider(world, index);
    collider_detach(world, index);
    reshape_body(world, body, NONE, &mass, call->wake);
    return CN_OK;
}

cn_status CN(collider_get_sized)(const World *world, ColliderId id, ColliderDef *def, size_t size) {
    ENTER(world);
    REQUIRE(world, def);
    uint32_t index;
    TRY(collider_resolve(world, id, &index));
    ColliderDef whole = collider_describe(world, index);
    definition_export(&collider_fields, &whole, def, size);
    return CN_OK;
}

cn_status CN(collider_get_body)(const World *world, ColliderId id, BodyId *body) {
    ENTER(world);
    REQUIRE(world, body);
    uint32_t index;
    TRY(collider_resolve(world, id, &index));
    *body = body_id(world, proxy_read(world, index)->body);
    return CN_OK;
}

cn_status CN(body_get_colliders)(const World *world, BodyId owner, ColliderId *ids, uint32_t capacity,
                                 uint32_t *count) {
    ENTER(world);
    REQUIRE(world, count);
    if (capacity > 0)
        REQUIRE(world, ids);
    uint32_t body, filled = 0;
    TRY(resolve_owner(world, owner, &body));
    FOR_EACH_COLLIDER(collider, world, body) {
        if (filled == capacity)
            break;
        ids[filled++] = collider_id(world, collider);
    }
    *count = body_read(world, body)->collider_count;
    return CN_OK;
}
