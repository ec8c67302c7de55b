// Paths: smooth curves through points, with a frame and a distance at every place.
#pragma once

#include "base/algebra.h"
#include "base/asset.h"
#include "base/error.h"

enum { MAX_PATH_POINTS = 4096 };

// The start of a segment. A closed path has its first knot again at the end.
typedef struct Knot {
    Vec point;
    Vec tangent;    // A unit vector.
    Rot frame;      // Its X is the tangent.
    float roll;     // What the frame turns about the tangent over the segment.
    float distance; // Along the path from its start.
} Knot;

// The given points follow the knots.
typedef struct Path {
    Asset asset;
    uint32_t point_count, segment_count;
    bool closed;
    Knot knots[];
} Path;

static inline const Vec *path_points(const Path *path) { return (const Vec *)(path->knots + path->segment_count + 1); }
static inline float path_length(const Path *path) { return path->knots[path->segment_count].distance; }

cn_status path_check(const Vec *points, uint32_t count, bool closed, cn_error *error) PER_DIMENSION(path_check);

// Both take checked points. The second gives NULL when out of memory.
uint64_t path_hash(const Vec *points, uint32_t count, bool closed) PER_DIMENSION(path_hash);
Path *path_create(const Memory *memory, const Vec *points, uint32_t count, bool closed) PER_DIMENSION(path_create);

// A place is a segment's number plus a fraction of it.
typedef struct Station {
    Transform pose;
    Spin bend; // How the frame turns for each metre along the path.
    float place;
    float distance; // From the start.
    float laps;     // How many times the search passed the start going forwards, less those going back.
} Station;

// The place nearest to a point: of all, or by following the path from another place, which may be any number.
float path_search(const Path *path, Vec point) PER_DIMENSION(path_search);
Station path_follow(const Path *path, Vec point, float place) PER_DIMENSION(path_follow);

// The point at a place, and the place at a distance from the start. Both are held within the path's ends.
Vec path_point(const Path *path, float place) PER_DIMENSION(path_point);
float path_place(const Path *path, float distance) PER_DIMENSION(path_place);
