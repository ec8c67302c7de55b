// What queries have in common in 2D and 3D.
#ifndef CAIRN_QUERIES_H
#define CAIRN_QUERIES_H

#include "common.h"

/// Which hits a query gives. The last three give them all, and differ in what counts as one.
typedef enum cn_find {
    CN_FIND_CLOSEST,
    CN_FIND_ANY, ///< The quickest. It counts one or none, and writes no hit, since which it met is a matter of chance.
    CN_FIND_EACH_BODY,
    CN_FIND_EACH_COLLIDER,
    CN_FIND_EACH_PART, ///< Each triangle, each convex child, and each of a grid's boxes.
} cn_find;

/// The work that a query took. Unlike its hits, this depends on how the world came to its state.
typedef struct cn_query_counts {
    uint32_t nodes;  ///< Of trees, the world's and the geometry's.
    uint32_t shapes; ///< Convex shapes and triangles.
} cn_query_counts;

#endif
