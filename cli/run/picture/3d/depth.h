// A depth buffer over a 3D picture. It says what can be seen; the picture itself stays lines and polygons.
#pragma once

#include "run/picture/picture.h"

// Samples to a pixel, each way.
enum { SAMPLES = 2 };

// In pixels: things that differ in depth by less than this are level.
#define DEPTH_TOLERANCE 0.05

// A triangle as it is seen.
typedef struct Face {
    Dot corners[3]; // Always in the same turn, whichever side is seen.
    Slope depth;
    bool is_back;
} Face;

// Returns false if it is seen edge on.
bool face_of(const Picture *picture, uint32_t triangle, Face *face);

// The same, but also false for the back of a solid, which its front hides, and of a plane, which is clear from below.
bool take_face(const Picture *picture, uint32_t triangle, Face *face);

static inline bool is_opaque(const Picture *picture, uint32_t triangle) {
    return picture->triangles.colours[(size_t)3 * triangle].alpha == UINT8_MAX;
}

static inline bool is_scenery(const Picture *picture, uint32_t triangle) {
    return picture->triangles.states[triangle] == CN_DRAWN_STATIC;
}

// Of the side that is seen, in the camera's axes.
static inline Vec face_normal(const Face *face) {
    return vec_direction((Vec){(float)-face->depth.a, (float)face->depth.b, 1});
}

// It is positive inside the face.
static inline Slope face_side(const Face *face, int side) {
    Dot from = face->corners[side], to = face->corners[(side + 1) % 3];
    return (Slope){from.y - to.y, to.x - from.x, from.x * to.y - from.y * to.x};
}

typedef struct Sample {
    float depth;
    uint32_t triangle; // The nearest, or NONE.
} Sample;

typedef struct Depths {
    Sample *samples;
    int width, height;
} Depths;

static inline Sample *sample_at(const Depths *depths, int x, int y) {
    return &depths->samples[(size_t)y * (size_t)depths->width + (size_t)x];
}

// Returns false when out of memory. The caller frees `samples`.
bool depths_init(Depths *depths, const Svg *svg);

// Goes through the samples that a face covers: `for (Scan scan = scan_of(depths, &face); scan_next(&scan);)`.
typedef struct Scan {
    const Depths *depths;
    const Face *face;
    int x, last_x, y, last_y;
    Sample *sample;
    float depth; // The face's there.
} Scan;

Scan scan_of(const Depths *depths, const Face *face);
bool scan_next(Scan *scan);

// Adds the opaque faces of the scenery, or those of all else.
void record_depths(const Picture *picture, const Depths *depths, bool of_scenery);

// Paints the parts of a line that nothing hides.
void paint_seen_line(Picture *picture, const Depths *depths, Vec start, Vec end, cn_colour colour, float width);
