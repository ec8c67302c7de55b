// The 3D shape types: their names and fields, and those that 2D lacks.
#include "geometry/shape_types.h"

_Static_assert(CN3_SHAPE_HULL == (int)DEF_HULL && CN3_SHAPE_PLANE == (int)DEF_PLANE && CN3_SHAPE_GRID == (int)DEF_GRID,
               "shared code relies on this");

static const Field cylinder_fields[] = {RADIUS_FIELD, SIZE_FIELD(half_height, 2, 1, MIN_SHAPE_SIZE),
                                        TOP_RADIUS_FIELD(0), ROUNDING_FIELD, SCALE_FIELD};
static const Field cone_fields[] = {RADIUS_FIELD, SIZE_FIELD(half_height, 2, 1, MIN_SHAPE_SIZE), ROUNDING_FIELD,
                                    SCALE_FIELD};

const char *const shape_type_names[] = {"sphere",   "capsule", "box",      "hull", "mesh", "height_field",
                                        "compound", "plane",   "cylinder", "cone", "grid", NULL};

const FieldTable shape_tables[] = {
    FIELD_TABLE("sphere", ball_fields, ShapeDef),       FIELD_TABLE("capsule", capsule_fields, ShapeDef),
    FIELD_TABLE("box", box_fields, ShapeDef),           FIELD_TABLE("hull", hull_fields, ShapeDef),
    FIELD_TABLE("mesh", scale_fields, ShapeDef),        FIELD_TABLE("height_field", scale_fields, ShapeDef),
    FIELD_TABLE("compound", scale_fields, ShapeDef),    FIELD_TABLE("plane", scale_fields, ShapeDef),
    FIELD_TABLE("cylinder", cylinder_fields, ShapeDef), FIELD_TABLE("cone", cone_fields, ShapeDef),
    FIELD_TABLE("grid", scale_fields, ShapeDef),
};
const uint32_t shape_type_count = COUNT_OF(shape_tables);

Shape shape_of_own_type(const ShapeDef *def) {
    float top_radius = def->top_radius == CN_UNSET ? def->radius : def->top_radius;
    return (Shape){.type = SHAPE_DRUM,
                   .radius = def->rounding,
                   .half_height = def->half_height,
                   .end_radii = {def->radius, top_radius}};
}
