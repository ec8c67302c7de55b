// Shapes, materials, rules and the actions that change them: a scene does just what the same calls do.
#include "scene/saves.h"

// A grid of one row of cells, in which 3D repeats the samples.
#if DIMENSION == 2
#define SAMPLES(row) row
#define CELLS(row) row
#define ALONG(x, z) #x
#define Z(z)
#define QUARTER_TURN "1.5708"
#else
#define SAMPLES(row) "[" row "," row "]"
#define CELLS(row) "[" row "]"
#define ALONG(x, z) "[" #x "," #z "]"
#define Z(z) "," #z
#define QUARTER_TURN "[0,0,0.7071,0.7071]"
#endif

// clang-format off
#define MATERIALS "'materials':{'ice':{'friction':0.02},'gum':{'restitution':0.5,'friction_combine':'product'}}"
#define FIELD "{'type':'height_field','cell_size':" ALONG(2, 4) ",'heights':" SAMPLES("[0,0.5,0,1]") ","               \
              "'holes':" CELLS("[false,false,true]") ",'materials':" CELLS("['ice',null,'gum']") "}"

static const char level[] = SCENE(
    "'world':{'friction_combine':'maximum','impact_budget':3}," MATERIALS ","
    "'rules':[{'material_a':'ice','friction':0.3,'priority':2},"
             "{'id':'drag','material_a':'gum','material_b':'ice','surface_velocity':[1,0" Z(0) "]}],"
    "'shapes':{'pair':{'type':'compound','children':[{'shape':'knob','scale':[2,2" Z(2) "]},"
                                                    "{'shape':'pin','offset':[1,0" Z(0) "],'material':'gum'}]},"
              "'knob':{'type':'compound','children':[{'shape':" BALL ",'rotation':" QUARTER_TURN "}]},"
              "'pin':{'type':'capsule','radius':0.3,'top_radius':0.2,'half_height':0.4}},"
    "'bodies':[{'id':'ground','key':1,'kind':'static','colliders':[{'shape':" FIELD "},"
                  "{'shape':{'type':'plane'},'offset':[0,-3" Z(0) "],'one_way':true,'one_way_normal':[1,9" Z(0) "],"
                   "'one_way_angle':0.5,'surface_velocity':[2,0" Z(0) "],'rolling_resistance':0.1,'stay_events':true}]},"
              "{'id':'toy','key':2,'position':[2,1.6" Z(0) "],'colliders':[{'shape':'pair','material':'ice'},"
                  "{'shape':{'type':'box','half_extents':[2,2" Z(2) "],'rounding':0.1},'sensor':true,'density':0}]}],"
    "'actions':[{'tick':2,'material':'gum','set':{'friction':0.9}},"
               "{'tick':3,'rule':'drag','set':{'responds':false,'material_b':null}},"
               "{'tick':4,'spawn_rule':{'id':'skid','material_a':'ice','restitution':1},'remove_rule':'drag'},"
               "{'tick':5,'body':'toy','collider':0,'set':{'scale':[2,2" Z(2) "],'material':null,'friction':0.1}},"
               "{'tick':6,'body':'ground','edit_height_field':{'first':" ALONG(1, 0) ",'heights':" SAMPLES("[0.2,0.1]") ","
                   "'holes':" CELLS("[true]") ",'materials':" CELLS("['gum']") "}},"
               "{'tick':7,'body':'toy','collider':1,'set':{'shape':'knob','sensor':false}},"
               "{'tick':8,'body':'toy','drop_through':0.25,'set':{'ccd':true}}]");
// clang-format on

enum { STEPS = 12 };

#define assert_ok(call) assert_int_equal(call, CN_OK)

static Vec xy(float x, float y) { return (Vec){.x = x, .y = y}; }

#if DIMENSION == 2
static const Vec twice = {2, 2};
static const Attitude quarter_turn = 1.5708f;
#define make_ball cn2_circle
#define BOX_TYPE CN2_SHAPE_BOX

static cn2_geometry *make_field(const float *heights, const bool *holes, const cn_material_id *materials) {
    cn2_geometry *field;
    assert_ok(cn2_height_field_create(
        &(cn2_height_field_def){sizeof(cn2_height_field_def), 4, 2, heights, holes, materials}, NULL, &field, NULL));
    return field;
}

static cn2_geometry *edit_field(const cn2_geometry *field, const float *heights, cn_material_id material) {
    cn2_geometry *edited;
    assert_ok(cn2_height_field_edit(field, (cn2_height_field_region){1, 2}, heights, &(bool){true}, &material, NULL,
                                    &edited, NULL));
    return edited;
}
#else
static const Vec twice = {2, 2, 2};
static const Attitude quarter_turn = {0, 0, 0.7071f, 0.7071f};
#define make_ball cn3_sphere
#define BOX_TYPE CN3_SHAPE_BOX

static cn3_geometry *make_field(const float *heights, const bool *holes, const cn_material_id *materials) {
    cn3_geometry *field;
    assert_ok(cn3_height_field_create(
        &(cn3_height_field_def){sizeof(cn3_height_field_def), 4, 2, 2, 4, heights, holes, materials}, NULL, &field,
        NULL));
    return field;
}

static cn3_geometry *edit_field(const cn3_geometry *field, const float *heights, cn_material_id material) {
    cn3_geometry *edited;
    assert_ok(cn3_height_field_edit(field, (cn3_height_field_region){1, 0, 2, 2}, heights, &(bool){true}, &material,
                                    NULL, &edited, NULL));
    return edited;
}
#endif

// The level, made by calls, with the definitions that its actions change.
typedef struct Twin {
    CN(world) * world;
    CN(geometry) * knob, *pair, *field;
    CN(material_def) gum;
    CN(rule_def) drag;
    CN(collider_def) ground[2], toy[2];
    CN(body_id) ground_id, toy_id;
} Twin;

static CN(rule_def) rule_for(const char *material, uint64_t key) {
    CN(rule_def) rule = CN(rule_defaults)();
    rule.key = key;
    rule.material_a = cn_material_named(material);
    return rule;
}

static void make_materials(Twin *twin) {
    CN(material_def) ice = twin->gum = CN(material_defaults)();
    ice.name = "ice";
    ice.friction = 0.02f;
    twin->gum.name = "gum";
    twin->gum.restitution = 0.5f;
    twin->gum.friction_combine = CN_COMBINE_PRODUCT;
    assert_ok(CN(material_set)(twin->world, &ice));
    assert_ok(CN(material_set)(twin->world, &twin->gum));
    CN(rule_def) grit = rule_for("ice", 0);
    grit.friction = 0.3f;
    grit.priority = 2;
    twin->drag = rule_for("gum", 1);
    twin->drag.material_b = cn_material_named("ice");
    twin->drag.surface_velocity = xy(1, 0);
    assert_ok(CN(rule_set)(twin->world, &grit, NULL));
    assert_ok(CN(rule_set)(twin->world, &twin->drag, NULL));
}

static void make_geometry(Twin *twin) {
    CN(child_def) ball = CN(child_defaults)(), pair[2] = {ball, ball};
    ball.shape = make_ball(0.5f);
    ball.rotation = quarter_turn;
    assert_ok(CN(compound_create)(&ball, 1, NULL, &twin->knob, NULL));
    pair[0].shape = CN(compound)(twin->knob);
    pair[0].shape.scale = twice;
    pair[1].shape = CN(capsule)(0.3f, 0.4f);
    pair[1].shape.top_radius = 0.2f;
    pair[1].offset = xy(1, 0);
    pair[1].material = cn_material_named("gum");
    assert_ok(CN(compound_create)(pair, 2, NULL, &twin->pair, NULL));
    twin->field = make_field((const float[]){0, 0.5f, 0, 1, 0, 0.5f, 0, 1}, (const bool[]){false, false, true},
                             (const cn_material_id[]){cn_material_named("ice"), {0}, cn_material_named("gum")});
}

static void make_bodies(Twin *twin) {
    twin->ground[0] = twin->ground[1] = twin->toy[0] = twin->toy[1] = CN(collider_defaults)();
    twin->ground[0].shape = CN(height_field)(twin->field);
    CN(collider_def) *belt = &twin->ground[1], *aura = &twin->toy[1];
    belt->shape = CN(plane)();
    belt->offset = xy(0, -3);
    belt->one_way = belt->stay_events = true;
    belt->one_way_normal = xy(1, 9);
    belt->one_way_angle = 0.5f;
    belt->surface_velocity = xy(2, 0);
    belt->rolling_resistance = 0.1f;
    twin->toy[0].shape = CN(compound)(twin->pair);
    twin->toy[0].material = cn_material_named("ice");
    aura->shape = CN(blank_shape)(BOX_TYPE);
    aura->shape.half_extents = twice;
    aura->shape.rounding = 0.1f;
    aura->sensor = true;
    aura->density = 0;

    CN(body_def) ground = CN(body_defaults)();
    ground.collider_count = 2;
    CN(body_def) toy = ground;
    ground.name = "ground", ground.key = 1, ground.kind = CN_STATIC, ground.colliders = twin->ground;
    toy.name = "toy", toy.key = 2, toy.position = (Pos){.x = 2, .y = 1.6}, toy.colliders = twin->toy;
    assert_ok(CN(body_create)(twin->world, &ground, &twin->ground_id));
    assert_ok(CN(body_create)(twin->world, &toy, &twin->toy_id));
}

static void set_collider(const Twin *twin, CN(body_id) body, const CN(collider_def) * defs, uint32_t index) {
    CN(collider_id) ids[2];
    assert_ok(CN(body_get_colliders)(twin->world, body, ids, 2, &(uint32_t){0}));
    assert_ok(CN(collider_set)(twin->world, ids[index], &defs[index], CN_WAKE));
}

static void act(Twin *twin, int tick) {
    CN(world) *world = twin->world;
    if (tick == 2) {
        twin->gum.friction = 0.9f;
        assert_ok(CN(material_set)(world, &twin->gum));
    } else if (tick == 3) {
        twin->drag.responds = false;
        twin->drag.material_b.value = 0;
        assert_ok(CN(rule_set)(world, &twin->drag, NULL));
    } else if (tick == 4) {
        CN(rule_def) skid = rule_for("ice", 2);
        skid.restitution = 1;
        assert_ok(CN(rule_set)(world, &skid, NULL));
        assert_ok(CN(rule_remove)(world, twin->drag.key));
    } else if (tick == 5) {
        twin->toy[0].shape.scale = twice;
        twin->toy[0].material.value = 0;
        twin->toy[0].friction = 0.1f;
        set_collider(twin, twin->toy_id, twin->toy, 0);
    } else if (tick == 6) {
        CN(geometry) *edited =
            edit_field(twin->field, (const float[]){0.2f, 0.1f, 0.2f, 0.1f}, cn_material_named("gum"));
        twin->ground[0].shape.geometry = edited;
        set_collider(twin, twin->ground_id, twin->ground, 0);
        CN(geometry_release)(edited);
    } else if (tick == 7) {
        twin->toy[1].shape = CN(compound)(twin->knob);
        twin->toy[1].sensor = false;
        set_collider(twin, twin->toy_id, twin->toy, 1);
    } else if (tick == 8) {
        CN(body_def) toy;
        assert_ok(CN(body_get)(world, twin->toy_id, &toy));
        toy.ccd = true;
        assert_ok(CN(body_set)(world, twin->toy_id, &toy, CN_WAKE));
        assert_ok(CN(body_drop_through)(world, twin->toy_id, 0.25f));
    }
}

static void a_scene_equals_the_same_calls(void **state) {
    (void)state;
    Twin twin;
    CN(world_def) def = CN(world_defaults)();
    def.friction_combine = CN_COMBINE_MAXIMUM;
    def.impact_budget = 3;
    assert_ok(CN(world_create)(&def, &twin.world, NULL));
    make_materials(&twin);
    make_geometry(&twin);
    make_bodies(&twin);
    CN(scene) *scene = load(level);
    for (int tick = 1; tick <= STEPS; ++tick) {
        act(&twin, tick);
        assert_ok(CN(world_step)(twin.world));
        assert_int_equal(play(scene, 1), CN(world_digest)(twin.world));
    }
    CN(body_id) toy;
    float time_left;
    assert_ok(CN(scene_find_body)(scene, "toy", &toy));
    assert_ok(CN(body_get_drop_time)(CN(scene_world)(scene), toy, &time_left));
    assert_near(time_left, 0.25 - 5 / 60.0, 1e-5);
    CN(scene_destroy)(scene);
    CN(world_destroy)(twin.world);
    CN(geometry_release)(twin.knob);
    CN(geometry_release)(twin.pair);
    CN(geometry_release)(twin.field);
}

static void actions_survive_a_restore_and_a_save_at_any_tick(void **state) {
    (void)state;
    CN(scene) *scene = load(level);
    for (int tick = 0; tick < STEPS; ++tick, play(scene, 1)) {
        Save save = save_of(scene);
        CN(scene) * loaded;
        cn_checkpoint_id before;
        assert_ok(CN(scene_load)(NULL, save.bytes, save.size, NULL, &loaded, NULL));
        assert_ok(CN(checkpoint_capture)(CN(scene_world)(scene), CN_REFUSE, &before));
        assert_int_equal(play(loaded, STEPS - tick), play(scene, STEPS - tick));
        assert_ok(CN(checkpoint_restore)(CN(scene_world)(scene), before));
        CN(scene_destroy)(loaded);
    }
    CN(scene_destroy)(scene);
}

static void little_memory_and_damaged_saves_do_no_harm(void **state) {
    (void)state;
    assert_loading_leaks_nothing((Files){.scene = level});
    CN(scene) *scene = load(level);
    assert_reloading_leaks_nothing(save_of(scene));
    assert_no_attachment_does_harm(scene, 8);
    CN(scene_destroy)(scene);
}

#define SHAPES(members) SCENE(MATERIALS ",'shapes':{" members "}")
#define SHAPE(type, members) SHAPES("'s':{'type':'" type "'," members "}")
#define HOLDING(child) "{'type':'compound','children':[{'shape':" child "}]}"
#define COLLIDER(members) SCENE(MATERIALS ",'bodies':[{'colliders':[{'shape':" BALL "," members "}]}]")

static void assert_shape_is(const char *text, CN(shape) shape) {
    char scene_text[512];
    (void)snprintf(scene_text, sizeof scene_text,
                   SCENE(MATERIALS ",'bodies':[{'id':'a','kind':'static','colliders':[{'shape':%s}]}]"), text);
    CN(scene) *scene = load(scene_text);
    CN(world) *world = CN(scene_world)(scene);
    CN(body_id) body;
    CN(collider_id) id;
    CN(collider_def) def = CN(collider_defaults)();
    def.shape = shape;
    uint64_t digest = CN(world_digest)(world);
    assert_ok(CN(scene_find_body)(scene, "a", &body));
    assert_ok(CN(body_get_colliders)(world, body, &id, 1, &(uint32_t){0}));
    assert_ok(CN(collider_set)(world, id, &def, CN_WAKE));
    assert_int_equal(CN(world_digest)(world), digest);
    CN(geometry_release)(shape.geometry);
    CN(scene_destroy)(scene);
}

#if DIMENSION == 2
static void each_dimension_has_its_own_shapes(void **state) {
    (void)state;
    const cn2_vec corners[] = {{0, 0}, {1, 0}, {0, 1}};
    const cn_material_id materials[] = {{0}, cn_material_named("gum"), cn_material_named("ice")};
    cn2_geometry *geometry;
    assert_ok(cn2_chain_create_from(&(cn2_chain_def){sizeof(cn2_chain_def), 3, true, corners, materials}, NULL,
                                    &geometry, NULL));
    assert_shape_is("{'type':'chain','vertices':[[0,0],[1,0],[0,1]],'closed':true,'materials':[null,'gum','ice']}",
                    cn2_chain(geometry));
    assert_ok(cn2_hull_create(corners, 3, NULL, &geometry, NULL));
    cn2_shape hull = cn2_hull(geometry);
    hull.rounding = 0.25f;
    assert_shape_is("{'type':'hull','points':[[0,0],[1,0],[0,1]],'rounding':0.25}", hull);
    assert_shape_is("{'type':'segment','start':[1,0],'end':[0,1]}", cn2_segment(corners[1], corners[2]));

    assert_refused(SHAPE("chain", "'vertices':[[0,0]]"), "shapes.s.vertices has 1 item; must have at least 2");
    assert_refused(SHAPE("chain", "'vertices':[[0,0],[1,0]],'materials':['ice','ice']"),
                   "shapes.s.materials has a length of 2; must have 1, one for each segment");
    assert_refused(SHAPE("segment", "'start':[1,0],'end':[1,0]"), "shapes.s.end must be at least");
}
#else
static void each_dimension_has_its_own_shapes(void **state) {
    (void)state;
    cn3_shape bucket = cn3_cylinder(1, 2);
    bucket.top_radius = 1.5f;
    bucket.scale.y = 3;
    assert_shape_is("{'type':'cylinder','radius':1,'half_height':2,'top_radius':1.5,'scale':[1,3,1]}", bucket);
    assert_shape_is("{'type':'cone','radius':1,'half_height':2}", cn3_cone(1, 2));
    const cn3_vec corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const cn_material_id materials[] = {{0}, cn_material_named("gum")};
    cn3_mesh_def def = {sizeof def, 4, 2, corners, (const uint32_t[]){0, 1, 2, 0, 3, 1}, materials};
    cn3_geometry *mesh;
    assert_ok(cn3_mesh_create_from(&def, NULL, &mesh, NULL));
    assert_shape_is("{'type':'mesh','vertices':[[0,0,0],[1,0,0],[0,1,0],[0,0,1]],'triangles':[[0,1,2],[0,3,1]],"
                    "'materials':[null,'gum']}",
                    cn3_mesh(mesh));

    assert_refused(SHAPE("cone", "'radius':1,'half_height':1,'scale':[1,1,2]"),
                   "shapes.s.scale would not leave a cone round");
    assert_refused(SHAPE("height_field", "'heights':[[0,0],[0,0,0]]"),
                   "shapes.s.heights[1] has a length of 3; must have 2, as the first row has");
    assert_refused(SHAPE("height_field", "'heights':[0,0,0,0]"), "shapes.s.heights[0] is a number; must be a list");
    assert_refused(SHAPE("height_field", "'heights':[[0,0]]"), "must have 2 to 16385 samples along Z, not 1");
}
#endif

static void bad_materials_and_rules_are_named(void **state) {
    (void)state;
    assert_refused(
        COLLIDER("'material':'ise'"),
        "bodies[0].colliders[0].material is \"ise\", which is not a name in \"materials\"; did you mean \"ice\"?");
    assert_refused(COLLIDER("'material':{'friction':1}"),
                   "material is an object; must be a name from \"materials\", or null");
    assert_refused(COLLIDER("'material':'ice','restitution':1"),
                   "colliders[0].restitution has no use in a collider that has");
    assert_refused(COLLIDER("'one_way_normal':[0,0" Z(0) "]"), "colliders[0].one_way_normal is zero");
    assert_refused(SCENE("'materials':{'':{}}"), "materials.\"\".name is empty");
    assert_refused(SCENE("'materials':{'ice':{'friction':-1}}"), "materials.ice.friction is -1");
    assert_refused(SCENE("'materials':{'ice':{'friction_combine':'min'}}"),
                   "materials.ice.friction_combine is \"min\"");
    assert_refused(SCENE(MATERIALS ",'rules':[{'friction':1}]"), "rules[0].material_a is missing");
    assert_refused(SCENE(MATERIALS ",'rules':[{'material_a':null}]"), "rules[0].material_a is none");
    assert_refused(
        SCENE(MATERIALS ",'rules':[{'id':'r','material_a':'ice','material_b':'gun'}]"),
        "rules[0] (\"r\").material_b is \"gun\", which is not a name in \"materials\"; did you mean \"gum\"?");
    assert_refused(SCENE(MATERIALS ",'rules':[{'id':'r','material_a':'ice'},{'id':'r'}]"), "as an earlier rule's is");
}

#define FOUR_DEEP(child) HOLDING(HOLDING(HOLDING(HOLDING(child))))

static void bad_shapes_are_named(void **state) {
    (void)state;
    assert_refused(SHAPES("'a':" HOLDING("'b'") ",'b':" HOLDING(HOLDING("'c'")) ",'c':" HOLDING("'b'")),
                   "shapes.c.children[0].shape makes a compound hold itself: \"b\" holds \"c\" holds \"b\"");
    CN(scene_destroy)(load(SHAPES("'a':" FOUR_DEEP("'b'") ",'b':" FOUR_DEEP(BALL))));
    assert_refused(SHAPES("'a':" FOUR_DEEP("'b'") ",'b':" FOUR_DEEP(HOLDING(BALL))), "is a compound inside 8 others");
    assert_refused(SHAPES("'b':" FOUR_DEEP(HOLDING(BALL)) ",'a':" FOUR_DEEP("'b'")), "as deep as they nest");
    assert_refused(SHAPE("compound", "'children':[]"), "shapes.s.children is empty");
    assert_refused(SHAPES("'s':" HOLDING("{'type':'plane'}")), "shapes.s.children[0].shape is a plane");
    assert_refused(SHAPE("compound", "'children':[{'shape':" BALL ",'material':'x'}]"),
                   "children[0].material is \"x\"");
    assert_refused(SHAPE("capsule", "'radius':1,'top_radius':4,'half_height':1"), "shapes.s.top_radius is 4");
    assert_refused(COLLIDER("'scale':[1,2" Z(2) "]"), "colliders[0].scale would not leave a");
    assert_refused(COLLIDER("'scale':[0,2" Z(2) "]"), "colliders[0].scale[0] is 0");
    assert_refused(SCENE("'bodies':[{'colliders':[{'shape':{'type':'plane'}}]}]"), "a dynamic body cannot have one");
    assert_refused(SHAPE("height_field", "'holes':[]"), "shapes.s.heights is missing");
    assert_refused(SHAPE("height_field", "'heights':" SAMPLES("[0]")), "samples along X, not 1");
    assert_refused(SHAPE("height_field", "'heights':" SAMPLES("[0,1e7]")), "[1] is 10000000; must be in");
    assert_refused(SHAPE("height_field", "'heights':" SAMPLES("[0,0]") ",'holes':" CELLS("[true,true]")),
                   "has a length of 2; must have 1, one for each cell");
    assert_refused(SHAPE("height_field", "'heights':" SAMPLES("[0,0]") ",'materials':" CELLS("['gu']")),
                   "[0] is \"gu\", which is not a name in \"materials\"; did you mean \"gum\"?");
}

#define ACTION(members)                                                                                          \
    SCENE(MATERIALS ",'rules':[{'id':'r','material_a':'ice'}],'bodies':[{'id':'a','kind':'static','colliders':[" \
                    "{'shape':" FIELD "},{'shape':" BALL ",'material':'ice'}]}],'actions':[{'tick':1," members "}]")

static void bad_actions_are_named(void **state) {
    (void)state;
    assert_refused(ACTION("'material':'ise','set':{}"), "actions[0].material is \"ise\", which is not a name in");
    assert_refused(ACTION("'material':'ice','set':{'name':'x'}"), "actions[0].set.name is an unknown key");
    assert_refused(ACTION("'material':'ice','rule':'r','set':{}"), "has both \"material\" and \"rule\"");
    assert_refused(ACTION("'rule':'r','remove_rule':'r'"), "actions[0].rule has no use without \"set\"");
    assert_refused(ACTION("'rule':'r','set':{'material_a':null}"), "actions[0].set (\"r\").material_a is none");
    assert_refused(ACTION("'remove_rule':'r'},{'tick':2,'rule':'r','set':{}"), "when that rule is removed");
    assert_refused(ACTION("'spawn_rule':{'material_a':'ice'}"), "actions[0].spawn_rule needs an \"id\"");
    assert_refused(ACTION("'collider':0,'set':{}"), "actions[0].body is missing");
    assert_refused(ACTION("'collider':0,'remove':'a'"), "actions[0].collider has no use");
    assert_refused(ACTION("'body':'a','set':{'friction':1}"),
                   "actions[0].set.friction is a collider's field; add \"collider\"");
    assert_refused(ACTION("'body':'a','collider':2,'set':{}"), "is for collider 2; that body has 2, numbered from 0");
    assert_refused(ACTION("'body':'a','collider':0,'set':{'key':1}"), "actions[0].set.key cannot change");
    assert_refused(ACTION("'body':'a','collider':1,'set':{'friction':1}"), "set (\"a\").friction has no use");
    assert_refused(ACTION("'body':'a','collider':1,'set':{'scale':[1,2" Z(2) "]}"),
                   "set (\"a\").scale would not leave");
    assert_refused(ACTION("'body':'a','drop_through':-1"), "actions[0].drop_through is -1");
    assert_refused(ACTION("'body':'a','drop_through':1"), "static body, which cannot drop");
    assert_refused(ACTION("'body':'a','edit_height_field':{}"), "needs \"heights\", \"holes\" or \"materials\"");
    assert_refused(ACTION("'body':'a','collider':1,'edit_height_field':{'holes':" CELLS("[true]") "}"),
                   "is for collider 1, which is a");
    assert_refused(ACTION("'body':'a','edit_height_field':{'first':" ALONG(3, 0) ",'holes':" CELLS("[true]") "}"),
                   "reaches sample 4 along X; the field has 4, numbered from 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_equals_the_same_calls),
        cmocka_unit_test(actions_survive_a_restore_and_a_save_at_any_tick),
        cmocka_unit_test(little_memory_and_damaged_saves_do_no_harm),
        cmocka_unit_test(each_dimension_has_its_own_shapes),
        cmocka_unit_test(bad_materials_and_rules_are_named),
        cmocka_unit_test(bad_shapes_are_named),
        cmocka_unit_test(bad_actions_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
