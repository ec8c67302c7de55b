// Each site is the best of a few that are drawn from the solid: the farthest from those before it. This is Mitchell's
// best-candidate sampling, which leaves cells irregular but seldom thin.
#include "geometry/fracture/sites.h"

#include "base/hash.h"
#include "geometry/fracture/cell.h"
#include "geometry/geometry.h"

enum { CANDIDATES = 4, MOST_DRAWS = 64 };

typedef struct Sower {
    const Fragments *fragments;
    uint64_t state;
    double volume;
    Vec middle, flat; // Sites lose the part of their offset from the middle that is along `flat`, which may be zero.
} Sower;

// In [0, 1).
static float draw_fraction(Sower *sower) {
    return (float)(hash_finish(sower->state += 0x9e3779b97f4a7c15u) >> 40) * 0x1p-24f;
}

static Solid solid_of(const Fragment *fragment) {
    return shape_solid(&(Shape){.type = SHAPE_HULL, .scale = vec_splat(1), .geometry = fragment->facets});
}

static const Fragment *draw_fragment(Sower *sower) {
    double left = draw_fraction(sower) * sower->volume;
    uint32_t index = 0;
    while (index + 1 < sower->fragments->count && (left -= solid_of(fragment_at(sower->fragments, index)).volume) >= 0)
        ++index;
    return fragment_at(sower->fragments, index);
}

// How far out a point is, on the way from a hull's centre to its surface, which is at one.
static double gauge(const Geometry *hull, Vec centre, Vec point) {
    double most = 0;
    for (uint32_t i = 0; i < hull_side_count(hull); ++i) {
        HalfSpace side = hull_side(hull, i);
        double out = 1 - height_over(side, precise_from(point)) / height_over(side, precise_from(centre));
        most = out > most ? out : most;
    }
    return most;
}

// A hull that fills little of its bounds may be missed every time. The last miss is then pulled in.
static Vec draw_point(Sower *sower) {
    const Fragment *fragment = draw_fragment(sower);
    Bounds bounds = fragment->facets->bounds;
    Vec centre = solid_of(fragment).centre, point = centre;
    double out = 2;
    for (int draw = 0; draw < MOST_DRAWS && out > 1; ++draw) {
        float fractions[DIMENSION];
        for (int axis = 0; axis < DIMENSION; ++axis)
            fractions[axis] = draw_fraction(sower);
        point = vec_add(bounds.low, vec_mul(vec_sub(bounds.high, bounds.low), vec_from_axes(fractions)));
        out = gauge(fragment->facets, centre, point);
    }
    if (out > 1)
        point = vec_add_scaled(centre, vec_sub(point, centre), draw_fraction(sower) / (float)out);
    return transform_apply(fragment->pose, point);
}

static Vec flattened(const Sower *sower, Vec point) {
    return vec_add_scaled(point, sower->flat, -vec_dot(sower->flat, vec_sub(point, sower->middle)));
}

// A slab that is thinner than two cells gets all its sites in its middle plane. Its cracks then go straight through,
// and pieces can be knocked out of it; tapered ones would wedge. Slabs are looked for in the axes of the first
// fragment. A bar is none, so in 2D nothing is.
static void look_for_slab(Sower *sower, uint32_t cell_count) {
    Transform frame = fragment_at(sower->fragments, 0)->pose;
    Bounds bounds = fragment_at(sower->fragments, 0)->facets->bounds;
    for (uint32_t i = 1; i < sower->fragments->count; ++i) {
        Fragment seen = *fragment_at(sower->fragments, i);
        seen.pose = transform_between(frame, seen.pose);
        bounds = bounds_merge(bounds, fragment_bounds(&seen));
    }
    Vec sides = vec_sub(bounds.high, bounds.low);
    sower->middle = transform_apply(frame, vec_add_scaled(bounds.low, sides, 0.5f));
    for (int axis = 0; DIMENSION == 3 && axis < 3; ++axis) {
        float thickness = vec_axis(sides, axis), a = vec_axis(sides, (axis + 1) % 3),
              b = vec_axis(sides, (axis + 2) % 3);
        if (2 * thickness < float_min(a, b) && thickness * thickness * (float)cell_count < 4 * a * b)
            sower->flat = rot_apply(frame.rotation, vec_unit((uint32_t)axis));
    }
}

// The nth site of a cluster is pulled to within a reach that rises with n, and is the radius half way.
static Precise draw_site(Sower *sower, const FractureDef *def, uint32_t index) {
    Vec site = flattened(sower, draw_point(sower));
    if (def->pattern == CN_FRACTURE_EVEN)
        return precise_from(site);
    Vec focus = flattened(sower, def->point), arm = vec_sub(site, focus);
    float reach = def->radius * float_sqrt((float)(index + 1) / (float)(def->cell_count - index));
    reach *= float_max(reach / def->radius, 1);
    return precise_from(vec_length(arm) > reach ? vec_add_scaled(focus, vec_direction(arm), reach) : site);
}

static double nearest_square(const Precise *sites, uint32_t count, Precise point) {
    double least = DBL_MAX;
    for (uint32_t i = 0; i < count; ++i) {
        double square = precise_square(precise_sub(sites[i], point));
        least = square < least ? square : least;
    }
    return least;
}

static void sow(const Fragments *fragments, const FractureDef *def, Precise *sites) {
    Sower sower = {.fragments = fragments, .state = hash_finish(def->seed)};
    for (uint32_t i = 0; i < fragments->count; ++i)
        sower.volume += solid_of(fragment_at(fragments, i)).volume;
    look_for_slab(&sower, def->cell_count);
    for (uint32_t i = 0; i < def->cell_count; ++i) {
        double best = -1;
        for (int candidate = 0; candidate < CANDIDATES; ++candidate) {
            Precise site = draw_site(&sower, def, i);
            double room = nearest_square(sites, i, site);
            if (room > best)
                best = room, sites[i] = site;
        }
    }
}

void sites_choose(const Fragments *fragments, const FractureDef *def, Precise *sites) {
    if (def->pattern == CN_FRACTURE_PLANE) {
        Precise normal = precise_unit(precise_from(def->normal));
        sites[0] = precise_sub(precise_from(def->point), normal);
        sites[1] = precise_add(precise_from(def->point), normal);
    } else if (def->pattern == CN_FRACTURE_SITES) {
        for (uint32_t i = 0; i < def->site_count; ++i)
            sites[i] = precise_from(def->sites[i]);
    } else {
        sow(fragments, def, sites);
    }
}
