// Reads grids, and edits of them.
#include "geometry/grid/brush.h"
#include "scene/loader/geometry.h"
#include "scene/loader/picture.h"

#define BRUSH(name) (1u << CN_BRUSH_##name)
#define ACTION(name) (1u << CN_GRID_##name)

// The engine ignores what an edit does not use. In a file that would hide a mistake: without its `brush`, a ball is
// the first cell.
static cn_status refuse_unused_keys(const Source *source, const Place *place, const Value *object,
                                    const GridEditDef *def) {
    static const struct {
        const char *key, *needs;
        uint32_t brushes, actions; // That use it. Zero is all.
        bool needs_splits;
    } uses[] = {
        {"type", "\"action\" is \"fill\" or \"paint\"", .actions = ACTION(FILL) | ACTION(PAINT)},
        {"cells", "\"action\" is \"set\"", .actions = ACTION(SET)},
        {"first", "\"brush\" is \"cells\"", .brushes = BRUSH(CELLS)},
        {"count", "\"brush\" is \"cells\"", .brushes = BRUSH(CELLS)},
        {"position", "\"brush\" is \"box\", \"ball\" or \"capsule\"", .brushes = ~BRUSH(CELLS)},
        {"radius", "\"brush\" is \"ball\" or \"capsule\"", .brushes = BRUSH(BALL) | BRUSH(CAPSULE)},
        {"end", "\"brush\" is \"capsule\"", .brushes = BRUSH(CAPSULE)},
        {"half_extents", "\"brush\" is \"box\"", .brushes = BRUSH(BOX)},
        {"rotation", "\"brush\" is \"box\"", .brushes = BRUSH(BOX)},
        {"anchors", "\"splits\" is true", .needs_splits = true},
        {"least_cells", "\"splits\" is true", .needs_splits = true},
    };
    for (size_t i = 0; i < COUNT_OF(uses); ++i) {
        bool is_used = (!uses[i].brushes || uses[i].brushes >> def->brush & 1) &&
                       (!uses[i].actions || uses[i].actions >> def->action & 1) &&
                       (!uses[i].needs_splits || def->splits);
        if (!is_used && value_member(object, uses[i].key))
            return REFUSE(source, AT_KEY(place, uses[i].key), "has no use unless %s", uses[i].needs);
    }
    return CN_OK;
}

static cn_status read_edit(const Source *source, const Place *place, const Value *object, Arena *arena,
                           GridEditDef *def) {
    *def = CN(grid_edit_defaults)();
    TRY(read_form(source, place, object, &(Form){.table = &grid_edit_fields, .arena = arena}, def, NULL));
    return refuse_unused_keys(source, place, object, def);
}

cn_status read_grid_action(const Loader *loader, const Place *place, const Value *object, Action *action) {
    return read_edit(loader->source, place, object, &loader->scene->lists, &action->def.grid_edit);
}

// Puts the edited grid in place of the one that it is given.
static cn_status apply_edit(const Loader *loader, const Place *place, const GridEditDef *def, Geometry **grid) {
    Geometry *edited;
    cn_error cause;
    TRY(relay(loader->source, place, CN(grid_edit)(*grid, def, &loader->memory->allocator, &edited, NULL, &cause),
              &cause));
    CN(geometry_release)(*grid);
    *grid = edited;
    return CN_OK;
}

static cn_status apply_edits(const Loader *loader, const Place *place, const Value *list, Arena *arena,
                             Geometry **grid) {
    TRY(expect_type(loader->source, place, list, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(list); ++i) {
        GridEditDef def;
        TRY(read_edit(loader->source, AT_INDEX(place, i), value_item(list, i), arena, &def));
        TRY(apply_edit(loader, AT_INDEX(place, i), &def, grid));
    }
    return CN_OK;
}

// Without a `count`, the grid is as large as its picture.
static cn_status fit_picture(const Source *source, const Place *place, const Picture *picture, GridDef *def) {
    bool has_count = def->count[0] != 0;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        uint32_t most = has_count ? def->count[axis] : MAX_GRID_SIDE;
        if (picture->count[axis] > most)
            return REFUSE(source, AT_KEY(place, PICTURE_KEY), "has %u cells along %c; the grid has room for %u",
                          picture->count[axis], 'X' + axis, most);
        def->count[axis] = has_count ? most : picture->count[axis];
    }
    return CN_OK;
}

static uint32_t count_types(const GridDef *def) { return uint_max(def->type_count, 1); }

static cn_status read_listed_cells(const Source *source, const Place *place, const Value *list, Arena *arena,
                                   GridDef *def) {
    uint64_t count = 1;
    for (int axis = 0; axis < DIMENSION; ++axis)
        count *= def->count[axis];
    TRY(expect_type(source, place, list, VALUE_LIST));
    if (value_length(list) != count)
        return REFUSE(source, place, "has a length of %u; must have %llu, one for each cell", value_length(list),
                      (unsigned long long)count);
    uint16_t *cells = arena_take(arena, (size_t)count, sizeof *cells);
    if (!cells)
        return REFUSE_MEMORY(source);
    for (uint32_t i = 0; i < count; ++i) {
        uint64_t type;
        TRY(read_whole(source, AT_INDEX(place, i), value_item(list, i), 0, count_types(def), &type));
        cells[i] = (uint16_t)type;
    }
    def->cells = cells;
    return CN_OK;
}

// Leaves the cells in the definition, or in the picture, or in neither.
static cn_status read_cells(const Source *source, const Place *place, const Value *object, Arena *arena, GridDef *def,
                            Picture *picture) {
    const Value *list = value_member(object, "cells");
    if (value_member(object, PICTURE_KEY)) {
        if (list)
            return REFUSE(source, place, "has both \"cells\" and \"%s\"; give one", PICTURE_KEY);
        TRY(read_picture(source, place, object, count_types(def), arena, picture));
        return fit_picture(source, place, picture, def);
    }
    if (value_member(object, "legend"))
        return REFUSE(source, AT_KEY(place, "legend"), "has no use without \"%s\"", PICTURE_KEY);
    if (!value_member(object, "count"))
        return REFUSE(source, place, "needs \"count\" or \"%s\"", PICTURE_KEY);
    return list ? read_listed_cells(source, AT_KEY(place, "cells"), list, arena, def) : CN_OK;
}

static cn_status read_grid(Loader *loader, const Place *place, const Value *object, Draft *draft, Geometry **grid) {
    static const char *const keys[] = {"type", "scale", "cells", "legend", PICTURE_KEY, "edits", NULL};
    const Source *source = loader->source;
    // It is read as a change, since a picture can stand for the count.
    const Form form = {.table = &grid_fields,
                       .other_keys = keys,
                       .materials = material_names(loader),
                       .is_change = true,
                       .arena = &draft->lists};
    GridDef def = CN(grid_defaults)();
    Picture picture = {0};
    cn_error cause;
    TRY(read_form(source, place, object, &form, &def, NULL));
    TRY(read_cells(source, place, object, &draft->lists, &def, &picture));
    TRY(relay(source, place, CN(grid_create)(&def, &loader->memory->allocator, grid, &cause), &cause));
    if (picture.cells) {
        GridEditDef stamp = CN(grid_edit_defaults)();
        stamp.action = CN_GRID_SET;
        stamp.cells = picture.cells;
        stamp.cell_count = picture.cell_count;
        memcpy(stamp.count, picture.count, sizeof stamp.count);
        TRY(apply_edit(loader, AT_KEY(place, PICTURE_KEY), &stamp, grid));
    }
    const Value *edits = value_member(object, "edits");
    return edits ? apply_edits(loader, AT_KEY(place, "edits"), edits, &draft->lists, grid) : CN_OK;
}

const GeometryFormat grid_format = {{"type", "count", "cell_size", "types", "cells", "legend", PICTURE_KEY, "edits"},
                                    read_grid};
