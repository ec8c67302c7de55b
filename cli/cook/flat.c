// `cairn cook --2d`: every triangle is an outline, and the solid is their union.
#include "cook/cook.h"

#include "base/error.h"

#include <stdlib.h>

static cn2_vec flatten(cn3_vec vertex) { return (cn2_vec){vertex.x, vertex.y}; }

// All are wound alike, so that the back of a solid does not cancel its front.
static void list_triangles(const cn3_decomposition_def *model, cn2_vec *corners, uint32_t *sizes) {
    for (const uint32_t *at = model->triangles; at < model->triangles + (size_t)3 * model->triangle_count; at += 3) {
        cn2_vec a = flatten(model->vertices[at[0]]), b = flatten(model->vertices[at[1]]),
                c = flatten(model->vertices[at[2]]);
        bool turns_left = ((double)b.x - a.x) * ((double)c.y - a.y) > ((double)b.y - a.y) * ((double)c.x - a.x);
        *corners++ = a, *corners++ = turns_left ? b : c, *corners++ = turns_left ? c : b;
        *sizes++ = 3;
    }
}

static cn_status decompose(const cn3_decomposition_def *model, Cooked *cooked, cn_error *error) {
    cn2_vec *corners = calloc(model->triangle_count, 3 * sizeof *corners + sizeof(uint32_t));
    if (!corners)
        return FAIL_MEMORY(error);
    cn2_decomposition_def def = cn2_decomposition_defaults();
    def.vertex_count = 3 * model->triangle_count;
    def.outline_count = model->triangle_count;
    uint32_t *sizes = (uint32_t *)(corners + def.vertex_count);
    list_triangles(model, corners, sizes);
    def.vertices = corners;
    def.outline_sizes = sizes;
    def.max_hulls = model->max_hulls;
    def.max_vertices = model->max_vertices;
    def.max_error = model->max_error;
    def.thickness = model->thickness;
    def.progress = model->progress;
    cn2_decomposition_report report = {0};
    cn_status status = cn2_decompose(&def, NULL, &cooked->flat, &report, error);
    cooked->decomposed = (cn3_decomposition_report){
        report.hull_count, report.vertex_count,     report.outline_area,       report.hull_area,
        report.error,      report.limited_by_hulls, report.limited_by_vertices};
    free(corners);
    return status;
}

cn_status cook_flat(const CookOptions *options, const cn3_decomposition_def *model, Cooked *cooked, cn_error *error) {
    if (options->product == PRODUCT_HULLS)
        return decompose(model, cooked, error);
    cn2_vec *points = calloc(model->vertex_count, sizeof *points);
    if (!points)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < model->vertex_count; ++i)
        points[i] = flatten(model->vertices[i]);
    cn_status status = cn2_hull_simplify(points, model->vertex_count, model->max_vertices, NULL, &cooked->flat,
                                         &cooked->shortfall, error);
    free(points);
    return status;
}
