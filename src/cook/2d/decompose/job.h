// What the steps of a decomposition share. A piece is the part of the solid that is in a convex cell.
#pragma once

#include "cook/2d/decompose/figure.h"

typedef struct Piece {
    Pile triangles; // Empty once merging starts.
    Pile hull;
    Pile corners; // Those of the hull that the budget keeps.
    double area;  // Of the hull.
    Excess excess;
    double shortfall;
    bool is_final; // No cut divides it.
} Piece;

typedef struct Job {
    Workshop shop;
    Figure figure;
    double tolerance, thickness;
    uint32_t budget;
    Piece *pieces;
    uint32_t piece_count;
    Piece trial;
    Pile points;
} Job;

static inline double piece_error(const Piece *piece) { return greater(piece->excess.distance, piece->shortfall); }

// The first sets the hull and its area from the job's points, and the second the rest. See figure_excess for `enough`.
void piece_wrap(Job *job, Piece *piece) PER_DIMENSION(piece_wrap);
void piece_measure(Job *job, Piece *piece, double enough) PER_DIMENSION(piece_measure);
void piece_release(Job *job, Piece *piece) PER_DIMENSION(piece_release);

// False if no line leaves some of the piece on each side.
bool cut_choose(Job *job, const Piece *piece, Divider *line) PER_DIMENSION(cut_choose);

// Merges pieces until there are at most `most`, and then while that keeps them within the tolerance.
cn_status pieces_merge(Job *job, uint32_t most, Stage stage) PER_DIMENSION(pieces_merge);
