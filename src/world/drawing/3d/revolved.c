// Draws the shapes that are round about Y by turning their profile.
#include "world/drawing/3d/solids.h"

// In the XY plane, from the bottom pole to the top: a flat cap, an arc, the straight side, an arc and a flat cap. Any
// of them may have no length.
typedef struct Profile {
    Vec points[MOST_CIRCLE_SIDES / 2 + 8];
    uint32_t count;
    uint32_t side; // The point where the straight side starts.
} Profile;

// Between two normals, which are exact at its ends.
static void add_arc(Profile *profile, const Pen *pen, Vec centre, float radius, Vec from, Vec to) {
    float start = cn_atan2(from.y, from.x), turn = cn_atan2(to.y, to.x) - start;
    uint32_t steps = radius > 0 ? pen_arc_steps(pen, turn) : 0;
    for (uint32_t i = 0; i <= steps; ++i) {
        Vec between = i == 0 || i == steps
                          ? (i ? to : from)
                          : radius_at(vec_unit(0), vec_unit(1), start + turn * (float)i / (float)steps);
        profile->points[profile->count++] = vec_add_scaled(centre, between, radius);
    }
}

// The side touches both of a taper's balls, and joins the rims of a drum.
static Vec side_normal(const Shape *shape) {
    float narrowing = shape->end_radii[0] - shape->end_radii[1], height = 2 * shape->half_height;
    if (narrowing == 0)
        return vec_unit(0);
    if (shape->type == SHAPE_DRUM)
        return vec_direction((Vec){height, narrowing, 0});
    float sine = float_clamp(narrowing / height, -1, 1);
    return (Vec){float_sqrt((1 - sine) * (1 + sine)), sine, 0};
}

static void make_profile(Profile *profile, const Pen *pen, const Shape *shape) {
    Vec centres[2], side = side_normal(shape), up = vec_unit(1);
    float radii[2];
    for (int end = 0; end < 2; ++end) {
        float rim = shape->type == SHAPE_DRUM ? shape->end_radii[end] : 0;
        centres[end] = (Vec){rim, end ? shape->half_height : -shape->half_height, 0};
        radii[end] = shape->radius + (shape->end_radii[end] - rim);
    }
    profile->points[0] = (Vec){0, centres[0].y - radii[0], 0};
    profile->count = 1;
    add_arc(profile, pen, centres[0], radii[0], vec_negate(up), side);
    profile->side = profile->count - 1;
    add_arc(profile, pen, centres[1], radii[1], side, up);
    profile->points[profile->count++] = (Vec){0, centres[1].y + radii[1], 0};
}

static Vec turned(const Pen *pen, Vec point, uint32_t step) {
    return (Vec){point.x * pen->cosines[step], point.y, point.x * pen->sines[step]};
}

static void draw_parallel(Pen *pen, Vec point) {
    for (uint32_t step = 0; step < pen->def.circle_sides; ++step)
        pen_line(pen, turned(pen, point, step), turned(pen, point, step + 1));
}

// The lines are four meridians and the two ends of the side.
void draw_revolved(Pen *pen, const Shape *shape) {
    Profile profile;
    make_profile(&profile, pen, shape);
    uint32_t sides = pen->def.circle_sides;
    for (uint32_t i = 1; i < profile.count; ++i) {
        Vec low = profile.points[i - 1], high = profile.points[i];
        if (i == profile.side + 1)
            draw_parallel(pen, low);
        if (vec_equal(low, high))
            continue;
        if (i == profile.side + 1)
            draw_parallel(pen, high);
        for (uint32_t step = 0; step < sides; step += sides / 4)
            pen_line(pen, turned(pen, low, step), turned(pen, high, step));
        for (uint32_t step = 0; step < sides && pen->triangles.is_wanted; ++step)
            draw_quad(pen, turned(pen, low, step), turned(pen, high, step), turned(pen, high, step + 1),
                      turned(pen, low, step + 1));
    }
}
