// The types of a grid's cells, which all its edits and pieces share.
#pragma once

#include "geometry/shape.h"

typedef CN(cell_type) CellTypeDef;
typedef CN(grid_def) GridDef;

enum { MAX_CELL_TYPES = UINT16_MAX, CELL_FACES = 2 * DIMENSION };

// What a type fills, in a cell of side one. Faces are numbered as the CN_FACE_ bits are.
typedef struct Extent {
    Bounds bounds;
    Bounds faces[CELL_FACES]; // What it covers of each face of the cell. Out of order where that has no area.
    const Geometry *polygon;  // Or NULL for a box. Only a polygon has the rest.
    double volume, centre[DIMENSION];
    double spread[DIMENSION]; // The variance along each axis.
    float thickness;
} Extent;

typedef struct CellType {
    Extent extent;
    uint64_t material;
    bool one_way;
    uint8_t spans;      // A bit for each axis that it merges along. It is a box from end to end of those.
    uint16_t merges_as; // The first type that collides as it does, or zero if it is not solid.
} CellType;

typedef struct CellTypes {
    Asset asset;
    uint32_t count;
    const CellTypeDef *defs;   // As they were given, from type 1.
    const CellType *types;     // From type 0, which is empty.
    const uint64_t *materials; // As a geometry's, and so is the next.
    uint32_t material_count;
    bool has_one_way;
} CellTypes;

// The second is all of a GridDef but its cells.
extern const FieldTable cell_type_fields PER_DIMENSION(cell_type_fields);
extern const FieldTable grid_fields PER_DIMENSION(grid_fields);

// The rows of cell_type_fields that both dimensions have.
#define CELL_TYPE_FIELDS                                                                                              \
    {FLAG(CellTypeDef, solid, 1, true)}, {FLAG(CellTypeDef, one_way, 2, false)},                                      \
        {FIELD(CellTypeDef, material, 3, FIELD_MATERIAL, 1)}, {WHOLES(CellTypeDef, low, 4, 0, 0, CN_CELL_STEPS - 1)}, \
    {                                                                                                                 \
        WHOLES(CellTypeDef, high, 5, CN_CELL_STEPS, 1, CN_CELL_STEPS)                                                 \
    }

// Checks the types of a whole definition, and gives a reference.
cn_status cell_types_create(Memory *memory, const GridDef *given, const CellTypes **made, cn_error *error)
    PER_DIMENSION(cell_types_create);

// Each dimension has these. The first puts a checked type's polygon, if it has one, in place of its box.
cn_status extent_take_polygon(Extent *extent, const CellTypeDef *def, const Memory *memory, cn_error *error)
    PER_DIMENSION(extent_take_polygon);

// For unit mass.
typedef struct Covariance {
    double of[DIMENSION][DIMENSION];
} Covariance;
Inertia inertia_from_covariance(const Covariance *covariance) PER_DIMENSION(inertia_from_covariance);
