// Bodies made from parts of another, and what that one is left with.
#include "world/bodies/offshoot.h"

#include "base/hash.h"
#include "world/colliders/collider.h"
#include "world/edits/call.h"

#include <stdio.h>

enum { LONGEST_STEM = 200 };

static bool states_anything(const BodyDef *def) { return def->mass != CN_UNSET || def->has_centre || def->has_inertia; }

static MassSum sum_colliders(const World *world, uint32_t body) {
    MassSum sum = {0};
    FOR_EACH_COLLIDER(collider, world, body) {
        ColliderDef piece = collider_describe(world, collider);
        mass_add(&sum, &piece);
    }
    return sum;
}

Parent parent_of(const World *world, uint32_t body) {
    const Motion *motion = motion_read(world, body);
    Parent parent = {.body = body,
                     .def = body_describe(world, body),
                     .rotation = motion->pose.rotation,
                     .centre = motion->size.centre};
    if (states_anything(&parent.def))
        parent.sum = sum_colliders(world, body);
    return parent;
}

// What shapes a stated mass: the colliders' densities, or their volumes if the parent's had none.
static const Lump *spread(const Parent *parent, const MassSum *sum) {
    return parent->sum.real.mass > 0 ? &sum->real : &sum->uniform;
}

// Zero where there is nothing to go by.
static float ratio(float part, float whole) { return whole > 0 && float_is_finite(whole) ? part / whole : 0; }

static float share_of(const Parent *parent, const MassSum *sum) {
    return ratio(spread(parent, sum)->mass, spread(parent, &parent->sum)->mass);
}

static float possible_mass(float mass) { return float_clamp(mass, 2 * (float)MIN_MASS, 0.5f * (float)MAX_MASS); }

static uint64_t free_key(const World *world, const Parent *parent, uint32_t index) {
    uint64_t hash = hash_word(hash_word(hash_finish(parent->def.key), world->state->tick), index);
    while (map_find(&world->bodies_by_key, hash_finish(hash) >> 1) != NONE)
        hash = hash_word(hash, 1) + 1;
    return hash_finish(hash) >> 1;
}

typedef struct OffshootName {
    char text[LONGEST_STEM + sizeof "#12345678"];
} OffshootName;

static const char *name_after(OffshootName *name, const char *parent, uint64_t key) {
    size_t stem = strcspn(parent, "#");
    if (!parent[0] || stem > LONGEST_STEM)
        return "";
    (void)snprintf(name->text, sizeof name->text, "%.*s#%08x", (int)stem, parent, (unsigned)(key & UINT32_MAX));
    return name->text;
}

cn_status offshoot_create(World *world, const Parent *parent, uint32_t index, Vec origin, const ColliderDef *colliders,
                          uint32_t count, uint32_t *body) {
    MassSum sum = {0};
    for (uint32_t i = 0; i < count; ++i)
        mass_add(&sum, &colliders[i]);
    const Lump *lump = sum.real.mass > 0 ? &sum.real : &sum.uniform;
    float share = parent->def.mass == CN_UNSET ? 0 : share_of(parent, &sum);

    BodyDef def = parent->def;
    def.kind = CN_DYNAMIC;
    def.key = free_key(world, parent, index);
    def.name = name_after(&(OffshootName){{0}}, def.name, def.key);
    def.position = pos_add(def.position, rot_apply(parent->rotation, origin));
    def.linear_velocity = parent_velocity_at(parent, vec_add(origin, lump->centre));
    def.lasting_force = vec_splat(0);
    def.lasting_torque = (Spin){0};
    def.sleeping = def.has_centre = def.has_inertia = false;
    def.mass = share > 0 ? possible_mass(share * def.mass) : CN_UNSET;
    // What weighed nothing, as part of a static body may, has to weigh something now.
    if (def.mass == CN_UNSET && sum.real.mass < (float)MIN_MASS)
        def.mass = possible_mass(sum.uniform.mass * CN(collider_defaults)().density);
    def.colliders = colliders;
    def.collider_count = count;
    uint64_t id;
    TRY(edit_body_create(world, &(Call){.body = &def, .created = &id}));
    *body = id_index(id);
    return CN_OK;
}

// The sum of the principal moments.
static float trace(Inertia inertia) {
    float sum = 0;
    for (int axis = 0; axis < SPIN_AXES; ++axis)
        sum += ((const float *)&inertia)[axis];
    return sum;
}

cn_status parent_settle(World *world, const Parent *parent) {
    if (!states_anything(&parent->def))
        return CN_OK;
    MassSum sum = sum_colliders(world, parent->body);
    const Lump *before = spread(parent, &parent->sum), *after = spread(parent, &sum);
    float share = share_of(parent, &sum);
    if (!(share > 0))
        return CN_OK;
    BodyDef def = body_describe(world, parent->body);
    if (def.mass != CN_UNSET)
        def.mass = possible_mass(share * parent->def.mass);
    if (def.has_centre)
        def.centre = vec_add_scaled(after->centre, vec_sub(parent->def.centre, before->centre), float_min(share, 1));
    if (def.has_inertia)
        def.inertia = inertia_scale(parent->def.inertia, ratio(trace(after->inertia), trace(before->inertia)));
    return edit_body_set(world, &(Call){.id = body_id(world, parent->body).value, .wake = CN_WAKE, .body = &def});
}
