// Finds where fragments touch.
#pragma once

#include "geometry/fracture/fragments.h"

typedef CN(bond) Bond;

// Start from zero. Its ends are indices of fragments.
typedef struct Bonds {
    Buffer buffer;
    uint32_t count;
} Bonds;

static inline Bond *bond_at(const Bonds *bonds, uint32_t index) { return (Bond *)bonds->buffer.data + index; }

cn_status bonds_add(Memory *memory, Bonds *bonds, Bond bond, cn_error *error) PER_DIMENSION(bonds_add);

// Adds the bond of two fragments, if they overlap or face each other across no more than the gap.
cn_status bonds_try(Fragments *fragments, uint32_t a, uint32_t b, float gap, Bonds *bonds, cn_error *error)
    PER_DIMENSION(bonds_try);

// The same for every two from `first` on, in order.
cn_status bonds_find(Fragments *fragments, uint32_t first, float gap, Bonds *bonds, cn_error *error)
    PER_DIMENSION(bonds_find);
