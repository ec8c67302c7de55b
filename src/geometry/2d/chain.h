// For those who check a chain without building it.
#pragma once

#include "geometry/geometry.h"

// Copies a definition and checks its count and its vertices.
cn_status chain_import(const cn2_chain_def *given, cn2_chain_def *def, cn_error *error) PER_DIMENSION(chain_import);
