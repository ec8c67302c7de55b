// What the tests of grids in a world share.
#pragma once

#include "support/events.h"
#include "support/fixtures.h"
#include "support/grids.h"
#include "support/invariants.h"
#include "support/systems.h"

// A 3D test runs in the middle of a grid's depth. In 2D that is nowhere.
static inline Pos at_depth(double x, double y, double z) {
    Pos position;
    memcpy(&position, (const double[]){x, y, z}, sizeof position);
    return position;
}

static inline GridChange edit_grid(World *world, BodyId body, GridEdit edit, GridPiece *pieces, uint32_t capacity) {
    GridChange change;
    assert_ok(world,
              CN(collider_edit_grid)(world, first_collider_of(world, body), &edit, CN_WAKE, &change, pieces, capacity));
    return change;
}

static inline cn_material_id add_material(World *world, const char *name, float friction, float restitution) {
    CN(material_def) def = CN(material_defaults)();
    def.name = name, def.friction = friction, def.restitution = restitution;
    assert_ok(world, CN(material_set)(world, &def));
    return cn_material_named(name);
}

static inline BodyId add_ground(World *world, uint32_t length, uint32_t height) {
    Plan plan = plan_make(length, height + 4, 5, 1);
    plan.types[ICE - 1].material = add_material(world, "ice", 0.5f, 0);
    plan_fill(&plan, 0, 0, length, height, ICE);
    BodyId ground = add_grid(world, body_at(CN_STATIC, at_depth(0, -(double)height, -2.5)), &plan);
    plan_release(&plan);
    return ground;
}
