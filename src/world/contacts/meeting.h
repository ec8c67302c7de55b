// Two colliders at given poses, and where they touch in the world's terms. This is for what is rare: events and
// impacts.
#pragma once

#include "world/bodies/body.h"

// Where a body is.
typedef struct Placing {
    Pos centre; // Of its mass.
    Rot rotation;
} Placing;

static inline Placing placing_of(const Motion *motion) {
    return (Placing){pos_add(motion->position, motion->pose.arm), motion->pose.rotation};
}

typedef struct Meeting {
    uint32_t colliders[2];
    Shape shapes[2];
    Placing placings[2];
    Transform frame; // Of collider a, in world axes from its body's mass centre.
    Transform pose;  // Of collider b, in that frame.
} Meeting;

Meeting meeting_of(const World *world, const uint32_t colliders[2], Placing a, Placing b) PER_DIMENSION(meeting_of);

// The patches, in a's frame, when b is to move against a by `motion` in world axes.
uint32_t meeting_collide(const World *world, const Meeting *meeting, Vec motion, Patch patches[MAX_PATCHES])
    PER_DIMENSION(meeting_collide);

// The same where a sweep has stopped the two, with no motion, and with their seams mended.
uint32_t meeting_collide_in_flight(const World *world, const Meeting *meeting, Patch patches[MAX_PATCHES])
    PER_DIMENSION(meeting_collide_in_flight);

// Whether one is buried in the other: see burial.h.
bool meeting_is_buried(const World *world, const Meeting *meeting) PER_DIMENSION(meeting_is_buried);

// Impulses on b.
typedef struct Toll {
    Vec friction;
    float normal;
} Toll;

static inline Toll contact_toll(const Contact *contact) {
    return (Toll){spin_cross(contact->borne.shear, contact->borne.normal), contact->borne.impulse};
}

typedef struct Sight {
    Pos point;
    Vec normal; // From a towards b.
    float closing_speed;
    uint32_t parts[2];
} Sight;

// The greatest of its points'.
float patch_closing_speed(const Meeting *meeting, const Patch *patch, const Velocity velocities[2])
    PER_DIMENSION(patch_closing_speed);

// Takes a point and a normal in a's frame, and the two bodies' velocities.
Sight meeting_sight(const Meeting *meeting, Vec point, Vec normal, const uint32_t parts[2],
                    const Velocity velocities[2]) PER_DIMENSION(meeting_sight);

// The middle of the deepest points, where they are when they meet.
Vec patch_middle(const Patch *patch, float slop) PER_DIMENSION(patch_middle);

// A contact as its bodies now stand and move, and its separation.
Sight contact_sight(const World *world, const Contact *contact, float *separation) PER_DIMENSION(contact_sight);

// Of the point at `arm` from the mass centre.
static inline Vec velocity_at(const Velocity *velocity, Vec arm) {
    return vec_add(velocity->linear, spin_cross(velocity->angular, arm));
}
