// What the steps of a decomposition share. Lengths are in the working frame.
//
// A piece is the part of the solid that is in a convex cell. The corners of its hull are all among the corners of the
// triangles, once those are clipped to the cell, and those corners of the cell that are in the solid. So a cut needs no
// cap, and the mesh need not be closed.
#pragma once

#include "cook/3d/decompose/figure.h"
#include "cook/3d/decompose/wrapper.h"

enum { MOST_WALLS = 40 };

// The cell is what is below all its walls.
typedef struct Region {
    Cloud triangles; // A corner of the cell is here as a triangle of three equal points.
    Divider walls[MOST_WALLS];
    uint32_t wall_count;
} Region;

// The farthest that a hull reaches from the solid, and where.
typedef struct Excess {
    double distance;
    Precise place;
} Excess;

typedef struct Piece {
    Region region; // Empty once merging starts.
    Cloud vertices;
    double cost;
    Excess excess;
    bool is_final; // No cut divides it.
} Piece;

typedef struct Job {
    Workshop shop;
    Wrapper wrapper;
    Figure figure;
    double tolerance, thickness;
    double noise; // A point this near a plane is in it.
    Piece *pieces;
    uint32_t piece_count;
    Region sketch, half, quarter; // For choosing cuts.
    Cloud points;
    Buffer planes;
} Job;

// What cuts and merges make least: the volume of the wrapper's hull when it has been given the thickness. The solid's
// own volume is the same however it is cut, so it need not be known.
static inline double job_cost(const Job *job) { return job->wrapper.volume + job->wrapper.area * job->thickness / 2; }

static inline cn_status job_report(const Job *job, Stage stage, float part) {
    return workshop_report(&job->shop, stage, part);
}

static inline Divider divider_reversed(Divider plane) {
    return (Divider){precise_scale(plane.normal, -1), -plane.offset};
}

// Sets `part` to what is below the plane. `whole` must have room for another wall.
void region_clip(Job *job, const Region *whole, Divider plane, Region *part) PER_DIMENSION(region_clip);

// Leaves the region's hull in the wrapper, and returns its cost.
double region_wrap(Job *job, const Region *region) PER_DIMENSION(region_wrap);

// Measures the wrapper's hull, by samples. It may stop once the distance is over `enough`.
Excess excess_measure(Job *job, double enough) PER_DIMENSION(excess_measure);

// False if no plane leaves some of the piece on each side.
bool cut_choose(Job *job, const Piece *piece, Divider *plane) PER_DIMENSION(cut_choose);

// Merges pieces until there are at most `most`, and then while that keeps them within the tolerance.
cn_status pieces_merge(Job *job, uint32_t most, Stage stage) PER_DIMENSION(pieces_merge);
