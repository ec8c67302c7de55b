// Uneven ground in 2D.
#include "support/ground.h"

cn_status make_ground(int cells, const cn_allocator *allocator, ShapeDef *shape) {
    float edge = (float)cells;
    const Vec points[] = {{-edge, -0.5f}, {edge, -0.5f}, {edge, 0}, {0, 0.25f}, {-edge, 0}};
    Geometry *hull = NULL;
    cn_status status = cn2_hull_create(points, COUNT_OF(points), allocator, &hull, NULL);
    *shape = cn2_hull(hull);
    return status;
}
