// Checks a mesh, takes it through the passes of preparation, and builds what is left.
#include "base/float_mode.h"
#include "cook/3d/prepare/soup.h"
#include "cook/settings.h"
#include "geometry/3d/mesh_build.h"

static const Field definition_rows[] = {
    DISTANCE_ROWS,
    {FLAG(cn3_prepare_def, drop_interior, 3, true)},
    {FLAG(cn3_prepare_def, merge_coplanar, 4, true)},
};
static const FieldTable definition_fields = FIELD_TABLE("prepare", definition_rows, cn3_prepare_def);

void cn3_prepare_defaults_sized(cn3_prepare_def *def, size_t size) {
    cn3_prepare_def whole;
    fields_set_defaults(&definition_fields, &whole);
    definition_export(&definition_fields, &whole, def, size);
}

// The vertices that are left, in their old order.
typedef struct Survivors {
    Vec *vertices;
    uint32_t *numbers;
} Survivors;

static Survivors lay_out_soup(Soup *soup, bool has_materials, Carver *carver) {
    soup->corners = carve(carver, soup->triangle_count, 3 * sizeof(uint32_t));
    soup->rings = carve(carver, soup->triangle_count, 3 * sizeof(uint32_t));
    soup->patches = carve(carver, soup->triangle_count, sizeof(uint32_t));
    soup->materials = has_materials ? carve(carver, soup->triangle_count, sizeof(cn_material_id)) : NULL;
    Survivors survivors;
    survivors.vertices = carve(carver, soup->vertex_count, sizeof(Vec));
    survivors.numbers = carve(carver, soup->vertex_count, sizeof(uint32_t));
    return survivors;
}

static cn3_mesh_def gather_survivors(Soup *soup, Survivors survivors) {
    cn3_mesh_def def = {sizeof def, 0, soup->triangle_count, survivors.vertices, soup->corners, soup->materials};
    memset(survivors.numbers, 0xff, soup->vertex_count * sizeof(uint32_t));
    for (uint32_t corner = 0; corner < 3 * soup->triangle_count; ++corner)
        survivors.numbers[soup->corners[corner]] = 0;
    for (uint32_t vertex = 0; vertex < soup->vertex_count; ++vertex) {
        if (survivors.numbers[vertex] == NONE)
            continue;
        survivors.vertices[def.vertex_count] = soup->vertices[vertex];
        survivors.numbers[vertex] = def.vertex_count++;
    }
    for (uint32_t corner = 0; corner < 3 * soup->triangle_count; ++corner)
        soup->corners[corner] = survivors.numbers[soup->corners[corner]];
    soup->report.unused_vertices = soup->vertex_count - def.vertex_count - soup->report.welded_vertices;
    return def;
}

static cn_status run_passes(Soup *soup, const cn3_prepare_def *def, Stage job) {
    TRY(weld_vertices(soup, def->weld_distance, stage_within(job, 0, 0.1f)));
    TRY(drop_collapsed_and_repeated(soup, stage_within(job, 0.1f, 0.15f)));
    TRY(link_edges(soup, stage_within(job, 0.15f, 0.25f)));
    TRY(mend_slivers(soup, stage_within(job, 0.25f, 0.3f)));
    if (soup->triangle_count == 0)
        return FAIL(job.error, CN_INVALID_ARGUMENT, "triangles", "are all without area once welded within %g",
                    def->weld_distance);
    TRY(drop_coincident(soup, def->drop_interior, stage_within(job, 0.3f, 0.5f)));
    if (def->merge_coplanar)
        TRY(merge_coplanar(soup, stage_within(job, 0.5f, 0.8f)));
    return stage_report(job, 0.85f);
}

static cn_status prepare(Soup *soup, const cn3_mesh_def *mesh, const cn3_prepare_def *def, Geometry **prepared,
                         Stage job) {
    Carver scratch = {0};
    lay_out_soup(soup, mesh->materials, &scratch);
    size_t size = carver_size(&scratch);
    scratch = (Carver){memory_allocate(soup->memory, size), 0};
    if (!scratch.block)
        return FAIL_MEMORY(job.error);
    Survivors survivors = lay_out_soup(soup, mesh->materials, &scratch);
    memcpy(soup->corners, mesh->triangles, (size_t)3 * mesh->triangle_count * sizeof(uint32_t));
    if (mesh->materials)
        memcpy(soup->materials, mesh->materials, mesh->triangle_count * sizeof(cn_material_id));
    cn_status status = run_passes(soup, def, job);
    if (status == CN_OK) {
        cn3_mesh_def left = gather_survivors(soup, survivors);
        status = cn3_mesh_create_from(&left, &soup->memory->allocator, prepared, job.error);
    }
    memory_release(soup->memory, scratch.block, size);
    return status == CN_OK ? stage_report(job, 1) : status;
}

cn_status cn3_mesh_prepare_sized(const cn3_mesh_def *mesh, const cn3_prepare_def *def, const cn_allocator *allocator,
                                 Geometry **prepared, cn3_prepare_report *report, size_t report_size, cn_error *error) {
    EXACT_FLOATS;
    if (!prepared)
        return FAIL(error, CN_INVALID_ARGUMENT, "prepared", "is NULL");
    *prepared = NULL;
    Memory memory;
    cn3_mesh_def given;
    cn3_prepare_def settings = cn3_prepare_defaults();
    TRY(memory_init(&memory, allocator, error));
    TRY(mesh_import(mesh, &given, error));
    if (def)
        TRY(definition_import(&definition_fields, def, &settings, error));
    Soup soup = {.memory = &memory,
                 .vertices = given.vertices,
                 .vertex_count = given.vertex_count,
                 .triangle_count = given.triangle_count,
                 .flat_distance = settings.flat_distance};
    Geometry *made = NULL;
    cn_status status = prepare(&soup, &given, &settings, &made, whole_job(settings.progress, error));
    if (status != CN_OK) {
        cn3_geometry_release(made);
        return status;
    }
    if (report)
        copy_sized(report, report_size, &soup.report, sizeof soup.report);
    *prepared = made;
    return CN_OK;
}
