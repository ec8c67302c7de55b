// 3D geometry in files: what a hull, a mesh or a height field has beside its points.
#include "geometry/3d/height_field.h"
#include "geometry/3d/mesh.h"
#include "geometry/3d/palette.h"
#include "world/saves/library.h"

enum { STORED_HULL = 1, STORED_MESH = 2, STORED_MESH_WITH_MATERIALS = 3, STORED_HEIGHT_FIELD = 4 };

// What covers a triangle or a cell: twice the rank of its material, plus 1 for a hole.
typedef uint64_t Cover(const Geometry *geometry, uint32_t index);

static uint64_t triangle_cover(const Geometry *geometry, uint32_t index) {
    return 2 * (uint64_t)((const Mesh *)geometry)->choices[index];
}

static uint64_t cell_cover(const Geometry *geometry, uint32_t index) {
    Cell cell = triangle_cell((const HeightField *)geometry, 2 * index);
    uint64_t rank = palette_rank(geometry->materials, geometry->material_count, cell_material(cell));
    return 2 * rank + !cell_is_present(cell, 0, 0);
}

static void write_covers(Writer *writer, const Geometry *geometry, Cover *cover_of, uint32_t count) {
    write_number(writer, geometry->material_count);
    for (uint32_t i = 0; i < geometry->material_count; ++i)
        write_fixed(writer, geometry->materials[i], 8);
    for (uint32_t first = 0, end; first < count; first = end) {
        uint64_t cover = cover_of(geometry, first);
        for (end = first + 1; end < count && cover_of(geometry, end) == cover;)
            ++end;
        write_number(writer, end - first);
        write_number(writer, cover);
    }
}

static void write_mesh(Writer *writer, const Mesh *mesh) {
    write_number(writer, mesh->choices ? STORED_MESH_WITH_MATERIALS : STORED_MESH);
    write_number(writer, mesh->triangle_count);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; ++i)
        write_number(writer, mesh->triangles[i]);
    if (mesh->choices)
        write_covers(writer, &mesh->geometry, triangle_cover, mesh->triangle_count);
}

static void write_height_field(Writer *writer, const HeightField *field) {
    write_number(writer, STORED_HEIGHT_FIELD);
    write_number(writer, field->count_x);
    write_number(writer, field->count_z);
    write_float_bits(writer, (const float[]){field->cell_size_x, field->cell_size_z}, 2);
    for (uint32_t z = 0; z < field->count_z; ++z)
        for (uint32_t x = 0; x < field->count_x; ++x)
            write_float_bits(writer, &(float){field_height(field, x, z)}, 1);
    write_covers(writer, &field->geometry, cell_cover, field->geometry.part_count / 2);
}

void write_geometry_rest(Writer *writer, const Geometry *geometry) {
    if (geometry->type == CN3_SHAPE_MESH)
        write_mesh(writer, (const Mesh *)geometry);
    else if (geometry->type == CN3_SHAPE_HEIGHT_FIELD)
        write_height_field(writer, (const HeightField *)geometry);
    else
        write_number(writer, STORED_HULL);
}

// A maker's arrays, as they are read.
typedef struct Input {
    const Maker *maker;
    Reader *reader;
    Buffer numbers, materials, holes;
} Input;

// `count` has been held to the bytes that went before. Materials are left NULL if there are none.
static cn_status read_covers(Input *input, size_t count, bool may_have_holes) {
    Reader *reader = input->reader;
    const Maker *maker = input->maker;
    uint64_t id_count = read_number(reader);
    if (id_count > reader->left / 8)
        return FAIL_MALFORMED(maker->error, "a list of materials is cut short");
    const uint8_t *ids = read_bytes(reader, 8 * id_count);
    if ((id_count > 0 && !buffer_reserve(maker->memory, &input->materials, count, sizeof(cn_material_id))) ||
        (may_have_holes && !buffer_reserve(maker->memory, &input->holes, count, sizeof(bool))))
        return FAIL_MEMORY(maker->error);
    for (size_t done = 0; done < count;) {
        uint64_t length = read_number(reader), cover = read_number(reader), rank = cover / 2;
        if (length == 0 || length > count - done || rank > id_count || cover % 2 > may_have_holes)
            return FAIL_MALFORMED(maker->error, "a run of materials does not fit its surface");
        cn_material_id id = {rank > 0 ? read_fixed(&(Reader){ids + 8 * (rank - 1), 8, false}, 8) : 0};
        for (size_t end = done + (size_t)length; done < end; ++done) {
            if (id_count > 0)
                ((cn_material_id *)input->materials.data)[done] = id;
            if (may_have_holes)
                ((bool *)input->holes.data)[done] = cover % 2;
        }
    }
    return CN_OK;
}

static cn_status read_mesh(Input *input, cn3_mesh_def def, bool has_materials, Geometry **geometry) {
    Reader *reader = input->reader;
    const Maker *maker = input->maker;
    uint64_t count = read_number(reader);
    if (count > reader->left / 3 || count > UINT32_MAX)
        return FAIL_MALFORMED(maker->error, "a mesh is cut short");
    if (!buffer_reserve(maker->memory, &input->numbers, (size_t)count, 3 * sizeof(uint32_t)))
        return FAIL_MEMORY(maker->error);
    for (size_t i = 0; i < 3 * count; ++i) {
        uint64_t index = read_number(reader);
        ((uint32_t *)input->numbers.data)[i] = index < NONE ? (uint32_t)index : NONE;
    }
    if (has_materials)
        TRY(read_covers(input, (size_t)count, false));
    if (!reader_is_spent(reader))
        return FAIL_MALFORMED(maker->error, "a mesh has the wrong length");
    def.triangle_count = (uint32_t)count;
    def.triangles = input->numbers.data;
    def.materials = input->materials.data;
    if (maker->derived)
        return maker->make_from_derived(maker, CN3_SHAPE_MESH, &def, 1, geometry);
    return cn3_mesh_create_from(&def, &maker->memory->allocator, geometry, maker->error);
}

static cn_status read_height_field(Input *input, Geometry **geometry) {
    Reader *reader = input->reader;
    const Maker *maker = input->maker;
    cn3_height_field_def def = cn3_height_field_defaults();
    uint64_t count_x = read_number(reader), count_z = read_number(reader);
    read_float_bits(reader, &def.cell_size_x, 1);
    read_float_bits(reader, &def.cell_size_z, 1);
    if (count_x < 2 || count_z < 2 || count_x > MAX_FIELD_SAMPLES || count_z > MAX_FIELD_SAMPLES)
        return FAIL_MALFORMED(maker->error, "a height field has a grid that none can have");
    size_t count = (size_t)(count_x * count_z);
    if (count > reader->left / sizeof(float))
        return FAIL_MALFORMED(maker->error, "a height field is cut short");
    if (!buffer_reserve(maker->memory, &input->numbers, count, sizeof(float)))
        return FAIL_MEMORY(maker->error);
    read_float_bits(reader, input->numbers.data, count);
    TRY(read_covers(input, (size_t)((count_x - 1) * (count_z - 1)), true));
    if (!reader_is_spent(reader))
        return FAIL_MALFORMED(maker->error, "a height field has the wrong length");
    def.count_x = (uint32_t)count_x;
    def.count_z = (uint32_t)count_z;
    def.heights = input->numbers.data;
    def.holes = input->holes.data;
    def.materials = input->materials.data;
    return cn3_height_field_create(&def, &maker->memory->allocator, geometry, maker->error);
}

static cn_status read_kind(Input *input, const Vec *points, uint32_t point_count, Geometry **geometry) {
    const Maker *maker = input->maker;
    uint64_t kind = read_number(input->reader);
    if (kind == STORED_MESH || kind == STORED_MESH_WITH_MATERIALS) {
        cn3_mesh_def def = cn3_mesh_defaults();
        def.vertices = points;
        def.vertex_count = point_count;
        return read_mesh(input, def, kind == STORED_MESH_WITH_MATERIALS, geometry);
    }
    if (kind == STORED_HEIGHT_FIELD && point_count == 0)
        return read_height_field(input, geometry);
    if (kind != STORED_HULL || !reader_is_spent(input->reader))
        return FAIL_MALFORMED(maker->error, "geometry is of an unknown kind");
    if (maker->derived)
        return maker->make_from_derived(maker, CN3_SHAPE_HULL, points, point_count, geometry);
    return cn3_hull_create(points, point_count, &maker->memory->allocator, geometry, maker->error);
}

cn_status read_geometry_rest(Reader *reader, const Maker *maker, const Vec *points, uint32_t point_count,
                             Geometry **geometry) {
    Input input = {.maker = maker, .reader = reader};
    cn_status status = read_kind(&input, points, point_count, geometry);
    buffer_release(maker->memory, &input.numbers);
    buffer_release(maker->memory, &input.materials);
    buffer_release(maker->memory, &input.holes);
    return status;
}
