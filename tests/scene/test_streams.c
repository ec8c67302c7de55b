// Groups and streams in a scene.
#include "scene/saves.h"

#define ROCK(x, y) "{'shape':" BALL ",'offset':" VECTOR(x, y) "}"
#define LEVEL "{'id':'level','kind':'static'}"
#define GROUPS "'groups':[{'body':'level','key':3,'colliders':[" ROCK(0, 9) "," ROCK(1, 9) "]}]"
#define SHOT "{'id':'shot','gravity_scale':0,'position':" VECTOR(5, 3) ",'linear_velocity':" VECTOR(60, 0) "," SOLID "}"
#define LAND(members) "{'id':'land','section_size':" VECTOR(10, 0) ",'margin':0,'keep_distance':0," members "}"

// Every third section has one rock, but that the fourth has two, and from tick 33 three.
#define PLOTS                                                                                                   \
    "'sections':[{'index':" VECTOR(-3, 0) ",'every':" VECTOR(3, 0) ",'colliders':[" ROCK(                       \
        5, 0) "]},"                                                                                             \
              "{'index':" VECTOR(3, 0) ",'colliders':[" ROCK(4, 0) "," ROCK(                                    \
                  6, 0) "]},"                                                                                   \
                        "{'index':" VECTOR(3, 0) ",'tick':33,'colliders':[" ROCK(4, 0) "," ROCK(5, 0) "," ROCK( \
                            6, 0) "]}]"
#define REGROUP                                                                    \
    "'actions':[{'tick':2,'body':'level','set_group':{'key':4,'colliders':[" ROCK( \
        2, 9) "]}},"                                                               \
              "{'tick':25,'body':'level','remove_group':3}]"
#define JOURNEY SCENE("'bodies':[" LEVEL "," SHOT "]," GROUPS ",'streams':[" LAND(PLOTS) "]," REGROUP)

static uint32_t rocks_in_land(const CN(scene) * scene) {
    CN(stream_id) land;
    CN(stream_state) totals;
    assert_int_equal(CN(scene_find_stream)(scene, "land", &land), CN_OK);
    assert_int_equal(CN(stream_get_state)(CN(scene_world)(scene), land, &totals), CN_OK);
    return totals.collider_count;
}

static uint32_t rocks_in_group(const CN(scene) * scene, uint64_t group) {
    CN(body_id) level;
    uint32_t count;
    assert_int_equal(CN(scene_find_body)(scene, "level", &level), CN_OK);
    assert_int_equal(CN(group_get_colliders)(CN(scene_world)(scene), level, group, NULL, 0, &count), CN_OK);
    return count;
}

// The shot goes a metre a tick, and needs what is within 2.5 m of it.
static void a_scene_supplies_its_streams_and_so_does_its_save(void **state) {
    (void)state;
    CN(scene) *scene = load(JOURNEY), *loaded;
    assert_true(rocks_in_land(scene) == 1 && rocks_in_group(scene, 3) == 2 && rocks_in_group(scene, 4) == 0);
    Save save = save_of(scene);
    assert_int_equal(CN(scene_load)(NULL, save.bytes, save.size, NULL, &loaded, NULL), CN_OK);
    assert_int_equal(play(loaded, 20), play(scene, 20));
    assert_true(rocks_in_land(loaded) == 0 && rocks_in_group(loaded, 4) == 1);
    assert_int_equal(play(loaded, 12), play(scene, 12));
    assert_true(rocks_in_land(loaded) == 2 && rocks_in_group(loaded, 3) == 0);
    assert_int_equal(play(loaded, 1), play(scene, 1));
    assert_int_equal(rocks_in_land(loaded), 3);
    assert_int_equal(play(loaded, 27), play(scene, 27));
    assert_int_equal(rocks_in_land(loaded), 1);
    CN(scene_destroy)(loaded);
    CN(scene_destroy)(scene);
}

#define WITH_LAND(members) SCENE("'bodies':[" SHOT "],'streams':[" LAND(members) "]")

static void faults_are_found_on_loading(void **state) {
    (void)state;
    assert_refused(WITH_LAND("'sections':[{},{'index':" VECTOR(50, 0) ",'colliders':[" ROCK(12, 0) "]}]"),
                   "streams[0] (\"land\").sections[1].colliders[0].shape sticks 2.5 m out");
    assert_refused(WITH_LAND("'sections':[{'index':" VECTOR(0, 1) "}]"), ".sections[0].index is [0, 1");
    assert_refused(WITH_LAND("'sections':[{'index':" VECTOR(0.5, 0) "}]"), "index[0] is 0.5; must be a whole number");
    assert_refused(WITH_LAND("'sections':[{'every':" VECTOR(-1, 0) "}]"), "every[0] is -1");
    assert_refused(WITH_LAND("'overhang':9,'max_rebuilds':1,'sections':[{}]"), "cannot be supplied: max_rebuilds is 1");
    assert_refused(
        SCENE("'actions':[{'tick':9,'spawn_stream':" LAND("'sections':[{'colliders':[" ROCK(-3, 0) "]}]") "}]"),
        "actions[0].spawn_stream.sections[0].colliders[0].shape sticks");
    assert_refused(SCENE("'bodies':[" SHOT "],'actions':[{'tick':1,'body':'shot','remove_group':1}]"),
                   "must be static");
    assert_refused(SCENE("'bodies':[{'id':'level','kind':'static','colliders':[{'key':1,'shape':" BALL "}]}],"
                         "'groups':[{'body':'level','key':0,'colliders':[]}]"),
                   "groups[0].key names a group in which");
}

static void neither_a_lack_of_memory_nor_a_changed_attachment_does_harm(void **state) {
    (void)state;
    assert_loading_leaks_nothing((Files){.scene = JOURNEY});
    CN(scene) *scene = load(SCENE("'streams':[" LAND("'interests':[{'position':" VECTOR(
        5, 0) "}],'sections':[{'every':" VECTOR(2, 0) ",'tick':1,'colliders':[" ROCK(5, 0) "]}]") "]"));
    assert_reloading_leaks_nothing(save_of(scene));
    assert_no_attachment_does_harm(scene, 1);
    CN(scene_destroy)(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_supplies_its_streams_and_so_does_its_save),
        cmocka_unit_test(faults_are_found_on_loading),
        cmocka_unit_test(neither_a_lack_of_memory_nor_a_changed_attachment_does_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
