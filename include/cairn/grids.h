// What grids have in common in 2D and 3D.
#ifndef CAIRN_GRIDS_H
#define CAIRN_GRIDS_H

#include "common.h"

enum {
    CN_CHUNK_SIDE = 16, ///< In cells. Chunks start at multiples of this, and are what an edit rebuilds.
    CN_CELL_STEPS = 16, ///< A type's extent is given in these parts of a cell's side.
};

/// Bits for the faces of a grid or of a cell. A 2D one has the first four.
enum {
    CN_FACE_LOW_X = 1,
    CN_FACE_HIGH_X = 2,
    CN_FACE_LOW_Y = 4,
    CN_FACE_HIGH_Y = 8,
    CN_FACE_LOW_Z = 16,
    CN_FACE_HIGH_Z = 32,
};

/// What an edit does to each cell under its brush.
typedef enum cn_grid_action {
    CN_GRID_CARVE, ///< Empties it.
    CN_GRID_FILL,  ///< Gives it the edit's type.
    CN_GRID_PAINT, ///< Gives it the edit's type, unless it is empty.
    CN_GRID_SET,   ///< Gives it its own type from the edit's list. The brush must be a range of cells.
} cn_grid_action;

/// The last three cover each cell whose centre is in them or on them, and may reach outside the grid.
typedef enum cn_brush { CN_BRUSH_CELLS, CN_BRUSH_BOX, CN_BRUSH_BALL, CN_BRUSH_CAPSULE } cn_brush;

/// Bits for one cell's share of a border. With neither, it is closed all over, and by one side at a time.
enum { CN_BORDER_TOUCHES = 1, CN_BORDER_IS_OPEN = 2 };

#endif
