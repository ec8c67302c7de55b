// What groups and streams have in common in 2D and 3D.
#ifndef CAIRN_STREAMS_H
#define CAIRN_STREAMS_H

#include "common.h"

/// A group is those of a body's colliders whose keys are equal above the lowest CN_PIECE_BITS. So the key of a
/// collider, in an event or a hit, says which group it is in and which piece of that it is.
#define CN_PIECE_BITS 24
#define CN_LAST_PIECE ((UINT64_C(1) << CN_PIECE_BITS) - 1)
#define CN_LAST_GROUP ((UINT64_C(1) << (63 - CN_PIECE_BITS)) - 1)

/// Which of a stream's sections to list.
typedef enum cn_sections {
    CN_MISSING_SECTIONS,  ///< Those that are needed and not resident. It costs what is awake.
    CN_NEEDED_SECTIONS,   ///< Those that a body can reach in the next step, or that a point of interest takes in.
    CN_NEARBY_SECTIONS,   ///< Those and all within `keep_distance` more, which are the ones to load ahead.
    CN_RESIDENT_SECTIONS, ///< Those that it has.
    CN_BLOCKING_SECTIONS, ///< The missing ones that a body can reach, which hold up the step.
} cn_sections;

#endif
