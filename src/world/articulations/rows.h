// The rows that make up an articulation. Both tables go by joint id, and reach only as far as some articulation needs.
#pragma once

#include "world/articulations/definition.h"
#include "world/joints/rows.h"

// In the row of its first joint, so it needs no slot of its own.
typedef struct Articulation {
    uint32_t generation; // Zero where there is none.
    uint32_t name;       // An asset, or NONE.
    uint32_t base;       // A body, or NONE for the world.
    uint32_t innermost;  // Where Membership.outward starts.
    uint32_t coordinate_count;
    uint64_t digest;          // Its share of State.digest.
    ArticulationDef settings; // Its pointers are NULL.
} Articulation;

// A joint's place in its articulation. It holds while the joint's strain is `articulated`, and never changes.
typedef struct Membership {
    uint32_t articulation;
    uint32_t link;    // The number of the link that it carries.
    uint32_t parent;  // The joint that carries that link's parent, or NONE at the base.
    uint32_t next;    // In the order of the links.
    uint32_t outward; // The next in an order that has every parent before its children.
    uint32_t first_coordinate;
    uint8_t coordinate_count;
    uint8_t rows[AXES]; // Each coordinate's, among those of FAMILY_AXIAL.
    bool reversed;      // The link is its a.
} Membership;
