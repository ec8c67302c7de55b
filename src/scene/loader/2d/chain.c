// Reads chains.
#include "scene/loader/geometry.h"

static cn_status read_chain(Loader *loader, const Place *place, const Value *object, Draft *draft, Geometry **chain) {
    static const Field flag = {.type = FIELD_BOOL, .count = 1};
    const Source *source = loader->source;
    cn2_chain_def def = cn2_chain_defaults();
    TRY(read_member_as(source, place, object, "closed", &flag, &def.is_loop));
    TRY(read_vertices(loader, place, object, "vertices", draft));
    def.vertex_count = draft->model.vertices.count;
    if (def.vertex_count < 2)
        return REFUSE(source, AT_KEY(place, "vertices"), "has 1 item; must have at least 2");
    TRY(read_part_materials(loader, place, object, def.vertex_count - !def.is_loop, "segment", draft));
    def.vertices = pack_vertices(draft);
    def.materials = draft->materials.buffer.data;
    cn_error cause;
    return relay(source, place, cn2_chain_create_from(&def, &loader->memory->allocator, chain, &cause), &cause);
}

const GeometryFormat surface_format = {{"type", "vertices", "closed", "materials"}, read_chain};
