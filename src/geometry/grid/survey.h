// Finds the parts of a grid that hold together, by flooding from box to box, and cuts them out.
#pragma once

#include "base/map.h"
#include "geometry/grid/revise.h"

typedef struct GridPart {
    uint32_t mark; // That its boxes have.
    uint32_t first_cell, cell_count;
    uint32_t faces; // Of the grid, that it lies against.
    Cells cells;
    CellMoments moments;
    bool is_taken; // The flood of any other may have stopped short.
} GridPart;

typedef struct Survey {
    Memory *memory;
    const Grid *grid;
    Table marks; // By the boxes' numbers.
    uint32_t marked_count;
    Buffer parts; // By mark.
    uint32_t part_count;
    Buffer order; // The parts that are taken, by their first cells: that, and in the low half the mark.
    uint32_t taken_count;
    Buffer seeds, heap;
    uint32_t seed_count, heap_count;
    bool lacks_memory;
} Survey;

Survey survey_make(Memory *memory, const Grid *grid) PER_DIMENSION(survey_make);
void survey_release(Survey *survey) PER_DIMENSION(survey_release);

// A survey is used for one of these. The first takes every part that has a cell in a range.
cn_status survey_take_all(Survey *survey, Cells cells, cn_error *error) PER_DIMENSION(survey_take_all);

// The grid differs from `before` within `changed`. Of the parts that have a changed cell or are face to face with one,
// this takes those that lie against none of the anchor faces; or with no anchors, all but the largest. It looks no
// farther than it needs to be sure.
cn_status survey_take_loose(Survey *survey, const Grid *before, Cells changed, uint32_t anchors, cn_error *error)
    PER_DIMENSION(survey_take_loose);

// Of those that are taken.
static inline const GridPart *survey_part(const Survey *survey, uint32_t index) {
    return (const GridPart *)survey->parts.data + (uint32_t)((const uint64_t *)survey->order.data)[index];
}

// A grid of just one part, and the grid without any that are taken.
cn_status survey_cut_part(const Survey *survey, const GridPart *part, Geometry **grid, cn_error *error)
    PER_DIMENSION(survey_cut_part);
cn_status survey_cut_rest(const Survey *survey, Geometry **rest, Changes *changes, cn_error *error)
    PER_DIMENSION(survey_cut_rest);
