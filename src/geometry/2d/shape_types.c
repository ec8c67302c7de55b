// The 2D shape types: their names and fields, and the one that 3D lacks.
#include "geometry/shape_types.h"

_Static_assert(CN2_SHAPE_HULL == (int)DEF_HULL && CN2_SHAPE_PLANE == (int)DEF_PLANE && CN2_SHAPE_GRID == (int)DEF_GRID,
               "shared code relies on this");

static const Field segment_fields[] = {ROUNDING_FIELD, SCALE_FIELD, SIZE_FIELD(start, 7, 2, -MAX_SHAPE_SIZE),
                                       SIZE_FIELD(end, 8, 2, -MAX_SHAPE_SIZE)};

const char *const shape_type_names[] = {"circle",   "capsule", "box",     "hull", "chain", "height_field",
                                        "compound", "plane",   "segment", "grid", NULL};

const FieldTable shape_tables[] = {
    FIELD_TABLE("circle", ball_fields, ShapeDef),     FIELD_TABLE("capsule", capsule_fields, ShapeDef),
    FIELD_TABLE("box", box_fields, ShapeDef),         FIELD_TABLE("hull", hull_fields, ShapeDef),
    FIELD_TABLE("chain", scale_fields, ShapeDef),     FIELD_TABLE("height_field", scale_fields, ShapeDef),
    FIELD_TABLE("compound", scale_fields, ShapeDef),  FIELD_TABLE("plane", scale_fields, ShapeDef),
    FIELD_TABLE("segment", segment_fields, ShapeDef), FIELD_TABLE("grid", scale_fields, ShapeDef),
};
const uint32_t shape_type_count = COUNT_OF(shape_tables);

Shape shape_of_own_type(const ShapeDef *def) {
    return (Shape){.type = SHAPE_FACET, .radius = def->rounding, .corners = {def->start, def->end}};
}
