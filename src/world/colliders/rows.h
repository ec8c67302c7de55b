// The rows that make up a collider, both by id.
#pragma once

#include "geometry/shape_def.h"
#include "world/definitions.h"

typedef struct Collider {
    uint32_t next;       // The body's next in key order. In a free row, the next free one.
    uint32_t generation; // Zero while the id is free.
    uint32_t geometry;   // An asset, or NONE.
    float reach;         // Of its shape, from the body's mass centre.
    float inner_radius;
    uint32_t stay_row; // In `stayers`, or NONE.
    bool is_plain;     // Its contacts need nothing of it but its own friction and restitution.
    bool is_piece;     // Its body has others, or it has children.
    bool has_one_way;  // It is one-way, or some of its cells may be.
    CN(body_id) body;  // The proxy's too. With it here, a query waits for memory twice and not four times.
    Rot rotation;
    Shape shape;          // Its geometry pointer is NULL.
    uint64_t digest;      // Its share of State.digest.
    ColliderDef settings; // Its geometry pointer is NULL.
    uint32_t branches[2]; // To lesser and to greater keys: see order.h.
} Collider;

// Sensors are in the last tree whatever their bodies do, so that nothing which looks for solids has to pass them over.
enum { STATIC_TREE, SLEEPING_TREE, AWAKE_TREE, SENSOR_TREE, TREE_COUNT, NO_TREE = TREE_COUNT };

// A collider as the broad phase sees it. It is apart from Collider because steps write it.
typedef struct Proxy {
    Bounds fat; // In the world. Two colliders that may meet have a pair while these overlap.
    uint32_t body;
    uint32_t layer, mask;
    uint32_t first_end;   // Of its pairs: see PairLinks.
    uint32_t first_touch; // Likewise.
    uint32_t search;      // Its row in `searches`, or NONE.
    uint8_t tree;
    bool dynamic, sensor;
    bool disturbs; // An edit put it here, and it wakes the sleepers that the next step finds it touching.
} Proxy;
