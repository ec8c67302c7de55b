// Each segment is a cubic Hermite curve. Its end tangents are scaled by its own chord, so uneven spacing makes no
// loops.
#include "geometry/path.h"

#include "base/hash.h"
#include "geometry/geometry.h"

#include DIMENSION_FILE(geometry, frames.h)

#define LEAST_CHORD 1e-4f

// In radians a metre. At a cusp the true figure has no bound, and would fling an aligned body.
#define SHARPEST_BEND 10.0f

enum { MOST_FOLLOWING_STEPS = 24, SEARCH_SAMPLES = 8 };

cn_status path_check(const Vec *points, uint32_t count, bool closed, cn_error *error) {
    TRY(check_count("point_count", count, closed ? 3 : 2, MAX_PATH_POINTS, error));
    TRY(check_points("points", points, count, error));
    for (uint32_t i = 1; i < count + closed; ++i)
        if (vec_length(vec_sub(points[i % count], points[i - 1])) < LEAST_CHORD)
            return FAIL(error, CN_INVALID_ARGUMENT, "points", "%u and %u coincide; neighbours must be %g apart", i - 1,
                        i % count, LEAST_CHORD);
    for (uint32_t i = 1; count > 1 && i < (closed ? count + 1 : count - 1); ++i) {
        Vec in = vec_sub(points[i % count], points[i - 1]), out = vec_sub(points[(i + 1) % count], points[i % count]);
        if (vec_dot(vec_direction(in), vec_direction(out)) < -0.99f)
            return FAIL(error, CN_INVALID_ARGUMENT, "points",
                        "double back at number %u; a path must turn by less than 172 degrees", i % count);
    }
    return CN_OK;
}

uint64_t path_hash(const Vec *points, uint32_t count, bool closed) {
    return hash_finish(points_hash(points, count, hash_word(hash_text(0, "path"), closed)));
}

// point + t (first + t (second + t third)).
typedef struct Cubic {
    Vec point, first, second, third;
} Cubic;

static Cubic cubic_of(const Knot *knot) {
    Vec chord = vec_sub(knot[1].point, knot->point);
    Vec start = vec_scale(knot->tangent, vec_length(chord)), end = vec_scale(knot[1].tangent, vec_length(chord));
    Vec third = vec_add_scaled(vec_add(start, end), chord, -2);
    return (Cubic){knot->point, start, vec_sub(vec_sub(chord, start), third), third};
}

static Vec cubic_at(const Cubic *c, float t) {
    return vec_add_scaled(c->point, vec_add_scaled(c->first, vec_add_scaled(c->second, c->third, t), t), t);
}

static Vec cubic_slope(const Cubic *c, float t) {
    return vec_add_scaled(c->first, vec_add_scaled(vec_scale(c->second, 2), c->third, 3 * t), t);
}

// Five-point Gauss-Legendre quadrature.
static float cubic_length(const Cubic *c, float end) {
    static const float nodes[] = {0.04691008f, 0.23076534f, 0.5f, 0.76923466f, 0.95308992f};
    static const float weights[] = {0.11846344f, 0.23931434f, 0.28444444f, 0.23931434f, 0.11846344f};
    float sum = 0;
    for (size_t i = 0; i < COUNT_OF(nodes); ++i)
        sum += weights[i] * vec_length(cubic_slope(c, end * nodes[i]));
    return sum * end;
}

// That of the circle through the three points. Round the ends of an open path there may be none.
static Vec tangent_between(Vec before, Vec point, Vec after) {
    Vec in = vec_sub(point, before), out = vec_sub(after, point);
    Vec sum = vec_add(vec_scale(vec_direction(in), vec_length(out)), vec_scale(vec_direction(out), vec_length(in)));
    return vec_direction(vec_length(sum) > 1e-3f * vec_length(out) ? sum : out);
}

// An open end mirrors its neighbour's tangent in the chord, which carries that circle on.
static Vec end_tangent(Vec chord, Vec neighbour) {
    Vec along = vec_direction(chord);
    float cosine = vec_dot(along, neighbour);
    return cosine > 0 ? vec_add_scaled(vec_negate(neighbour), along, 2 * cosine) : along;
}

static void set_tangents(Path *path, const Vec *points) {
    uint32_t count = path->point_count, last = path->segment_count;
    Knot *knots = path->knots;
    for (uint32_t i = 0; i <= last; ++i)
        knots[i] = (Knot){
            .point = points[i % count],
            .tangent = tangent_between(points[(i + count - 1) % count], points[i % count], points[(i + 1) % count])};
    if (path->closed)
        return;
    Vec first_chord = vec_sub(points[1], points[0]), last_chord = vec_sub(points[last], points[last - 1]);
    knots[0].tangent = end_tangent(first_chord, last > 1 ? knots[1].tangent : vec_direction(first_chord));
    knots[last].tangent = end_tangent(last_chord, knots[last - 1].tangent);
}

// Frames are carried along without twisting, and then rolled level where the path is not steep.
static void set_frames(Path *path) {
    Knot *knots = path->knots;
    knots->frame = frame_along(knots->tangent, vec_unit(1));
    for (Knot *knot = knots; knot < knots + path->segment_count; ++knot) {
        Cubic cubic = cubic_of(knot);
        Rot carried = rot_mul(rot_between(knot->tangent, knot[1].tangent), knot->frame);
        bool closes = path->closed && knot + 1 == knots + path->segment_count;
        knot->roll = closes ? roll_to(carried, knots->frame) : roll_to_level(carried);
        knot[1].frame = frame_rolled(carried, knot->roll);
        knot[1].distance = knot->distance + cubic_length(&cubic, 1);
    }
}

Path *path_create(const Memory *memory, const Vec *points, uint32_t count, bool closed) {
    uint32_t segment_count = count - !closed;
    Path *path = (Path *)asset_create(memory, sizeof(Path) + (segment_count + 1) * sizeof(Knot) + count * sizeof(Vec));
    if (!path)
        return NULL;
    path->asset.hash = path_hash(points, count, closed);
    path->point_count = count;
    path->segment_count = segment_count;
    path->closed = closed;
    points_copy((Vec *)(path->knots + segment_count + 1), points, count);
    set_tangents(path, path_points(path));
    set_frames(path);
    return path;
}

float path_search(const Path *path, Vec point) {
    float best = 0, least = FLT_MAX;
    for (uint32_t segment = 0; segment < path->segment_count; ++segment) {
        Cubic cubic = cubic_of(&path->knots[segment]);
        for (int sample = 0; sample <= SEARCH_SAMPLES; ++sample) {
            float t = (float)sample / SEARCH_SAMPLES, distance = vec_length(vec_sub(cubic_at(&cubic, t), point));
            if (distance < least)
                least = distance, best = (float)segment + t;
        }
    }
    return best;
}

Vec path_point(const Path *path, float place) {
    uint32_t segment = (uint32_t)float_clamp(place, 0, (float)(path->segment_count - 1));
    Cubic cubic = cubic_of(&path->knots[segment]);
    return cubic_at(&cubic, float_clamp(place - (float)segment, 0, 1));
}

float path_place(const Path *path, float distance) {
    const Knot *knot = path->knots;
    while (knot + 1 < path->knots + path->segment_count && knot[1].distance <= distance)
        ++knot;
    Cubic cubic = cubic_of(knot);
    float t = 0;
    for (int bit = 1; bit <= FLT_MANT_DIG; ++bit) {
        float further = t + 1 / (float)(1 << bit);
        t = knot->distance + cubic_length(&cubic, further) <= distance ? further : t;
    }
    return (float)(knot - path->knots) + t;
}

static Rot frame_at(const Knot *knot, const Cubic *cubic, float t) {
    Vec slope = cubic_slope(cubic, t);
    Vec tangent = vec_length(slope) > 1e-3f * LEAST_CHORD ? vec_direction(slope) : knot->tangent;
    return frame_rolled(rot_mul(rot_between(knot->tangent, tangent), knot->frame), knot->roll * t);
}

// Newton's method, damped where the point is beyond the centre of the bend or far along.
static float step_towards(const Cubic *cubic, float t, Vec point) {
    Vec slope = cubic_slope(cubic, t), apart = vec_sub(point, cubic_at(cubic, t));
    Vec bend = vec_add_scaled(vec_scale(cubic->second, 2), cubic->third, 6 * t);
    float square = vec_dot(slope, slope);
    float step = vec_dot(apart, slope) / float_max(float_max(square - vec_dot(apart, bend), 0.5f * square), FLT_MIN);
    return float_clamp(step, -1, 1);
}

Station path_follow(const Path *path, Vec point, float place) {
    uint32_t last = path->segment_count - 1, segment = (uint32_t)float_clamp(place, 0, (float)last);
    float t = float_clamp(place - (float)segment, 0, 1), laps = 0;
    Cubic cubic = cubic_of(&path->knots[segment]);
    for (int round = 0; round < MOST_FOLLOWING_STEPS; ++round) {
        float step = step_towards(&cubic, t, point);
        bool leaves = (t == 1 && step > 0 && (path->closed || segment < last)) ||
                      (t == 0 && step < 0 && (path->closed || segment > 0));
        if (leaves) {
            laps += step > 0 ? (float)(segment == last) : -(float)(segment == 0);
            segment = (segment + (step > 0 ? 1 : last)) % path->segment_count;
            cubic = cubic_of(&path->knots[segment]);
            t = 1 - t;
            step = step_towards(&cubic, t, point);
        }
        float before = t;
        t = float_clamp(t + step, 0, 1);
        if (float_abs(t - before) < 1e-4f && (leaves || t == before || (t > 0 && t < 1)))
            break;
    }
    const Knot *knot = &path->knots[segment];
    const float reach = 0.01f;
    Rot turn = rot_mul(frame_at(knot, &cubic, t + reach), rot_invert(frame_at(knot, &cubic, t - reach)));
    float span = float_max(2 * reach * vec_length(cubic_slope(&cubic, t)), reach * LEAST_CHORD);
    Spin bend = spin_scale(rot_to_turn(turn), 1 / span);
    bend = spin_scale(bend, SHARPEST_BEND / float_max(spin_length(bend), SHARPEST_BEND));
    return (Station){{cubic_at(&cubic, t), frame_at(knot, &cubic, t)},
                     bend,
                     (float)segment + t,
                     knot->distance + cubic_length(&cubic, t),
                     laps};
}
