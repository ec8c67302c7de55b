// Takes any shape apart into the solids, facets and planes that are near the region.
#include "world/drawing/shapes.h"

uint32_t cut_polygon(Vec corners[MOST_CUT_CORNERS], uint32_t count, Vec normal, float offset) {
    // Rounding can make a sliver cross more than twice.
    Vec kept[2 * MOST_CUT_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        Vec from = corners[i], to = corners[(i + 1) % count];
        float before = vec_dot(normal, from) - offset, after = vec_dot(normal, to) - offset;
        if (before <= 0)
            kept[kept_count++] = from;
        if ((before < 0 && after > 0) || (before > 0 && after < 0))
            kept[kept_count++] = vec_add_scaled(from, vec_sub(to, from), before / (before - after));
    }
    kept_count = uint_min(kept_count, count + 1);
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

void draw_endless_line(Pen *pen, Bounds window, Vec point, Vec direction) {
    float enter = -FLT_MAX, leave = FLT_MAX;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float low = vec_axis(vec_sub(window.low, point), axis), high = vec_axis(vec_sub(window.high, point), axis);
        float pace = vec_axis(direction, axis);
        if (float_abs(pace) > FLT_EPSILON) {
            enter = float_max(enter, float_min(low / pace, high / pace));
            leave = float_min(leave, float_max(low / pace, high / pace));
        } else if (low > 0 || high < 0) {
            return;
        }
    }
    if (enter < leave)
        pen_line(pen, vec_add_scaled(point, direction, enter), vec_add_scaled(point, direction, leave));
}

// The plane's own origin may be far away, so its place is found in doubles, and it is drawn from the window's middle.
static void draw_plane_in_view(Pen *pen) {
    const DrawDef *def = &pen->def;
    Vec half =
        def->has_region ? vec_scale(pos_sub(def->region_high, def->region_low), 0.5f) : vec_splat(def->plane_reach);
    Pos middle = def->has_region ? pos_add(def->region_low, half) : def->origin, position = pen->position;
    PlaneView view = {.window = {vec_negate(half), half}, .rotation = pen->rotation};
    for (uint32_t own = 0; own < DIMENSION; ++own) {
        Vec along = rot_apply(view.rotation, vec_unit(own));
        for (int axis = 0; axis < DIMENSION; ++axis)
            view.within[own] +=
                (((const double *)&middle)[axis] - ((const double *)&position)[axis]) * vec_axis(along, axis);
    }
    view.point = vec_scale(rot_apply(view.rotation, vec_unit(1)), (float)-view.within[1]);
    view.within[1] = 0;
    if (!def->has_region) {
        middle = pos_add(middle, view.point);
        view.point = vec_splat(0);
    }
    pen_move(pen, middle, ROT_IDENTITY);
    draw_plane(pen, &view);
    pen_move(pen, position, view.rotation);
}

typedef struct Walk {
    Pen *pen;
    const Shape *whole;
    bool is_sensor;
} Walk;

static void visit_part(void *context, const Part *part) {
    const Walk *walk = context;
    Pen *pen = walk->pen;
    if (!shape_has_children(walk->whole)) {
        draw_facet(pen, walk->whole, part);
        return;
    }
    Pos position = pen->position;
    Rot rotation = pen->rotation;
    pen_move(pen, pos_add(position, rot_apply(rotation, part->pose.position)), rot_mul(rotation, part->pose.rotation));
    pen_shape(pen, &part->shape, walk->is_sensor);
    pen_move(pen, position, rotation);
}

static void draw_parts(Pen *pen, const Shape *shape, bool is_sensor) {
    Beam beam = beam_at(pen_narrow(pen, shape_bounds(shape, (Transform){.rotation = ROT_IDENTITY})));
    if (vec_least(vec_sub(beam.bounds.high, beam.bounds.low)) >= 0)
        shape_assembly(shape)->visit(shape, &beam, visit_part, &(Walk){pen, shape, is_sensor});
}

// It stays closed where it leaves the region.
static void draw_whole_solid(Pen *pen, const Shape *shape) {
    bool has_region = pen->def.has_region;
    pen->def.has_region = false;
    draw_solid(pen, shape);
    pen->def.has_region = has_region;
}

void pen_shape(Pen *pen, const Shape *shape, bool is_sensor) {
    bool is_bare_facet = shape->type == SHAPE_FACET && shape->radius == 0;
    cn_drawn_kind kind = shape->type == SHAPE_PLANE                ? CN_DRAWN_PLANE
                         : is_bare_facet || shape_has_parts(shape) ? CN_DRAWN_SURFACE
                                                                   : CN_DRAWN_SOLID;
    pen_set_kind(pen, is_sensor ? CN_DRAWN_SENSOR : kind);
    if (shape->type == SHAPE_PLANE)
        draw_plane_in_view(pen);
    else if (shape_has_parts(shape))
        draw_parts(pen, shape, is_sensor);
    else if (is_bare_facet)
        draw_facet(pen, shape, &(Part){.shape = *shape});
    else if (pen_sees(pen, shape_bounds(shape, (Transform){vec_splat(0), pen->rotation})))
        draw_whole_solid(pen, shape);
}
