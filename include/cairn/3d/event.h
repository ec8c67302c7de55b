// What happened in the last step of a 3D world: events, and each body's contacts.
#ifndef CAIRN_3D_EVENT_H
#define CAIRN_3D_EVENT_H

#include "collider.h"

/// One party to an event, as it was when the event was raised. The ids may have gone stale since.
typedef struct cn3_event_side {
    cn3_body_id body;
    cn3_collider_id collider;
    uint64_t body_key, collider_key;
    uint64_t body_user_value, collider_user_value;
    cn_material_id material; ///< The named one where it was touched, or zero. Zero in an end.
} cn3_event_side;

typedef struct cn3_event {
    cn_event_type type;
    cn_response response;
    /// In a contact `a` has the lesser body key, and in a sensor's event it is the sensor. Sleep and waking have only
    /// the body of `a`. A fracture has a piece as it was and as it is.
    cn3_event_side a, b;

    // The rest is for a begin or a stay, and zero in the others.
    cn3_pos point;
    cn3_vec normal;                                  ///< From a towards b.
    float closing_speed;                             ///< Along the normal, before the solve.
    float impulse;                                   ///< All that pushed the two apart in the step.
    cn3_vec friction_impulse;                        ///< On b.
    float friction, restitution, rolling_resistance; ///< What the two surfaces came to, if they respond.
} cn3_event;

/// Copies up to `capacity` of the last step's events, and sets `count` to the number that it had. They are in the
/// order of a's body key, b's, a's collider key, b's and then time, with sleep, waking and fractures last. What an edit
/// ends, wakes or breaks is among the next step's events.
CN_API cn_status cn3_world_get_events_sized(cn3_world *world, cn3_event *events, uint32_t capacity, uint32_t *count,
                                            size_t size);
static inline cn_status cn3_world_get_events(cn3_world *world, cn3_event *events, uint32_t capacity, uint32_t *count) {
    return cn3_world_get_events_sized(world, events, capacity, count, sizeof *events);
}

/// Where a body met another along one normal. The impulses are the whole step's, and zero while it sleeps.
typedef struct cn3_contact {
    cn3_collider_id collider; ///< The body's own.
    cn3_body_id other_body;
    cn3_collider_id other_collider;
    cn_material_id other_material;
    cn3_pos point;
    cn3_vec normal;           ///< Towards the other body.
    float normal_impulse;     ///< On this body it acts against the normal.
    cn3_vec friction_impulse; ///< On this body.
    cn3_vec force;            ///< On this body: both impulses over the length of the step.
} cn3_contact;

/// Copies up to `capacity` of the contacts that touch a body or pushed on it in the last step, and sets `count` to
/// their number. They are in the order of its collider's key, the other body's and the other collider's.
CN_API cn_status cn3_body_get_contacts_sized(cn3_world *world, cn3_body_id body, cn3_contact *contacts,
                                             uint32_t capacity, uint32_t *count, size_t size);
static inline cn_status cn3_body_get_contacts(cn3_world *world, cn3_body_id body, cn3_contact *contacts,
                                              uint32_t capacity, uint32_t *count) {
    return cn3_body_get_contacts_sized(world, body, contacts, capacity, count, sizeof *contacts);
}

#endif
