// Random calls on materials and rules.
#include "support/caller.h"

static cn_material_id draw_material(Draw *draw) { return cn_material_named(draw_material_name(draw)); }

cn_status call_material_set(Caller *caller) {
    Draw *draw = caller->draw;
    CN(material_def) def = CN(material_defaults)();
    def.name = draw_material_name(draw);
    def.user_value = random_bits(&draw->random);
    def.friction = draw_float(draw, 0, 1.5f);
    def.restitution = one_in(draw, 2) ? 0 : draw_float(draw, 0, 1.05f);
    def.rolling_resistance = one_in(draw, 2) ? 0 : draw_float(draw, 0, 0.3f);
    def.friction_combine = draw_combine(draw);
    def.restitution_combine = draw_combine(draw);
    def.rolling_resistance_combine = draw_combine(draw);
    return CN(material_set)(caller->world, &def);
}

cn_status call_material_remove(Caller *caller) {
    return CN(material_remove)(caller->world, draw_material(caller->draw));
}

static float draw_override(Draw *draw, float most) { return one_in(draw, 2) ? CN_UNSET : draw_float(draw, 0, most); }

cn_status call_rule_set(Caller *caller) {
    Draw *draw = caller->draw;
    CN(rule_def) def = CN(rule_defaults)();
    def.key = one_in(draw, 8) ? CN_AUTOMATIC_KEY : random_below(&draw->random, 5);
    def.material_a = draw_material(draw);
    def.material_b = draw_material(draw);
    def.priority = random_below(&draw->random, 3);
    def.friction = draw_override(draw, 1.5f);
    def.restitution = draw_override(draw, 1);
    def.rolling_resistance = draw_override(draw, 0.3f);
    def.friction_combine = draw_combine(draw);
    def.surface_velocity = draw_vec(draw, one_in(draw, 3) ? 2 : 0);
    def.responds = !one_in(draw, 3);
    return CN(rule_set)(caller->world, &def, &caller->result);
}

cn_status call_rule_remove(Caller *caller) {
    return CN(rule_remove)(caller->world, random_below(&caller->draw->random, 5));
}
