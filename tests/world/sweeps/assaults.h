// Attempts to force a body through a thin static floor, which lies in the plane y = 0 and is at least 400 m wide.
#pragma once

#include "world/edits.h"
#include "world/specimens.h"

#define SPEED_LIMIT 500.0f

typedef struct Assault {
    World *world;
    ShapeDef shape;
    BodyId victim;
    uint32_t trial;
} Assault;

// The victim is of each shape in turn, from 2 cm to a metre in radius, at any rotation, and `gap` above the floor.
static inline Assault begin_assault(ShapeDef floor, uint32_t trial, float gap, Random *random) {
    Assault assault = {.world = make_world(NULL), .trial = trial};
    add_static(assault.world, floor, at(0, -floor.half_extents.y));
    assault.shape = make_specimen((Specimen)(trial % SPECIMEN_COUNT), cn_exp(random_float(random, -3.9f, 0)));
    BodyDef def = body_at(CN_DYNAMIC, pos_add(at(0, 0), random_vec(random, 3)));
    def.rotation = random_attitude(random);
    def.position.y = gap + reach_along(assault.shape, def.rotation, xy(0, -1));
    def.mass = 1;
    assault.victim = add_body(assault.world, def, assault.shape);
    return assault;
}

// The mass centre must stay above the floor for as long as it is over it.
static inline void watch_assault(const Assault *assault, uint32_t steps) {
    for (uint32_t i = 0; i < steps; ++i) {
        run_steps(assault->world, 1);
        Pos centre = mass_of(assault->world, assault->victim).centre;
        if (vec_length(pos_sub(centre, at(0, centre.y))) > 195)
            return;
        if (!(centre.y > 0))
            fail_msg("trial %u is at y = %g after %u steps", assault->trial, centre.y, i + 1);
    }
}

static inline void end_assault(const Assault *assault) {
    CN(geometry_release)(assault->shape.geometry);
    CN(world_destroy)(assault->world);
}

static inline Vec random_dive(Random *random, float speed) {
    Vec direction = random_direction(random);
    direction.y = -fabsf(direction.y) - 0.1f;
    return vec_scale(direction, speed / vec_length(direction));
}

static inline void throw_at(ShapeDef floor, float spin, uint32_t trials) {
    Random random = {1};
    for (uint32_t trial = 0; trial < trials; ++trial) {
        Assault assault = begin_assault(floor, trial, random_float(&random, 0, trial % 3 ? 10 : 0.1f), &random);
        Vec velocity = random_dive(&random, trial % 5 ? random_float(&random, 5, SPEED_LIMIT) : SPEED_LIMIT);
        set_velocity(assault.world, assault.victim, velocity, random_spin(&random, spin));
        EDIT_COLLIDER(assault.world, assault.victim, restitution, trial % 7 ? 0 : 1, CN_WAKE);
        watch_assault(&assault, 20);
        end_assault(&assault);
    }
}

// Rods and plates, or dumbbells, whose ends move much faster than their centres.
static inline void throw_slender_bodies_at(ShapeDef floor, bool dumbbells, uint32_t trials) {
    Random random = {2};
    for (uint32_t trial = 0; trial < trials; ++trial) {
        Assault assault = begin_assault(floor, 0, random_float(&random, 1.5f, 5), &random);
        assault.trial = trial;
        const ShapeDef shapes[] = {block(0.02f, 1), CN(capsule)(0.02f, 1), block(0.7f, 0.01f)};
        EDIT_COLLIDER(assault.world, assault.victim, shape, dumbbells ? ball(0.05f) : shapes[trial % 3], CN_WAKE);
        if (dumbbells) {
            ColliderDef other_end = collider_of(cube(0.05f));
            other_end.offset = xy(1, 0);
            assert_ok(assault.world, CN(collider_create)(assault.world, assault.victim, &other_end, CN_WAKE, NULL));
        }
        set_velocity(assault.world, assault.victim, random_dive(&random, random_float(&random, 5, SPEED_LIMIT)),
                     random_spin(&random, 110));
        watch_assault(&assault, 30);
        end_assault(&assault);
    }
}

static inline BodyId add_load(const Assault *assault, float gap, float mass) {
    BodyState victim = body_state_of(assault->world, assault->victim);
    float height = reach_along(assault->shape, victim.rotation, xy(0, 1)) + gap + 1;
    BodyDef def = body_at(CN_DYNAMIC, pos_add(victim.position, xy(0, height)));
    def.mass = mass;
    return add_body(assault->world, def, assault->trial / SPECIMEN_COUNT % 2 ? cube(1) : ball(1));
}

// The victim is at rest when the step starts, so nothing has looked ahead for it.
static inline void hammer_into(ShapeDef floor, uint32_t trials) {
    Random random = {3};
    for (uint32_t trial = 0; trial < trials; ++trial) {
        Assault assault = begin_assault(floor, trial, trial % 3 ? random_float(&random, 0, 1) : 0, &random);
        BodyId hammer = add_load(&assault, random_float(&random, 0, 0.5f), 1000);
        set_velocity(assault.world, hammer, xy(0, -random_float(&random, 20, SPEED_LIMIT)), STILL);
        watch_assault(&assault, 30);
        assert_true(position_of(assault.world, hammer).y > 0);
        end_assault(&assault);
    }
}

static inline void squeeze_into(ShapeDef floor, uint32_t trials) {
    Random random = {4};
    for (uint32_t trial = 0; trial < trials; ++trial) {
        Assault assault = begin_assault(floor, trial, 0, &random);
        BodyId load = add_load(&assault, 0, trial % 3 ? 1e3f : 1e6f);
        if (trial % 5 == 0) {
            EDIT_BODY(assault.world, load, kind, CN_KINEMATIC, CN_WAKE);
            set_velocity(assault.world, load, xy(0, -1), STILL);
        }
        watch_assault(&assault, 120);
        end_assault(&assault);
    }
}
