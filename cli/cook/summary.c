// Says what a cook read, did and wrote, as text or as JSON.
#include "cook/cook.h"

#include "number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static void print_float(const char *key, float number) { print_numbers(key, &number, sizeof number, sizeof number); }

static void print_mesh(const Cooked *cooked, const cn3_geometry_info *info, bool json) {
    const cn3_prepare_report *report = &cooked->prepared;
    (void)printf(json ? ",\"vertices\":%u,\"triangles\":%u,\"materials\":%u"
                      : "  mesh       %u vertices, %u triangles, %u materials\n",
                 info->vertex_count, info->triangle_count, info->material_count);
    (void)printf(json ? ",\"welded_vertices\":%u,\"unused_vertices\":%u"
                      : "  vertices   removed %u welded, %u unused\n",
                 report->welded_vertices, report->unused_vertices);
    (void)printf(json ? ",\"degenerate_triangles\":%u,\"repeated_triangles\":%u,\"interior_triangles\":%u,"
                        "\"merged_triangles\":%u"
                      : "  triangles  removed %u degenerate, %u repeated, %u interior, %u merged\n",
                 report->degenerate_triangles, report->repeated_triangles, report->interior_triangles,
                 report->merged_triangles);
}

static void print_hull(const Cooked *cooked, const cn3_geometry_info *info, bool json) {
    if (json) {
        (void)printf(",\"vertices\":%u", info->vertex_count);
        print_float(",\"shortfall\":", cooked->shortfall);
    } else {
        (void)printf("  hull       %u vertices, with no point over %.3g m outside\n", info->vertex_count,
                     cooked->shortfall);
    }
}

static void print_hulls(const cn3_decomposition_report *report, bool is_2d, bool json) {
    if (json) {
        (void)printf(",\"hulls\":%u,\"vertices\":%u", report->hull_count, report->vertex_count);
        print_float(is_2d ? ",\"outline_area\":" : ",\"mesh_volume\":",
                    report->mesh_volume > 0 ? report->mesh_volume : NAN);
        print_float(is_2d ? ",\"hull_area\":" : ",\"hull_volume\":", report->hull_volume);
        print_float(",\"error\":", report->error);
        (void)printf(",\"limited_by_hulls\":%s,\"limited_by_vertices\":%s", report->limited_by_hulls ? "true" : "false",
                     report->limited_by_vertices ? "true" : "false");
        return;
    }
    (void)printf("  hulls      %u, with %u vertices in all\n", report->hull_count, report->vertex_count);
    (void)printf(is_2d ? "  area       %.4g m^2" : "  volume     %.4g m^3", report->hull_volume);
    if (report->mesh_volume > 0)
        (void)printf(", and the model's is %.4g (%+.1f%%)\n", report->mesh_volume,
                     100.0 * report->hull_volume / report->mesh_volume - 100);
    else
        (void)puts("; the model is taken as sheets, and has none to compare");
    (void)printf("  error      %.3g m%s%s\n", report->error, report->limited_by_hulls ? "; limited by --max-hulls" : "",
                 report->limited_by_vertices ? "; limited by --max-vertices" : "");
}

void print_cooked(const CookOptions *options, const Cooked *cooked) {
    cn3_geometry_info info = {0};
    cn2_geometry_info flat;
    if (cn2_geometry_get_info(cooked->flat, &flat) == CN_OK)
        info = (cn3_geometry_info){.hash = flat.hash, .vertex_count = flat.vertex_count};
    else
        (void)cn3_geometry_get_info(cooked->geometry, &info);
    if (options->json)
        (void)printf("{\"as\":\"%s\",\"input_vertices\":%u,\"input_triangles\":%u", product_names[options->product],
                     cooked->vertex_count, cooked->triangle_count);
    else if (options->product == PRODUCT_HULL)
        (void)printf("%s: %u vertices\n", options->input, cooked->vertex_count);
    else
        (void)printf("%s: %u vertices, %u triangles\n", options->input, cooked->vertex_count, cooked->triangle_count);
    if (options->product == PRODUCT_MESH)
        print_mesh(cooked, &info, options->json);
    else if (options->product == PRODUCT_HULL)
        print_hull(cooked, &info, options->json);
    else
        print_hulls(&cooked->decomposed, options->is_2d, options->json);
    if (options->json)
        (void)printf(",\"bytes\":%zu,\"hash\":\"%016" PRIx64 "\"}\n", cooked->size, info.hash);
    else
        (void)printf("  wrote      %s, %zu bytes\n  hash       %016" PRIx64 "\n", options->output, cooked->size,
                     info.hash);
}
