// Reads materials and rules, and changes to them.
#include "scene/loader/loader.h"

static const Form material_form = {.table = &material_fields, .left_out = BIT(MATERIAL_NAME)};

static cn_status load_material(Loader *loader, const Place *place, const Value *object) {
    Scene *scene = loader->scene;
    MaterialDef def = CN(material_defaults)();
    TRY(read_form(loader->source, place, object, &material_form, &def, NULL));
    def.name = place->key;
    TRY(relay(loader->source, place, CN(material_set)(scene->world, &def), CN(world_last_error)(scene->world)));
    return claim_id(loader, &scene->materials, def.name, &(uint64_t){cn_material_named(def.name).value});
}

cn_status load_materials(Loader *loader, const Place *place, const Value *section) {
    TRY(expect_type(loader->source, place, section, VALUE_OBJECT));
    for (Member member = {0}; value_next_member(section, &member);)
        TRY(load_material(loader, AT_KEY(place, member.key), member.value));
    return CN_OK;
}

cn_status read_material_change(const Loader *loader, const Place *place, const Value *object, Action *action) {
    action->def.material = CN(material_defaults)();
    return read_form(loader->source, place, object, &material_form, &action->def, &action->given);
}

static Form rule_form(const Loader *loader, bool is_change) {
    static const char *const keys[] = {"id", NULL};
    return (Form){.table = &rule_fields,
                  .left_out = BIT(RULE_KEY),
                  .other_keys = is_change ? NULL : keys,
                  .materials = material_names(loader),
                  .is_change = is_change};
}

// Of two rules of one priority the lower key wins, and so the earlier in the file.
cn_status read_rule(Loader *loader, Place *place, const Value *object, RuleDef *def) {
    Roster *rules = &loader->scene->rules;
    Form form = rule_form(loader, false);
    *def = CN(rule_defaults)();
    def->key = rules->keys.count;
    TRY(read_id(loader, place, object, NOUN_RULE));
    TRY(read_form(loader->source, place, object, &form, def, NULL));
    return place->label ? claim_id(loader, rules, place->label, &def->key) : CN_OK;
}

cn_status read_rule_change(const Loader *loader, const Place *place, const Value *object, Action *action) {
    Form form = rule_form(loader, true);
    action->def.rule = CN(rule_defaults)();
    return read_form(loader->source, place, object, &form, &action->def, &action->given);
}

cn_status load_rules(Loader *loader, const Place *place, const Value *section) {
    Scene *scene = loader->scene;
    TRY(expect_type(loader->source, place, section, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(section); ++i) {
        Place *rule_place = AT_INDEX(place, i);
        RuleDef def;
        TRY(read_rule(loader, rule_place, value_item(section, i), &def));
        TRY(relay(loader->source, rule_place, CN(rule_set)(scene->world, &def, NULL),
                  CN(world_last_error)(scene->world)));
        if (!roster_add_key(loader->memory, &scene->rules, def.key))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}
