// Writes materials and rules as their definitions, and makes them again by the door that a caller's come through.
#include "world/saves/materials.h"

#include "world/materials/material.h"

static uint64_t listed(const World *world, uint32_t place) {
    return ((const uint64_t *)world->scratch[SCRATCH_SORT].data)[place];
}

void write_materials(World *world, Writer *writer) {
    writer->failed |= materials_list(world) != CN_OK;
    for (uint32_t i = 0; !writer->failed && i < pool_size(&world->materials); ++i) {
        MaterialDef def = material_describe(world, map_find(&world->materials_by_id, listed(world, i)));
        write_fields_record(writer, RECORD_MATERIAL, &material_fields, &def);
    }
    writer->failed |= rules_list(world) != CN_OK;
    for (uint32_t i = 0; !writer->failed && i < pool_size(&world->rules); ++i)
        write_fields_record(writer, RECORD_RULE, &rule_fields,
                            &rule_read(world, map_find(&world->rules_by_key, listed(world, i)))->settings);
}

cn_status read_materials(World *world, Reader *records) {
    Reader reader;
    while (read_record_if(records, RECORD_MATERIAL, &reader)) {
        MaterialDef def = CN(material_defaults)();
        TRY(read_fields(&reader, &material_fields, &def, ALL_FIELDS, &world->error));
        TRY(check_spent(world, &reader));
        if (CN(material_exists)(world, cn_material_named(def.name)))
            return FAIL_MALFORMED(&world->error, "a material is repeated");
        TRY(material_put(world, &def));
    }
    while (read_record_if(records, RECORD_RULE, &reader)) {
        RuleDef def = CN(rule_defaults)();
        TRY(read_fields(&reader, &rule_fields, &def, ALL_FIELDS, &world->error));
        TRY(check_spent(world, &reader));
        if (def.key == CN_AUTOMATIC_KEY || map_find(&world->rules_by_key, def.key) != NONE)
            return FAIL_MALFORMED(&world->error, "a rule's key is missing or repeated");
        TRY(rule_put(world, &def, NULL));
    }
    return CN_OK;
}
