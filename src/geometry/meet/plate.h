// A facet with its directions worked out, and what each dimension supplies about one.
#pragma once

#include "geometry/parts.h"

typedef struct Plate {
    Vec corners[DIMENSION];
    Vec normal;           // Outwards, if its surface is closed.
    Vec sides[DIMENSION]; // Unit vectors in its plane that face out from its rim. Side i passes through corner i.
} Plate;

enum { MAX_EDGE_AXES = 9 };

// The normal is on the side that sees a triangle counter-clockwise, or to the right of a segment.
Plate plate_of(const Vec corners[DIMENSION]) PER_DIMENSION(plate_of);

// Writes the unit vectors that are across an edge of each, and returns how many. 2D has none.
uint32_t plates_edge_axes(const Plate *a, const Plate *b, Vec axes[MAX_EDGE_AXES]) PER_DIMENSION(plates_edge_axes);

// Of a mesh or a height field: 1 where plate_of's normal faces out of a closed one, -1 where it faces in, or else 0.
float facet_outwardness(const Shape *surface, uint32_t facet) PER_DIMENSION(facet_outwardness);

// The sine of an angle by which a contact's normal may miss those that a surface has there.
#define LEANING_SINE 0.03f

// Whether a plane across `normal` can rest on the surface where this facet goes farthest along it: that is, whether no
// neighbour rises from there. An inner edge or corner of a flat surface takes only the face's own normal.
bool surface_offers(const Shape *surface, const Vec corners[DIMENSION], Vec normal) PER_DIMENSION(surface_offers);
