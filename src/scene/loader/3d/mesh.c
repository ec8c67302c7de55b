// Reads meshes, and the materials of their triangles.
#include "scene/loader/geometry.h"
#include "scene/suggest.h"

static cn_status read_triangles(Loader *loader, const Place *place, const Value *list, Model *model) {
    TRY(expect_items(loader->source, place, list));
    for (uint32_t i = 0; i < value_length(list); ++i) {
        const Place *item_place = AT_INDEX(place, i);
        const Value *item = value_item(list, i);
        TRY(expect_numbers(loader->source, item_place, item, 3));
        ModelTriangle triangle;
        for (uint32_t corner = 0; corner < 3; ++corner) {
            uint64_t vertex;
            TRY(read_whole(loader->source, AT_INDEX(item_place, corner), value_item(item, corner), 0,
                           model->vertices.count - 1, &vertex));
            triangle.corners[corner] = (uint32_t)vertex;
        }
        if (!list_add(loader->memory, &model->triangles, &triangle, sizeof triangle))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}

// The engine's errors are reported at `place` in `source`.
static cn_status build_mesh(Loader *loader, const Source *source, const Place *place, Draft *draft, Geometry **mesh) {
    cn3_mesh_def def = cn3_mesh_defaults();
    def.vertices = draft->model.vertices.buffer.data;
    def.vertex_count = draft->model.vertices.count;
    def.triangles = draft->model.triangles.buffer.data;
    def.triangle_count = draft->model.triangles.count;
    def.materials = draft->materials.buffer.data;
    cn_error cause;
    TRY(relay(source, place, cn3_mesh_create_from(&def, &loader->memory->allocator, mesh, &cause), &cause));
    cn3_geometry_info info = {0};
    (void)cn3_geometry_get_info(*mesh, &info);
    loader->scene->info.triangle_count += info.triangle_count - info.skipped_triangle_count;
    loader->scene->info.skipped_triangle_count += info.skipped_triangle_count;
    return CN_OK;
}

static cn_status read_listed_mesh(Loader *loader, const Place *place, const Value *object, Draft *draft,
                                  Geometry **mesh) {
    const Value *triangles;
    if (value_member(object, "usemtl"))
        return REFUSE(loader->source, AT_KEY(place, "usemtl"), "has no use without \"file\"");
    TRY(read_vertices(loader, place, object, "vertices", draft));
    TRY(require_member(loader->source, place, object, "triangles", &triangles));
    TRY(read_triangles(loader, AT_KEY(place, "triangles"), triangles, &draft->model));
    TRY(read_part_materials(loader, place, object, draft->model.triangles.count, "triangle", draft));
    return build_mesh(loader, loader->source, place, draft, mesh);
}

static cn_status check_renaming(const Loader *loader, const Place *place, const Value *renaming, const Model *model) {
    for (Member member = {0}; value_next_member(renaming, &member);) {
        const Place *member_place = AT_KEY(place, member.key);
        TRY(read_material(loader->source, member_place, member.value, material_names(loader), &(cn_material_id){0}));
        if (names_find(&model->material_names, member.key) == NONE) {
            cn_status status = REFUSE(loader->source, member_place, "is in no usemtl statement of the file");
            suggest_name(loader->source, member.key, &model->material_names);
            return status;
        }
    }
    return CN_OK;
}

// Without a renaming, the file's names are the scene's.
static cn_status find_run_material(const Loader *loader, const Draft *draft, const Value *renaming, const ModelRun *run,
                                   cn_material_id *id) {
    const char *name = run->material == NONE ? NULL : names_get(&draft->model.material_names, run->material);
    if (name && renaming) {
        const Value *value = value_member(renaming, name);
        name = value && value_type(value) == VALUE_TEXT ? value_text(value) : NULL;
    }
    *id = cn_material_named(name);
    if (!name || names_find(material_names(loader), name) != NONE)
        return CN_OK;
    cn_status status =
        REFUSE(&draft->source, NULL, "line %u: \"%.80s\" is not a name in \"materials\"", run->line, name);
    suggest_name(&draft->source, name, material_names(loader));
    return status;
}

static cn_status spread_run_materials(Loader *loader, const Value *renaming, Draft *draft) {
    const Model *model = &draft->model;
    const ModelRun *runs = model->runs.buffer.data;
    cn_material_id id = {0};
    for (uint32_t triangle = 0, started = 0; triangle < model->triangles.count; ++triangle) {
        uint32_t before = started;
        while (started < model->runs.count && runs[started].first_triangle == triangle)
            ++started;
        if (started > before)
            TRY(find_run_material(loader, draft, renaming, &runs[started - 1], &id));
        if (!list_add(loader->memory, &draft->materials, &id, sizeof id))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}

// `usemtl` is false, true, or an object that renames the file's materials.
static cn_status read_file_use(const Source *source, const Place *place, const Value *usemtl, FileUse *use,
                               const Value **renaming) {
    *renaming = usemtl && value_type(usemtl) == VALUE_OBJECT ? usemtl : NULL;
    if (usemtl && !*renaming && value_type(usemtl) != VALUE_BOOL)
        return REFUSE(source, place, "is %s; must be true, false, or an object from the file's names to the scene's",
                      describe_type(value_type(usemtl)));
    *use = *renaming || (usemtl && value_bool(usemtl)) ? FILE_WITH_MATERIALS : FILE_AS_MESH;
    return CN_OK;
}

static cn_status read_mesh(Loader *loader, const Place *place, const Value *object, Draft *draft, Geometry **mesh) {
    static const char *const list_keys[] = {"vertices", "triangles", NULL};
    const Place *file_place = AT_KEY(place, "file"), *usemtl_place = AT_KEY(place, "usemtl");
    const char *name;
    TRY(read_file_name(loader, place, object, list_keys, &name));
    if (!name)
        return read_listed_mesh(loader, place, object, draft, mesh);
    if (value_member(object, "materials"))
        return REFUSE(loader->source, AT_KEY(place, "materials"), "has no use with \"file\"; did you mean \"usemtl\"?");

    FileUse use;
    const Value *renaming;
    TRY(read_file_use(loader->source, usemtl_place, value_member(object, "usemtl"), &use, &renaming));
    *mesh = renaming ? NULL : find_built_file(loader, use, name);
    if (*mesh)
        return CN_OK;
    TRY(read_model(loader, file_place, name, use, draft));
    if (renaming)
        TRY(check_renaming(loader, usemtl_place, renaming, &draft->model));
    if (use == FILE_WITH_MATERIALS)
        TRY(spread_run_materials(loader, renaming, draft));
    TRY(build_mesh(loader, &draft->source, NULL, draft, mesh));
    return renaming ? CN_OK : add_to_catalogue(loader, &loader->files[use], name, mesh, sizeof(Geometry *));
}

const GeometryFormat surface_format = {{"type", "vertices", "triangles", "materials", "file", "usemtl"}, read_mesh};
