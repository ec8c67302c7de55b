// The friction that a 2D contact carries from step to step.
#pragma once

// On body b.
typedef struct Grip {
    float force; // Along the normal turned counter-clockwise.
} Grip;
