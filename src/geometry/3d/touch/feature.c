// Finds the line, disc or polygon of a core that faces a direction.
#include "geometry/3d/touch/feature.h"

// The unit direction in which an end bulges towards a unit direction. `sine` gets their dot product.
ALWAYS_INLINE Quad bulge_towards(const Core *core, Quad direction, float *sine) {
    *sine = 1;
    if (core->kind == CORE_TAPER)
        return direction;
    Quad level = direction * (Quad){1, 0, 1, 0};
    *sine = quad_length(level);
    return *sine > 1e-12f ? level / *sine : (Quad){1, 0, 0, 0};
}

// In the core's own frame. A drum gives its cap or the line of its side, whichever is squarer to the direction.
ALWAYS_INLINE void curved_feature(const Core *core, Quad direction, Feature *feature) {
    const float *radii = core->end_radii;
    float sine, height = 2 * core->scale[1], narrowing = radii[0] - radii[1];
    Quad bulge = bulge_towards(core, direction, &sine), tip = {0, core->scale[1], 0, 0};
    int end = height * direction[1] > narrowing * sine;
    feature->kind = FEATURE_LINE;
    feature->line = (Line){{bulge * radii[0] - tip, bulge * radii[1] + tip}, {radii[0], radii[1]}};
    feature->top = feature->line.ends[end];
    if (core->kind == CORE_TAPER || radii[end] == 0)
        return;
    float sign = end ? 1.0f : -1.0f, side = float_sqrt(height * height + narrowing * narrowing);
    if (sign * direction[1] * side <= height * sine + narrowing * direction[1])
        return;
    feature->kind = FEATURE_DISC;
    feature->normal = (Quad){0, sign, 0, 0};
    feature->centre = tip * sign;
    feature->spoke = (Quad){1, 0, 0, 0};
    feature->radius = radii[end];
}

void feature_of_a(const CorePair *pair, Quad normal, Feature *feature) {
    feature->is_of_b = false;
    if (core_is_curved(&pair->a)) {
        curved_feature(&pair->a, normal, feature);
        return;
    }
    feature->kind = FEATURE_POLYGON;
    feature->vertex = core_support(&pair->a, normal, feature->vertex);
    feature->top = core_vertex(&pair->a, feature->vertex);
    feature->face = pair_face_a(pair, normal, feature->vertex);
    feature->normal = feature->face.normal;
}

ALWAYS_INLINE Quad placed(const CorePair *pair, Quad point) {
    return bundle_apply(pair->rotation, point) + pair->position;
}

void feature_of_b(const CorePair *pair, Quad normal, Feature *feature) {
    feature->is_of_b = true;
    if (core_is_curved(&pair->b)) {
        curved_feature(&pair->b, bundle_apply(pair->inverse, -normal), feature);
        feature->top = placed(pair, feature->top);
        if (feature->kind == FEATURE_DISC) {
            feature->normal = pair->rotation.y * feature->normal[1];
            feature->centre = placed(pair, feature->centre);
            feature->spoke = pair->rotation.x;
        } else {
            for (int end = 0; end < 2; ++end)
                feature->line.ends[end] = placed(pair, feature->line.ends[end]);
        }
        return;
    }
    feature->vertex = pair_lowest_b(pair, normal, feature->vertex);
    feature->top = pair_vertex_b(pair, feature->vertex);
    if (pair->b.kind < CORE_BOX) {
        feature->kind = FEATURE_LINE;
        feature->line = (Line){{pair_vertex_b(pair, 0), pair_vertex_b(pair, 2)}, {0, 0}};
    } else {
        feature->kind = FEATURE_POLYGON;
        feature->face = pair_face_b(pair, normal, feature->vertex);
        feature->normal = feature->face.normal;
    }
}

Line feature_edge(const CorePair *pair, const Feature *polygon, Quad normal) {
    const Core *core = polygon->is_of_b ? &pair->b : &pair->a;
    Quad direction = polygon->is_of_b ? bundle_apply(pair->inverse, -normal) : normal;
    Quad end = core_vertex(core, core_flattest_spoke(core, polygon->vertex, direction)->vertex);
    return (Line){{polygon->top, polygon->is_of_b ? placed(pair, end) : end}, {0, 0}};
}

void feature_rim(const Feature *disc, Quad direction, float slop, uint32_t count, Quad *points) {
    static const float cosines[] = {1, 0.92387953f, 0.70710678f, 0.38268343f, 0};
    Quad across = quad_cross(disc->normal, direction);
    float sine = quad_length(across);
    bool leans = sine > 1e-6f && sine * disc->radius > 0.02f * slop;
    // Crossing twice keeps the spoke in the disc, however much of `across` is rounding.
    Quad spoke = leans ? quad_cross(across, disc->normal) : disc->spoke;
    spoke *= disc->radius / quad_length(spoke);
    Quad side = quad_cross(disc->normal, spoke);
    uint32_t quarter = count / 4;
    for (uint32_t i = 0; i < quarter; ++i) {
        uint32_t step = i * 4 / quarter;
        float along = cosines[step], aside = cosines[4 - step];
        Quad first = spoke * along + side * aside, second = side * along - spoke * aside;
        points[i] = disc->centre + first;
        points[i + quarter] = disc->centre + second;
        points[i + 2 * quarter] = disc->centre - first;
        points[i + 3 * quarter] = disc->centre - second;
    }
}

Quad curved_lowest_b(const CorePair *pair, Quad direction) {
    Feature feature;
    curved_feature(&pair->b, bundle_apply(pair->inverse, direction / -(quad_length(direction) + 1e-30f)), &feature);
    return placed(pair, feature.top);
}

uint32_t curved_outline_b(const CorePair *pair, Quad normal, float slop, Quad *corners) {
    Feature feature;
    feature.vertex = 0;
    feature_of_b(pair, normal, &feature);
    if (feature.kind == FEATURE_DISC) {
        feature_rim(&feature, -normal, slop, RIM_POINTS, corners);
        return RIM_POINTS;
    }
    corners[0] = feature.line.ends[0];
    corners[1] = feature.line.ends[1];
    return 2;
}
