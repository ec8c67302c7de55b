// In 2D only compounds store derived data. A polygon's corners are all its structure, and lines are quick to build.
#include "world/saves/derived.h"

void write_derived_rest(Writer *writer, const Geometry *geometry) { (void)writer, (void)geometry; }

cn_status make_from_derived_rest(const Maker *maker, ShapeDefType type, const void *input, uint32_t count,
                                 Geometry **geometry) {
    (void)type, (void)input, (void)count, (void)geometry;
    return FAIL_MALFORMED(maker->error, "it has derived data for geometry that stores none");
}
