// The shape types whose content is geometry, written out in the scene or kept in a file.
#pragma once

#include "scene/loader/loader.h"
#include "scene/model.h"

// A maker's input while it is read. It starts from zero but for its arena's memory, and whoever supplies it releases
// it.
typedef struct Draft {
    Model model;
    Samples samples;
    List materials; // cn_material_id: one for each triangle or segment, or none.
    List children;  // ChildDef.
    Arena lists;    // Of a grid.
    Buffer path;
    Source source; // The model's file, once that is read.
} Draft;

typedef struct GeometryFormat {
    const char *keys[9]; // Beside those of the type's field table. Ends with NULL.
    // Gives the caller a reference. NULL for a type that its fields describe in full.
    cn_status (*read)(Loader *loader, const Place *place, const Value *object, Draft *draft, Geometry **geometry);
} GeometryFormat;

extern const GeometryFormat hull_format PER_DIMENSION(hull_format);
extern const GeometryFormat height_field_format PER_DIMENSION(height_field_format);
extern const GeometryFormat grid_format PER_DIMENSION(grid_format);
extern const GeometryFormat surface_format PER_DIMENSION(surface_format); // A mesh, or in 2D a chain.

cn_status add_to_catalogue(Loader *loader, Catalogue *catalogue, const char *name, const void *item, size_t size)
    PER_DIMENSION(add_to_catalogue);

// In the rest, `place` and `object` are the shape's.

// Fills the model's vertices from the list under `key`.
cn_status read_vertices(Loader *loader, const Place *place, const Value *object, const char *key, Draft *draft)
    PER_DIMENSION(read_vertices);

// Packs the model's vertices in place, which in 2D drops their third coordinate.
const Vec *pack_vertices(Draft *draft) PER_DIMENSION(pack_vertices);

// Reads `materials`, if it is there: one for each of `count` parts, which are a "triangle" or a "segment".
cn_status read_part_materials(Loader *loader, const Place *place, const Value *object, uint32_t count, const char *part,
                              Draft *draft) PER_DIMENSION(read_part_materials);

// Gives the path in `file`, or NULL. A shape needs that or the first of `list_keys`, and cannot have it and any of
// them.
cn_status read_file_name(const Loader *loader, const Place *place, const Value *object, const char *const *list_keys,
                         const char **name) PER_DIMENSION(read_file_name);

// A new reference to what was built from a file before, or NULL.
Geometry *find_built_file(const Loader *loader, FileUse use, const char *name) PER_DIMENSION(find_built_file);

// The first fills the draft's source, and the second its model too. `file_place` must last as long as that source is
// used.
cn_status locate_file(Loader *loader, const Place *file_place, const char *name, Draft *draft)
    PER_DIMENSION(locate_file);
cn_status read_model(Loader *loader, const Place *file_place, const char *name, FileUse use, Draft *draft)
    PER_DIMENSION(read_model);

// A format's `read`, for a shape that names a cooked file.
cn_status read_cooked(Loader *loader, const Place *place, const Value *object, Draft *draft, Geometry **geometry)
    PER_DIMENSION(read_cooked);
