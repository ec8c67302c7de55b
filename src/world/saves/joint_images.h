// A joint's state beyond its definition, as images.h gives that of other objects.
#pragma once

#include "world/joints/joint.h"

// What a step changes, and a game can observe.
typedef struct JointProgress {
    bool broken;
    double turns[2];
    float angles[2];
    Vec force;
    Spin torque;
    float impulses[AXES]; // In the order of the definition's axes.
} JointProgress;

typedef struct JointCache {
    uint32_t colour;
    float forces[AXES], unrest[2], need;
} JointCache;

extern const FieldTable datum_fields PER_DIMENSION(datum_fields); // Of Datum itself.
extern const FieldTable joint_progress_fields PER_DIMENSION(joint_progress_fields);
extern const FieldTable joint_cache_fields PER_DIMENSION(joint_cache_fields);
extern const FieldTable joint_break_fields PER_DIMENSION(joint_break_fields); // Of JointBreak itself.

static inline Datum joint_datum(const World *world, uint32_t id) { return joint_read(world, id)->datum; }
JointProgress joint_progress(const World *world, uint32_t id) PER_DIMENSION(joint_progress);
JointCache joint_cache(const World *world, uint32_t id) PER_DIMENSION(joint_cache);

// Each undoes one of those, with checked values.
void joint_put_progress(World *world, uint32_t id, const JointProgress *progress) PER_DIMENSION(joint_put_progress);
void joint_put_cache(World *world, uint32_t id, const JointCache *cache) PER_DIMENSION(joint_put_cache);
