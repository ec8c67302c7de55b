// The field tables of materials and rules.
#pragma once

#include "world/definitions.h"

typedef CN(material_def) MaterialDef;
typedef CN(rule_def) RuleDef;

// Indices into the tables.
enum { MATERIAL_NAME };
enum { RULE_KEY };

extern const FieldTable material_fields PER_DIMENSION(material_fields);
extern const FieldTable rule_fields PER_DIMENSION(rule_fields);
