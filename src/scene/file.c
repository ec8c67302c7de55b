// Opens a scene file, and reads what must be known before a loader is chosen: its version and dimension.
#include "scene/file.h"

#include "base/float_mode.h"
#include "scene/read.h"
#include "scene/text.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

static cn_status parse_scene(const Source *source, const char *text, size_t size, void *result) {
    cn_scene_file *file = result;
    TRY(value_parse(source, text, size, &file->root));
    if (value_type(file->root) != VALUE_OBJECT)
        return REFUSE(source, NULL, "holds %s; a scene is an object", describe_type(value_type(file->root)));

    uint64_t version = FORMAT_VERSION, dimension = 3;
    const Value *given = value_member(file->root, "cairn");
    if (given)
        TRY(read_whole(source, AT_KEY(NULL, "cairn"), given, 1, UINT32_MAX, &version));
    if (version > FORMAT_VERSION) {
        report(source, CN_UNSUPPORTED, AT_KEY(NULL, "cairn"), "is %u; this version reads format %d", (uint32_t)version,
               FORMAT_VERSION);
        return CN_UNSUPPORTED;
    }
    given = value_member(file->root, "dimension");
    if (given)
        TRY(read_whole(source, AT_KEY(NULL, "dimension"), given, 2, 3, &dimension));
    file->dimension = (uint32_t)dimension;
    return CN_OK;
}

cn_status cn_scene_file_open(const char *path, const cn_file_reader *reader, cn_scene_file **file,
                             cn_scene_error *error) {
    EXACT_FLOATS;
    Source source = {.path = path ? path : "scene", .error = error};
    if (file)
        *file = NULL;
    if (!path || !file || (reader && !reader->read))
        return REFUSE(&source, NULL, "%s is NULL", !path ? "path" : !file ? "file" : "reader.read");

    size_t path_size = strlen(path) + 1;
    cn_scene_file *opened = calloc(1, sizeof *opened + path_size);
    if (!opened)
        return REFUSE_MEMORY(&source);
    memcpy(opened->path, path, path_size);
    opened->reader = reader ? *reader : disk_reader;

    Memory memory;
    (void)memory_init(&memory, NULL, NULL);
    cn_status status = parse_text_file(&source, &opened->reader, &memory, parse_scene, opened);
    if (status == CN_OK)
        *file = opened;
    else
        cn_scene_file_close(opened);
    return status;
}

void cn_scene_file_close(cn_scene_file *file) {
    if (file && file->root)
        value_release(file->root);
    free(file);
}

void cn_scene_file_set_verifying(cn_scene_file *file, bool verifies) {
    if (file)
        file->verifies_cooked = verifies;
}

uint32_t cn_scene_file_dimension(const cn_scene_file *file) { return file ? file->dimension : 0; }
