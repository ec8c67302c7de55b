// Sums the mass of triangles, or of the volume that they enclose, in a form that any scale can be applied to later.
#pragma once

#include "geometry/3d/precise.h"
#include "geometry/shape.h"

// Integrals over an area or a volume.
typedef struct Moments {
    double size;
    Precise first;    // Of x, y and z.
    Precise squares;  // Of xx, yy and zz.
    Precise products; // Of xy, yz and zx.
} Moments;

void moments_add(Moments *sum, const Moments *term, double weight) PER_DIMENSION(moments_add);
void moments_add_triangle(Moments *sum, const Precise corners[3]) PER_DIMENSION(moments_add_triangle);

// The tetrahedron from the origin to the triangle. It counts as negative if the origin sees the corners
// counter-clockwise.
void moments_add_tetrahedron(Moments *sum, const Precise corners[3]) PER_DIMENSION(moments_add_tetrahedron);

// These take moments of some size that were measured from `origin`. A shell's mass goes where the scale carries it, as
// that of a stretched skin does.
Solid moments_shell(const Moments *area, Vec origin, Vec scale) PER_DIMENSION(moments_shell);
Solid moments_solid(const Moments *volume, Vec origin, Vec scale) PER_DIMENSION(moments_solid);
