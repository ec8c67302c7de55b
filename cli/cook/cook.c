// Reads a model, cooks it while watching for an interruption, and writes the result.
#include "cook/cook.h"

#include "input.h"
#include "interruption.h"
#include "output.h"
#include "progress.h"
#include "scene/obj.h"
#include "scene/text.h"

#include <stdlib.h>

static bool show_progress(void *context, float done) {
    progress_report_share(context, "cooking", done);
    return !is_interrupted();
}

// One for each triangle, from the `usemtl` statement before it. The caller frees them.
static cn_material_id *list_materials(const Model *model) {
    cn_material_id *ids = calloc((size_t)model->triangles.count + 1, sizeof *ids);
    const ModelRun *runs = model->runs.buffer.data;
    for (uint32_t run = 0; ids && run < model->runs.count; ++run) {
        if (runs[run].material == NONE)
            continue;
        cn_material_id id = cn_material_named(names_get(&model->material_names, runs[run].material));
        uint32_t end = run + 1 < model->runs.count ? runs[run + 1].first_triangle : model->triangles.count;
        for (uint32_t triangle = runs[run].first_triangle; triangle < end; ++triangle)
            ids[triangle] = id;
    }
    return ids;
}

static cn_status prepare_mesh(const CookOptions *options, const Model *model, cn_progress progress, Cooked *cooked,
                              cn_error *error) {
    cn_material_id *materials = options->usemtl ? list_materials(model) : NULL;
    if (options->usemtl && !materials)
        return FAIL_MEMORY(error);
    cn3_mesh_def mesh = {sizeof mesh,
                         model->vertices.count,
                         model->triangles.count,
                         model->vertices.buffer.data,
                         model->triangles.buffer.data,
                         materials};
    cn3_prepare_def def = options->prepare;
    def.progress = progress;
    cn_status status = cn3_mesh_prepare(&mesh, &def, NULL, &cooked->geometry, &cooked->prepared, error);
    free(materials);
    return status;
}

static cn_status make_product(const CookOptions *options, const Model *model, cn_progress progress, Cooked *cooked,
                              cn_error *error) {
    if (options->product == PRODUCT_MESH)
        return prepare_mesh(options, model, progress, cooked, error);
    cn3_decomposition_def def = options->decomposition;
    def.vertices = model->vertices.buffer.data;
    def.vertex_count = model->vertices.count;
    def.triangles = model->triangles.buffer.data;
    def.triangle_count = model->triangles.count;
    def.progress = progress;
    if (options->is_2d)
        return cook_flat(options, &def, cooked, error);
    if (options->product == PRODUCT_HULLS)
        return cn3_decompose(&def, NULL, &cooked->geometry, &cooked->decomposed, error);
    return cn3_hull_simplify(def.vertices, def.vertex_count, def.max_vertices, NULL, &cooked->geometry,
                             &cooked->shortfall, error);
}

// Until the model has been read there is nothing to clean up, and a signal ends the program at once.
static ExitStatus cook_model(const CookOptions *options, const Model *model, Cooked *cooked) {
    cooked->vertex_count = model->vertices.count;
    cooked->triangle_count = model->triangles.count;
    catch_interruptions();
    Progress progress = progress_start(1);
    cn_error error;
    cn_status status = make_product(options, model, (cn_progress){show_progress, &progress}, cooked, &error);
    progress_clear(&progress);
    if (status == CN_OK || status == CN_CANCELLED)
        return EXIT_DONE;
    return complain(status == CN_OUT_OF_MEMORY ? EXIT_RUN_FAILED : EXIT_BAD_INPUT, "%s: %s", options->input,
                    error.message);
}

static const char *make_bytes(void *context, void *buffer, size_t capacity, size_t *size) {
    const Cooked *cooked = context;
    cn_status status = cooked->flat ? cn2_cooked_write(cooked->flat, NULL, buffer, capacity, size, NULL)
                                    : cn3_cooked_write(cooked->geometry, NULL, buffer, capacity, size, NULL);
    return status == CN_OK ? NULL : "out of memory";
}

// Gives the reason if it cannot.
static const char *make_file(const CookOptions *options, Cooked *cooked, void **bytes) {
    if (!options->text)
        return collect_bytes(make_bytes, cooked, bytes, &cooked->size);
    *bytes = spell_cooked(cooked, &cooked->size);
    return *bytes ? NULL : "out of memory";
}

static ExitStatus give_up(void) {
    ExitStatus status = complain(EXIT_RUN_FAILED, "cancelled; nothing was written");
    end_by_interruption();
    return status;
}

// Once writing has begun, it is finished.
static ExitStatus write_cooked(const CookOptions *options, Cooked *cooked) {
    void *bytes = NULL;
    const char *reason = is_interrupted() ? NULL : make_file(options, cooked, &bytes);
    ExitStatus status = is_interrupted() ? give_up()
                        : reason         ? complain(EXIT_RUN_FAILED, "%s: cannot be made: %s", options->output, reason)
                                         : write_bytes(options->output, bytes, cooked->size);
    free(bytes);
    return status;
}

ExitStatus run_cook(const CookOptions *options) {
    cn_scene_error error;
    if (cn_disk_check_writable(options->output, &error) != CN_OK)
        return refuse_input(&error);
    Memory memory;
    (void)memory_init(&memory, NULL, NULL);
    Model model = {0};
    Cooked cooked = {0};
    Source source = {.path = options->input, .error = &error};
    ExitStatus status = read_obj(&source, &disk_reader, &memory, options->product != PRODUCT_HULL, &model) == CN_OK
                            ? cook_model(options, &model, &cooked)
                            : refuse_input(&error);
    model_release(&memory, &model);
    if (status == EXIT_DONE)
        status = write_cooked(options, &cooked);
    if (status == EXIT_DONE)
        print_cooked(options, &cooked);
    cn3_geometry_release(cooked.geometry);
    cn2_geometry_release(cooked.flat);
    return status;
}
