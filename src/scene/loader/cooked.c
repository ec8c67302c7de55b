// Reads the shapes that name a cooked file, which decides their type.
#include "cairn/cook/file.h"
#include "scene/loader/geometry.h"
#include "scene/text.h"

static bool is_defined(const Roster *materials, uint64_t id) {
    for (uint32_t i = 0; i < materials->id_keys.count; ++i)
        if (roster_id_key(materials, i) == id)
            return true;
    return false;
}

static cn_status check_materials(const Loader *loader, const Source *source, const Geometry *geometry) {
    for (uint32_t i = 0; i < geometry->material_count; ++i)
        if (!is_defined(&loader->scene->materials, geometry->materials[i]))
            return REFUSE(source, NULL, "has a material, of id %016llx, whose name is not in \"materials\"",
                          (unsigned long long)geometry->materials[i]);
    return CN_OK;
}

cn_status read_cooked(Loader *loader, const Place *place, const Value *object, Draft *draft, Geometry **geometry) {
    const Place *file_place = AT_KEY(place, "file");
    const Value *file;
    const char *name;
    TRY(require_member(loader->source, place, object, "file", &file));
    TRY(read_file_name(loader, place, object, (const char *const[]){NULL}, &name));
    *geometry = find_built_file(loader, FILE_COOKED, name);
    if (*geometry)
        return CN_OK;
    const cn_file_reader *reader = &loader->file->reader;
    const void *bytes;
    size_t size;
    TRY(locate_file(loader, file_place, name, draft));
    TRY(read_through(&draft->source, reader, &bytes, &size));
    cn_error cause;
    const cn_allocator *allocator = &loader->memory->allocator;
    cn_status status = loader->file->verifies_cooked ? CN(cooked_verify)(bytes, size, allocator, &cause) : CN_OK;
    if (status == CN_OK)
        status = CN(cooked_load)(bytes, size, allocator, geometry, &cause);
    if (reader->release)
        reader->release(reader->context, bytes);
    TRY(relay(&draft->source, NULL, status, &cause));
    TRY(check_materials(loader, &draft->source, *geometry));
    return add_to_catalogue(loader, &loader->files[FILE_COOKED], name, geometry, sizeof(Geometry *));
}
