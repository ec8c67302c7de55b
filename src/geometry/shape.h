// A shape as geometry works with it, and what every shape can say of itself. shape_def.h makes one from a caller's.
#pragma once

#include "base/algebra.h"
#include "base/asset.h"
#include "base/fields.h"

typedef CN(geometry) Geometry;

// The range of a shape's sizes, and the limit on its coordinates, in metres.
#define MIN_SHAPE_SIZE 1e-4
#define MAX_SHAPE_SIZE 1e6

// A convex shape is a core, grown on all sides by `radius`. These name the cores, and the members that give them.
typedef enum ShapeType {
    SHAPE_BALL,    // A point.
    SHAPE_CAPSULE, // The Y axis, to `half_height` each way.
    SHAPE_BOX,     // `half_extents`.
    SHAPE_HULL,    // `geometry`, stretched by `scale`.
    SHAPE_TAPER,   // The hull of two balls of `end_radii` at a capsule's ends. One radius is zero.
    SHAPE_DRUM,    // The hull of two level discs there, in 3D: a cylinder or a cone. One radius may be zero.
    SHAPE_FACET,   // `corners`: a triangle, or in 2D a segment.

    // These have no radius. All but the first are `geometry`, stretched by `scale`, and are made of parts.
    SHAPE_PLANE, // All that is below y = 0.
    SHAPE_MESH,  // Of facets: in 2D, a chain.
    SHAPE_HEIGHT_FIELD,
    SHAPE_COMPOUND, // The parts of these two are shapes with poses of their own.
    SHAPE_GRID,
} ShapeType;

// Members that the type does not use are zero.
typedef struct Shape {
    ShapeType type;
    float radius;
    float half_height;
    union {
        struct {
            Vec half_extents;
            Vec scale;
            float end_radii[2]; // The bottom's and the top's.
        };
        Vec corners[DIMENSION];
    };
    const Geometry *geometry;
} Shape;

// The head of all geometry. The arrays that follow are in the same block.
struct CN(geometry) {
    Asset asset;
    CN(shape_type) type;
    Bounds bounds;
    uint32_t part_count;       // The numbers of its parts are below this. A hull has none.
    uint32_t material_count;   // Of the materials that its parts name, at any depth.
    const uint64_t *materials; // Their ids, in rising order, each once, and none of them zero.
    bool has_one_way;          // Whether a part at any depth may be a one-way cell.
};

static inline bool shape_is_convex(const Shape *shape) { return shape->type < SHAPE_PLANE; }
static inline bool shape_has_parts(const Shape *shape) { return shape->type > SHAPE_PLANE; }
static inline bool shape_has_children(const Shape *shape) { return shape->type >= SHAPE_COMPOUND; }

// Whether its surface has no thickness.
static inline bool is_sheet(const Shape *shape) {
    return shape->type == SHAPE_FACET ? shape->radius == 0
                                      : shape->type == SHAPE_MESH || shape->type == SHAPE_HEIGHT_FIELD;
}

// Of a shape that has geometry.
static inline bool shape_is_scaled(const Shape *shape) { return !vec_equal(shape->scale, vec_splat(1)); }

// The point of a convex shape's core that is farthest in a direction, which may have any length but zero.
Vec shape_support(const Shape *shape, Vec direction) PER_DIMENSION(shape_support);

// How far a plane's bounds go: beyond all positions.
#define PLANE_EXTENT 4e9f

// Tight for convex shapes, but for hulls of many vertices, which give their turned local bounds as meshes do.
Bounds shape_bounds(const Shape *shape, Transform pose) PER_DIMENSION(shape_bounds);

// The distance from `point` to the farthest point of the core, or more. A turn about `point` by a small angle changes
// the surface by at most this times the angle; for a ball about its centre that is zero. A shape that is not convex is
// its own core.
float shape_reach(const Shape *shape, Vec point) PER_DIMENSION(shape_reach);

typedef struct Solid {
    float volume; // Area in 2D. Zero in a shape that encloses nothing.
    Vec centre;
    Inertia inertia; // About the centre, for unit mass. With no volume, these two are those of a thin shell.
    // In a convex shape, of the largest ball about the centre that is inside. In one of parts, half the thickness that
    // contacts have to work with: the least of a compound's children's, or an estimate.
    float inner_radius;
} Solid;

Solid shape_solid(const Shape *shape) PER_DIMENSION(shape_solid);

// The radius that a convex shape rolls on, or zero if it is not round.
static inline float shape_roundness(const Shape *shape) {
    bool has_ends = shape->type == SHAPE_TAPER || shape->type == SHAPE_DRUM;
    return has_ends ? shape->radius + 0.5f * (shape->end_radii[0] + shape->end_radii[1]) : shape->radius;
}
