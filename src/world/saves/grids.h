// A grid as bytes: its definition, and then its tree, with each chunk as runs of one type.
#pragma once

#include "world/saves/library.h"

void write_saved_grid(Writer *writer, const Geometry *geometry) PER_DIMENSION(write_saved_grid);
cn_status read_saved_grid(Reader *reader, const Maker *maker, Geometry **grid) PER_DIMENSION(read_saved_grid);
