// The rows of pairs and their contacts. A body's frame here has its mass centre for origin.
#pragma once

#include "geometry/collide.h"

#include WORLD_FILE(contacts, grip.h)

// Where b was in a's frame when the pair last collided. The result stands until b has moved by the tolerance.
typedef struct Reuse {
    _Alignas(16) Rot rotation;
    Vec offset;
    float tolerance;
    float reach; // What a turn counts for: collider b's reach, or more.
} Reuse;

// Two colliders whose fat bounds overlap, or did when last looked at. Body b is dynamic. It is awake when either is.
typedef struct Pair {
    uint32_t id;
    uint32_t body_a, body_b, collider_a, collider_b;
    uint32_t first_contact;
    bool concave;   // Whether it can have several contacts.
    bool touching;  // Whether a begin has been raised, and no end yet.
    bool passing;   // One is on its way through the other, which is one-way.
    bool ruled_out; // They overlap where a rule has switched the response off.
    Reuse reuse;
    TouchCache cache;
} Pair;

// Each collider lists its pairs by their ends. An end is twice a pair's id, plus one on the side of b.
typedef struct PairLinks {
    uint32_t next[2], previous[2];
} PairLinks;

// No body has two contacts of one colour, so a colour can be solved in lanes and on threads. The second range is for
// contacts whose body a is not dynamic: they write to one body only, and come last so that they have the last word.
// Contacts that find no free colour are solved one by one.
enum { FIRST_FIXED_COLOUR = 32, NO_COLOUR = 63, COLOUR_COUNT = 64 };

typedef struct Face {
    _Alignas(16) Vec normal; // In a's frame.
    float radius;            // Of b's shape.
    Vec lead;                // See Patch. In world axes.
    float friction, restitution;
    float point_count;
} Face;

// Its separation is normal . (the anchor in a's frame) - offset. The anchor is on b's core, so a ball can roll on it.
typedef struct ContactPoint {
    _Alignas(16) Vec anchor; // In b's frame.
    float offset;
} ContactPoint;

// How the two bodies stood in the world when the contact was made. See HELD_TURN.
typedef struct Stance {
    _Alignas(16) Rot rotation_a;
    Rot rotation_b;
    Vec apart;
} Stance;

// Forces and not impulses, so that they are still right when the length of a substep changes.
typedef struct Load {
    _Alignas(16) float normal[MAX_POINTS];
    Grip grip;
} Load;

typedef struct Roll {
    _Alignas(16) Spin torque; // On b.
    float arm;                // The most torque for a unit of load.
} Roll;

// The impulses of the last step on b, and the normal that they acted along, since body a may have turned far by now.
// All is zero in a contact that sleeps.
typedef struct Borne {
    _Alignas(16) Vec normal;
    float impulse;
    Spin shear; // The normal crossed with friction's impulse.
} Borne;

enum {
    CONTACT_TOUCHING = 1,
    CONTACT_STAYS = 2,   // One of its colliders wants stay events.
    CONTACT_ROLLS = 4,   // It has rolling resistance.
    CONTACT_CONVEYS = 8, // A surface has velocity.
};

// It is awake when body b is.
typedef struct Contact {
    uint32_t id;
    uint32_t body_a, body_b;
    uint8_t colour;
    uint8_t ordinal; // Its place among its pair's.
    bool fixed;      // Whether body a is static or kinematic.
    uint8_t flags;
    uint32_t pair, next;
    uint32_t parts[2]; // See Patch.
    Face face;
    ContactPoint points[MAX_POINTS];
    Load load;
    Borne borne;
    Roll roll;
    Stance stance;
} Contact;
