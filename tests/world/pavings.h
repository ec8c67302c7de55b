// Level ground that is made of flush tiles of any kind, in any frame, and things to send over it.
#pragma once

#include "support/assemblies.h"
#include "support/worlds.h"

typedef enum TileKind {
    TILE_BOX,
    TILE_HULL,
    TILE_SHEET,
    TILE_FIELD,
    TILE_HOLLOW,
    TILE_COMPOUND,
    TILE_MIXED,
    TILE_KINDS
} TileKind;

typedef enum Owner { OWN_BODIES, ONE_BODY, ONE_COMPOUND, OWNERS } Owner;

enum { MOST_TILES = 1024 };

// The ground is the plane y = 0 of its frame. Its rows run along X, from a little before zero.
typedef struct Paving {
    TileKind kind;
    Owner owner;
    cn_body_kind body_kind;
    float half, half_thickness; // Of a tile.
    float stagger;              // Of every other row.
    uint32_t length, rows;
    float friction, restitution;
    Pos origin;
    Rot rotation;
    Vec velocity; // Of kinematic ground, in the world.
} Paving;

static inline Vec xyz(float x, float y, float z) { return vec_from_axes((const float[]){x, y, z}); }

static inline Pos paving_place(const Paving *paving, Vec local) {
    return pos_add(paving->origin, rot_apply(paving->rotation, local));
}

static inline BodyDef paving_body(const Paving *paving, cn_body_kind kind, Vec local) {
    BodyDef def = body_at(kind, paving_place(paving, local));
    def.rotation = attitude_of(paving->rotation);
    def.linear_velocity = paving->velocity;
    return def;
}

// Its top is about the origin.
static inline ChildDef tile_of(TileKind kind, float half, float half_thickness) {
    Vec extents = xyz(half, half_thickness, half), down = xy(0, -half_thickness);
    ShapeDef narrow = box_of(xyz(0.5f * half, half_thickness, half));
    const ChildDef halves[] = {child_at(narrow, xy(-0.5f * half, 0)), child_at(narrow, xy(0.5f * half, 0))};
    return kind == TILE_BOX      ? child_at(box_of(extents), down)
           : kind == TILE_HULL   ? child_at(hull_box(extents), down)
           : kind == TILE_SHEET  ? child_at(flat_sheet(half, 2), xy(0, 0))
           : kind == TILE_FIELD  ? child_at(flat_field(half, 3), field_corner(half))
           : kind == TILE_HOLLOW ? child_at(hollow_box(extents, 1), down)
                                 : child_at(compound_of(halves, 2), down);
}

static inline ColliderDef paving_collider(const Paving *paving, ShapeDef shape, Vec offset) {
    ColliderDef collider = collider_of(shape);
    collider.offset = offset;
    collider.friction = paving->friction;
    collider.restitution = paving->restitution;
    return collider;
}

static inline uint32_t lay_out_tiles(const Paving *paving, ChildDef tiles[MOST_TILES]) {
    ChildDef kinds[TILE_MIXED];
    for (TileKind kind = 0; kind < TILE_MIXED; ++kind)
        if (paving->kind == kind || paving->kind == TILE_MIXED)
            kinds[kind] = tile_of(kind, paving->half, paving->half_thickness);
    uint32_t rows = DIMENSION == 3 ? paving->rows : 1, count = paving->length * rows;
    assert_true(count <= MOST_TILES);
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t column = i / rows, row = i % rows;
        tiles[i] = kinds[paving->kind == TILE_MIXED ? (column + column / 6 + 2 * row) % TILE_MIXED : paving->kind];
        Vec place = xyz(2 * (float)column - (float)(row % 2) * paving->stagger, 0, 2 * (float)row + 1 - (float)rows);
        tiles[i].offset = vec_add_scaled(tiles[i].offset, place, paving->half);
    }
    return count;
}

// Returns the last body that it made.
static inline BodyId add_paving(World *world, const Paving *paving) {
    static ChildDef tiles[MOST_TILES];
    static ColliderDef colliders[MOST_TILES];
    uint32_t count = lay_out_tiles(paving, tiles);
    BodyId body = {0};
    if (paving->owner == ONE_COMPOUND) {
        tiles[0] = child_at(compound_of(tiles, count), xy(0, 0));
        count = 1;
    }
    for (uint32_t i = 0; i < count; ++i) {
        colliders[i] =
            paving_collider(paving, tiles[i].shape, paving->owner == OWN_BODIES ? xy(0, 0) : tiles[i].offset);
        if (paving->owner == OWN_BODIES)
            body = add_compound(world, paving_body(paving, paving->body_kind, tiles[i].offset), &colliders[i], 1);
    }
    if (paving->owner != OWN_BODIES)
        body = add_compound(world, paving_body(paving, paving->body_kind, xy(0, 0)), colliders, count);
    return body;
}

// The same ground as one box.
static inline BodyId add_slab(World *world, const Paving *paving) {
    float half = paving->half * (float)(paving->length + paving->rows + 2);
    ColliderDef collider = paving_collider(paving, block(half, 1), xy(paving->half * (float)paving->length, -1));
    return add_compound(world, paving_body(paving, paving->body_kind, xy(0, 0)), &collider, 1);
}

// Tiles of 0.4 to 4 times the size, enough to cover a way along X and `across` to each side.
static inline Paving random_paving(Random *random, float size, float way, float across) {
    Paving paving = {.kind = (TileKind)random_below(random, TILE_KINDS)};
    paving.owner = (Owner)random_below(random, OWNERS);
    paving.body_kind = random_below(random, 4) ? CN_STATIC : CN_KINEMATIC;
    paving.half = size * random_float(random, 0.4f, random_below(random, 2) ? 1 : 4);
    paving.half_thickness = size * random_float(random, 0.3f, 2);
    paving.stagger = random_below(random, 2) ? random_float(random, 0, 1) : 0;
    for (;;) {
        paving.length = (uint32_t)(way / (2 * paving.half)) + 3;
        paving.rows = (uint32_t)(across / paving.half) + 2;
        if (paving.length * (DIMENSION == 3 ? paving.rows : 1) <= MOST_TILES)
            break;
        paving.half *= 1.1f;
    }
    paving.origin = pos_add(at(0, 0), random_vec(random, random_below(random, 4) ? 10 : 1e5f));
    paving.rotation = random_below(random, 3) ? rot_from_attitude(random_attitude(random)) : ROT_IDENTITY;
    return paving;
}

typedef enum RiderKind {
    RIDER_BOX,
    RIDER_BALL,
    RIDER_CAPSULE,
    RIDER_HULL,
    RIDER_ROUNDED,
    RIDER_COMPOUND,
    RIDER_KINDS
} RiderKind;

// It rests with its origin `height` over the ground, and goes no farther than twice its size from there.
typedef struct Rider {
    ShapeDef shape;
    float height;
    Rot rotation; // In the ground's frame.
} Rider;

static inline Rider rider_of(RiderKind kind, float size, Random *random) {
    Rider rider = {.height = size * random_float(random, 0.4f, 0.7f), .rotation = ROT_IDENTITY};
    if (DIMENSION == 3 && random_below(random, 2))
        rider.rotation = rot_from_turn(vec_cross(xy(random_float(random, -1.5f, 1.5f), 0), xyz(0, 0, 1)));
    Vec half = xyz(size, rider.height, size);
    ShapeDef narrow = box_of(xyz(0.5f * size, rider.height, size));
    const ChildDef halves[] = {child_at(narrow, xy(-0.5f * size, 0)), child_at(narrow, xy(0.5f * size, 0))};
    rider.shape = kind == RIDER_BALL       ? ball(rider.height)
                  : kind == RIDER_CAPSULE  ? CN(capsule)(rider.height, size)
                  : kind == RIDER_HULL     ? hull_box(half)
                  : kind == RIDER_COMPOUND ? compound_of(halves, 2)
                  : kind == RIDER_ROUNDED  ? box_of(vec_sub(half, vec_splat(0.2f * size)))
                                           : box_of(half);
    if (kind == RIDER_ROUNDED)
        rider.shape.rounding = 0.2f * size;
    if (kind == RIDER_CAPSULE)
        rider.rotation = rot_mul(rider.rotation, rot_from_attitude(turned(HALF_TURN / 2)));
    return rider;
}
