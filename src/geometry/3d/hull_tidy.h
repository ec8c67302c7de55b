// Takes the noise out of an exact hull: drops vertices that barely stand out, and joins flat triangles into faces.
#pragma once

#include "geometry/3d/quickhull.h"

enum { NO_EDGE = UINT16_MAX, NO_FACE = UINT16_MAX };

typedef struct Tidy {
    const Surface *surface;
    bool *kept;            // For each point.
    uint16_t *leaving;     // For each point, a half-edge that leaves it, or NO_EDGE if it is not on the surface.
    uint16_t *degrees;     // For each point, the number of faces that meet there.
    uint16_t *faces;       // For each triangle.
    uint16_t *first_edges; // For each face, a half-edge of its border.
    uint16_t *next_edges, *previous_edges; // For each half-edge of a border, its neighbours in that border.
    uint16_t *open_edges;                  // A stack of those that the growing face has yet to try crossing.
    struct Seed *seeds;
    uint32_t face_count;
    uint32_t corner_count; // Over all faces.
} Tidy;

void tidy_lay_out(Tidy *tidy, const Surface *surface, Carver *carver) PER_DIMENSION(tidy_lay_out);

// Sets `kept` and `leaving`, and keeps all that are on the surface.
void tidy_keep_vertices(Tidy *tidy) PER_DIMENSION(tidy_keep_vertices);

// Sets `kept` and `leaving`. Every point that is not kept is within the tolerance of the hull of those that are.
void tidy_choose_vertices(Tidy *tidy) PER_DIMENSION(tidy_choose_vertices);

// Sets the rest, for a surface whose points were all kept. Faces are convex and flat within the tolerance, and at least
// three meet at each vertex.
void tidy_merge_faces(Tidy *tidy) PER_DIMENSION(tidy_merge_faces);
