// A working copy of a destructible, in its body's frame. Pieces are split and bonds broken here, and the world changes
// only when the copy is committed.
#pragma once

#include "geometry/fracture/sites.h"
#include "systems/destructibles/destructible.h"

// What is known of a fragment, whose source is the collider that it is or came from.
typedef struct Piece {
    uint64_t key; // Its collider's. They rise with the index.
    Vec centre;
    float mass;
    float load;     // Its part of the blow in hand.
    Vec kick;       // An impulse at its centre, which it gets once it is on its new body.
    float exposure; // See wreck_expose.
    uint32_t group;
    uint32_t home; // The body that it is on.
    bool is_new;   // It is not yet a collider.
    bool is_gone;  // It has been split.
    bool is_anchored;
    bool is_freed; // By the blow in hand.
} Piece;

typedef struct Wreck {
    World *world;
    uint32_t object, body;
    DestructibleDef def;
    Fragments fragments;
    Buffer pieces;
    Bonds bonds; // Between indices. A broken one has no area.
    uint32_t live_count;
    uint64_t last_key;
    float density_scale; // What a stated mass makes of the colliders' densities.
    float even_density;  // Stands in for those if they are all zero.
    Buffer scratch;
} Wreck;

static inline Piece *piece_at(const Wreck *wreck, uint32_t index) { return (Piece *)wreck->pieces.data + index; }

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define FOR_EACH_PIECE(index, wreck)                                    \
    for (uint32_t index = 0; index < (wreck)->fragments.count; ++index) \
        if (!piece_at(wreck, index)->is_gone)
// NOLINTEND(bugprone-macro-parentheses)

// Makes the copy, has it worked on, and lets it go. It must be in a transaction.
typedef cn_status Wrecker(Wreck *wreck, const void *context);
cn_status wreck_with(World *world, uint32_t object, Wrecker *work, const void *context) PER_DIMENSION(wreck_with);

static inline bool wreck_is_dynamic(const Wreck *wreck) {
    return motion_read(wreck->world, wreck->body)->kind == CN_DYNAMIC;
}

// Pieces that are this near to each other touch.
static inline float wreck_gap(const Wreck *wreck) { return wreck->world->state->settings.slop; }

static inline Vec wreck_point(const Wreck *wreck, Pos point) {
    const Motion *motion = motion_read(wreck->world, wreck->body);
    return rot_unapply(motion->pose.rotation, pos_sub(point, motion->position));
}

static inline Vec wreck_vector(const Wreck *wreck, Vec vector) {
    return rot_unapply(motion_read(wreck->world, wreck->body)->pose.rotation, vector);
}

// NONE if no piece has the key.
uint32_t wreck_find(const Wreck *wreck, uint64_t key) PER_DIMENSION(wreck_find);

// Also gives the piece's nearest point.
float piece_distance(const Wreck *wreck, uint32_t index, Vec point, Vec *nearest) PER_DIMENSION(piece_distance);

// Of the pieces from that index on, or NONE if there are none.
uint32_t wreck_nearest(const Wreck *wreck, uint32_t first, Vec point) PER_DIMENSION(wreck_nearest);

// Replaces a run of pieces, none of them gone, with their parts. These come last, and are bonded to each other and to
// what the old ones were. Nothing changes if no cut passes through any.
cn_status wreck_split(Wreck *wreck, uint32_t first, uint32_t count, FractureDef pattern) PER_DIMENSION(wreck_split);

// Splits a piece round its nearest point to this one, if the definition's limits allow.
cn_status wreck_shatter(Wreck *wreck, uint32_t index, Vec point, float radius) PER_DIMENSION(wreck_shatter);

// The radius for a blow of that impulse, or zero if it is too weak to free even the least piece.
float wreck_shatter_radius(const Wreck *wreck, float impulse) PER_DIMENSION(wreck_shatter_radius);

typedef struct Crack {
    bool has_freed;
    float carried; // The impulse that reached the rest, through the bonds that broke.
} Crack;

// Takes a blow on the pieces that have a load, and clears the loads.
cn_status wreck_crack(Wreck *wreck, Vec point, float impulse, Crack *crack) PER_DIMENSION(wreck_crack);

// Says how much of a throw each piece that the last crack freed will get. One that comes within that reach of the point
// gets from LEAST_EXPOSURE to all of it, so that they scatter, and others less. Returns their masses, weighted so.
#define LEAST_EXPOSURE 0.6f
float wreck_expose(Wreck *wreck, Vec point, float reach) PER_DIMENSION(wreck_expose);

// How the exposed pieces, of that weighted mass, would take a throw along a unit vector in world axes.
typedef struct Recoil {
    float lead; // The speed that way which their kicks have given them already.
    float give; // What turning the body adds to their inverse mass.
} Recoil;

Recoil wreck_recoil(const Wreck *wreck, Pos point, Vec direction, float mass) PER_DIMENSION(wreck_recoil);

// These two are in world axes. The second exposes the pieces too, and shares an impulse among them, or as much of it as
// gives none more than that speed. It returns the part that it gave.
void wreck_throw(Wreck *wreck, Pos point, Vec velocity) PER_DIMENSION(wreck_throw);
float wreck_pass_on(Wreck *wreck, Pos point, Vec impulse, float most_speed) PER_DIMENSION(wreck_pass_on);

// The first puts new pieces and bonds in the world. The second also makes bodies of the loose groups.
cn_status wreck_install(Wreck *wreck) PER_DIMENSION(wreck_install);
cn_status wreck_part(Wreck *wreck) PER_DIMENSION(wreck_part);

// Gives a body an impulse at a point and an angular one, in world axes, if it can take them.
void push_body_at(World *world, uint32_t body, Pos point, Velocity impulse) PER_DIMENSION(push_body_at);
