// Height fields.
#include "geometry/parts.h"

const Assembly height_field_assembly = {0};

bool height_fields_differ_within(const Shape *a, const Shape *b, Bounds *bounds) {
    (void)a, (void)b, (void)bounds;
    return false;
}
