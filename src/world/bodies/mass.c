// Sums mass over a body's pieces, and gives the result to the body.
#include "world/bodies/mass.h"

#include "world/bodies/body.h"
#include "world/colliders/collider.h"
#include "world/pairs/pair.h"

// A stated mass with no solid collider turns like a ball of this radius. With none at all, it sleeps like one too.
#define BARE_RADIUS 0.5f

// The parallel-axis term is taken between the two centres, so nothing large is subtracted however far off the origin
// is.
static void lump_add(Lump *sum, float mass, Vec centre, Inertia unit_inertia) {
    if (mass <= 0)
        return;
    float share = mass / (sum->mass + mass);
    Vec apart = vec_sub(centre, sum->centre);
    sum->inertia = inertia_add(inertia_add(sum->inertia, inertia_scale(unit_inertia, mass)),
                               inertia_scale(inertia_of_point(apart), sum->mass * share));
    sum->centre = vec_add_scaled(sum->centre, apart, share);
    sum->mass += mass;
}

void mass_add(MassSum *sum, const ColliderDef *piece) {
    Shape shape = shape_resolve(&piece->shape);
    Solid solid = shape_solid(&shape);
    Transform pose = {piece->offset, rot_from_attitude(piece->rotation)};
    Vec centre = transform_apply(pose, solid.centre);
    Inertia inertia = inertia_rotate(solid.inertia, pose.rotation);
    lump_add(&sum->real, solid.volume * piece->density, centre, inertia);
    lump_add(&sum->uniform, solid.volume, centre, inertia);
}

static Lump with_overrides(const MassSum *sum, const BodyDef *def) {
    Lump lump = sum->real;
    if (def->mass != CN_UNSET) {
        if (lump.mass == 0)
            lump = sum->uniform.mass > 0 ? sum->uniform : (Lump){1, vec_splat(0), inertia_of_ball(BARE_RADIUS)};
        lump.inertia = inertia_scale(lump.inertia, def->mass / lump.mass);
        lump.mass = def->mass;
    }
    if (def->has_centre)
        lump.centre = def->centre;
    if (def->has_inertia)
        lump.inertia = def->inertia;
    return lump;
}

cn_status mass_settle(const MassSum *sum, const BodyDef *def, Mass *mass, cn_error *error) {
    *mass = (Mass){with_overrides(sum, def), FIXED_ROTOR};
    float least = 0, greatest = 0;
    Rotor rotor = FIXED_ROTOR;
    if (def->kind == CN_DYNAMIC || def->has_inertia)
        rotor = rotor_make(mass->lump.inertia, body_locks(def), &least, &greatest);
    if (def->has_inertia && !(least > 0))
        return FAIL(error, CN_INVALID_ARGUMENT, "inertia", "has a principal moment of %g; each must be positive",
                    least);
    if (def->kind != CN_DYNAMIC) {
        // A static body has no use for a centre, and one too large to weigh has none.
        if (def->kind == CN_STATIC || !float_is_finite(mass->lump.mass))
            mass->lump.centre = vec_splat(0);
        return CN_OK;
    }
    if (mass->lump.mass == 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "mass",
                    "is zero; a dynamic body needs a collider with density, or a stated mass");
    if (!(mass->lump.mass >= (float)MIN_MASS && mass->lump.mass <= (float)MAX_MASS))
        return FAIL(error, CN_INVALID_ARGUMENT, "mass", "comes to %g; must be in [%g, %g]", mass->lump.mass, MIN_MASS,
                    MAX_MASS);
    if (!(greatest >= (float)MIN_MOMENT && greatest <= (float)MAX_MOMENT))
        return FAIL(error, CN_INVALID_ARGUMENT, "inertia", "comes to %g; must be in [%g, %g]", greatest, MIN_MOMENT,
                    MAX_MOMENT);
    mass->rotor = rotor;
    return CN_OK;
}

static MassSum sum_pieces(const World *world, uint32_t body, uint32_t without, const ColliderDef *with) {
    MassSum sum = {0};
    FOR_EACH_COLLIDER(collider, world, body) {
        ColliderDef piece = collider_describe(world, collider);
        if (with && with->key <= piece.key) {
            mass_add(&sum, with);
            with = NULL;
        }
        if (collider != without)
            mass_add(&sum, &piece);
    }
    if (with)
        mass_add(&sum, with);
    return sum;
}

cn_status mass_of_body(World *world, uint32_t body, const BodyDef *def, uint32_t without, const ColliderDef *with,
                       Mass *mass) {
    MassSum sum = def->kind == CN_STATIC ? (MassSum){0} : sum_pieces(world, body, without, with);
    return mass_settle(&sum, def, mass, &world->error);
}

static void measure(World *world, uint32_t body, Size *size) {
    size->reach = size->extent = 0;
    size->inner_radius = FLT_MAX;
    FOR_EACH_COLLIDER(id, world, body) {
        Collider *collider = collider_write(world, id);
        Shape shape = collider_shape(world, collider);
        collider->reach = shape_reach(&shape, transform_unapply(collider_pose(collider, vec_splat(0)), size->centre));
        size->reach = float_max(size->reach, collider->reach);
        size->extent = float_max(size->extent, collider->reach + shape.radius);
        size->inner_radius = float_min(size->inner_radius, collider->inner_radius);
    }
    if (size->extent == 0)
        size->extent = BARE_RADIUS;
}

// The forces that bore the old weight would warm start the next step, and throw a lighter body off its support.
static void scale_loads(World *world, uint32_t body, float scale) {
    FOR_EACH_COLLIDER(collider, world, body) {
        FOR_EACH_END(end, world, collider) {
            for (uint32_t id = pair_read(world, end / 2)->first_contact; id != NONE;) {
                Contact *contact = contact_write(world, id);
                float *forces = (float *)&contact->load;
                for (size_t i = 0; i < FLOAT_COUNT(contact->load); ++i)
                    forces[i] *= scale;
                contact->roll.torque = spin_scale(contact->roll.torque, scale);
                id = contact->next;
            }
        }
    }
}

void mass_apply(World *world, uint32_t body, const Mass *mass) {
    const BodyDef *settings = &body_read(world, body)->settings;
    Motion *motion = motion_write(world, body);
    uint32_t locks = body_locks(settings);
    float growth = mass->lump.mass * heft_give(&motion->heft);
    if (settings->kind == CN_DYNAMIC && growth > 0 && growth < 0.5f)
        scale_loads(world, body, growth);
    motion->heft.inverse_mass = vec_unlocked(vec_splat(settings->kind == CN_DYNAMIC ? 1 / mass->lump.mass : 0), locks);
    motion->rotor = mass->rotor;
    world->schedule_is_current &= !body_is_awake(world, body);
    if (!vec_equal(motion->size.centre, mass->lump.centre)) {
        Vec arm = rot_apply(motion->pose.rotation, mass->lump.centre);
        Vec linear =
            vec_add(motion->velocity.linear, spin_cross(motion->velocity.angular, vec_sub(arm, motion->pose.arm)));
        motion->velocity.linear = vec_max(vec_min(linear, vec_splat((float)MAX_SPEED)), vec_splat((float)-MAX_SPEED));
        motion->pose.arm = arm;
        motion->size.centre = mass->lump.centre;
        // Contacts are measured from the mass centre.
        FOR_EACH_COLLIDER(collider, world, body) { pairs_expire(world, collider); }
    }
    motion->velocity = velocity_unlocked(motion->velocity, locks);
    if (settings->kind != CN_STATIC)
        measure(world, body, &motion->size);
}

cn_status CN(body_get_mass)(const World *world, BodyId id, CN(mass) * mass) {
    ENTER(world);
    REQUIRE(world, mass);
    uint32_t body;
    TRY(body_resolve(world, id, &body));
    const Motion *motion = motion_read(world, body);
    MassSum sum = sum_pieces(world, body, NONE, NULL);
    Lump lump = with_overrides(&sum, &body_read(world, body)->settings);
    *mass = (CN(mass)){lump.mass, lump.centre, lump.inertia,
                       pos_add(motion->position, rot_apply(motion->pose.rotation, lump.centre)),
                       inertia_rotate(lump.inertia, motion->pose.rotation)};
    return CN_OK;
}
