// The passes over clusters of contacts and joints that are solved directly.
#pragma once

#include "world/solver/workbench.h"

// What a workbench needs for each bond.
extern const size_t bond_bytes PER_DIMENSION(bond_bytes);

// Over the clusters of a Pass's workbench, for each PassKind.
extern RangeTask *const cluster_passes[PASS_KINDS] PER_DIMENSION(cluster_passes);
