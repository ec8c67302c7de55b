// The order in which a cluster's bodies are eliminated.
#pragma once

#include "world/solver/schedule.h"

// What ordering needs for each bond.
extern const size_t ordering_bytes PER_DIMENSION(ordering_bytes);

// Numbers the members afresh, in the bonds too, and gives them their edges. It fails if that would take more edges than
// a cluster may have, which a tree never does.
bool order_cluster(const Schedule *schedule, Cluster *cluster, void *space) PER_DIMENSION(order_cluster);
