// The fields of materials and rules.
#include "world/materials/material.h"

#define COMBINE_FIELDS(owner, tag)                                                    \
    {COMBINE_FIELD(owner, friction_combine, tag, CN_COMBINE_UNSET)},                  \
        {COMBINE_FIELD(owner, restitution_combine, (tag) + 1, CN_COMBINE_UNSET)}, {   \
        COMBINE_FIELD(owner, rolling_resistance_combine, (tag) + 2, CN_COMBINE_UNSET) \
    }
#define OVERRIDE(member, tag, most) NUMBER(RuleDef, member, tag, CN_UNSET, 0, most), .flags = FIELD_MAY_BE_UNSET

static const Field material_rows[] = {
    [MATERIAL_NAME] = {NAME_FIELD(MaterialDef, 1)},
    {USER_VALUE_FIELD(MaterialDef, 2)},
    {NUMBER(MaterialDef, friction, 3, 0.6, 0, MAX_FRICTION)},
    {NUMBER(MaterialDef, restitution, 4, 0, 0, 1)},
    {NUMBER(MaterialDef, rolling_resistance, 5, 0, 0, MAX_FRICTION)},
    COMBINE_FIELDS(MaterialDef, 6),
};

static const Field rule_rows[] = {
    [RULE_KEY] = {KEY_FIELD(RuleDef, 1)},
    {MATERIAL_FIELD(RuleDef, material_a, 2), .flags = FIELD_REQUIRED},
    {MATERIAL_FIELD(RuleDef, material_b, 3)},
    {WHOLE(RuleDef, priority, 4, 0, 0, UINT32_MAX)},
    {OVERRIDE(friction, 5, MAX_FRICTION)},
    {OVERRIDE(restitution, 6, 1)},
    {OVERRIDE(rolling_resistance, 7, MAX_FRICTION)},
    COMBINE_FIELDS(RuleDef, 8),
    {NUMBERS(RuleDef, surface_velocity, 11, DIMENSION, MAX_SURFACE_SPEED)},
    {FLAG(RuleDef, responds, 12, true)},
};

const FieldTable material_fields = FIELD_TABLE("material", material_rows, MaterialDef);
const FieldTable rule_fields = FIELD_TABLE("rule", rule_rows, RuleDef);

void CN(material_defaults_sized)(MaterialDef *def, size_t size) {
    EXACT_FLOATS;
    MaterialDef whole;
    fields_set_defaults(&material_fields, &whole);
    definition_export(&material_fields, &whole, def, size);
}

void CN(rule_defaults_sized)(RuleDef *def, size_t size) {
    EXACT_FLOATS;
    RuleDef whole;
    fields_set_defaults(&rule_fields, &whole);
    definition_export(&rule_fields, &whole, def, size);
}
