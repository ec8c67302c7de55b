// Every query equals a linear scan of the bodies, bit for bit, in a crowd of every shape near the origin and far out.
#include "support/task_systems.h"
#include "world/queries/asking.h"

enum { BODY_COUNT = 75, PIECES = 3, SPREAD = DIMENSION == 2 ? 12 : 5 };

typedef struct Crowd {
    World *world;
    Pos centre;
    BodyId bodies[BODY_COUNT];
} Crowd;

static BodyId add_member(Crowd *crowd, Random *random, uint32_t index) {
    Kind kind = (Kind)(index % KIND_PLANE);
    BodyDef def = body_at(kind <= KIND_ROUNDED_HULL && index % 3 ? CN_DYNAMIC : CN_STATIC,
                          pos_add(crowd->centre, random_vec(random, SPREAD)));
    def.key = index * 31 % BODY_COUNT;
    def.rotation = index % 4 ? any_attitude(random) : UPRIGHT;
    def.sleeping = def.kind == CN_DYNAMIC && index % 2;
    def.linear_velocity = random_vec(random, def.kind == CN_DYNAMIC && !def.sleeping ? 5 : 0);
    if (index == 0)
        def.position = pos_add(crowd->centre, xy(0, -SPREAD)), kind = KIND_PLANE;
    ColliderDef pieces[PIECES];
    for (uint32_t i = 0; i < PIECES; ++i) {
        pieces[i] = collider_of(make_kind(random, i ? KIND_BOX : kind));
        pieces[i].key = (i + 1) % PIECES;
        pieces[i].mask = 0;
        pieces[i].sensor = i == 2;
        if (i > 0)
            pieces[i].offset = random_vec(random, 1), pieces[i].rotation = any_attitude(random);
    }
    BodyId id = add_compound(crowd->world, def, pieces, index % 5 == 1 ? PIECES : 1);
    CN(geometry_release)(pieces[0].shape.geometry);
    return id;
}

static Crowd make_crowd(const WorldDef *def, double far, bool is_reversed) {
    Crowd crowd = {make_world(def), pos_add((Pos){0}, vec_splat((float)far)), {{0}}};
    for (uint32_t i = 0; i < BODY_COUNT; ++i) {
        uint32_t index = is_reversed ? BODY_COUNT - 1 - i : i;
        crowd.bodies[index] = add_member(&crowd, &(Random){index}, index);
    }
    run_steps(crowd.world, 3);
    return crowd;
}

typedef enum Verb { RAY, BALL_CAST, CAST, POINT, BOUNDS, OVERLAP, NEAR_POINT, NEAR_SHAPE, SWEEP, VERB_COUNT } Verb;

typedef struct Question {
    Verb verb;
    Ray ray;
    ShapeDef shape;
    Attitude rotation;
    uint32_t body;
} Question;

// Release its shape's geometry.
static Question make_question(const Crowd *crowd, Random *random, uint32_t round) {
    Question question = {.verb = (Verb)(round % VERB_COUNT), .body = 1 + random_below(random, BODY_COUNT - 1)};
    question.ray.origin = pos_add(crowd->centre, random_vec(random, SPREAD));
    question.ray.direction = round % 4 ? random_vec(random, 3) : vec_unit(random_below(random, DIMENSION));
    bool is_near = question.verb == NEAR_POINT || question.verb == NEAR_SHAPE;
    question.ray.distance = !is_near && round % 5 == 0 ? INFINITY : random_float(random, 0, is_near ? 2 : 12);
    question.shape =
        make_kind(random, question.verb == BALL_CAST ? KIND_BALL : (Kind)random_below(random, KIND_NESTED));
    question.rotation = any_attitude(random);
    return question;
}

static uint32_t ask(const Crowd *crowd, const Question *q, const Query *query, Hit *hits, uint32_t capacity) {
    const World *world = crowd->world;
    Ray ray = q->ray;
    Pos high = pos_add(ray.origin, vec_abs(ray.direction));
    uint32_t count = 0;
#define RESULTS hits, capacity, &count
    assert_ok(world, q->verb == RAY      ? CN(world_cast_ray)(world, query, ray, RESULTS)
                     : q->verb <= CAST   ? CN(world_cast_shape)(world, query, &q->shape, q->rotation, ray, RESULTS)
                     : q->verb == POINT  ? CN(world_overlap_point)(world, query, ray.origin, RESULTS)
                     : q->verb == BOUNDS ? CN(world_overlap_bounds)(world, query, ray.origin, high, RESULTS)
                     : q->verb == OVERLAP
                         ? CN(world_overlap_shape)(world, query, &q->shape, q->rotation, ray.origin, RESULTS)
                     : q->verb == NEAR_POINT ? CN(world_near_point)(world, query, ray.origin, ray.distance, RESULTS)
                     : q->verb == NEAR_SHAPE
                         ? CN(world_near_shape)(world, query, &q->shape, q->rotation, ray.origin, ray.distance, RESULTS)
                         : CN(body_sweep)(world, query, crowd->bodies[q->body], ray.direction, ray.distance, RESULTS));
    return count;
}

static bool is_before(const World *world, const Hit *a, const Hit *b) {
    if (a->distance != b->distance)
        return a->distance < b->distance;
    const Hit *hits[2] = {a, b};
    uint64_t keys[2][5];
    for (int i = 0; i < 2; ++i) {
        keys[i][0] = body_def_of(world, hits[i]->body).key;
        keys[i][1] = collider_def_of(world, hits[i]->collider).key;
        keys[i][2] = hits[i]->part;
        keys[i][3] = hits[i]->own_collider.value ? collider_def_of(world, hits[i]->own_collider).key : 0;
        keys[i][4] = hits[i]->own_part;
    }
    int first = 0;
    while (first < 4 && keys[0][first] == keys[1][first])
        ++first;
    return keys[0][first] < keys[1][first];
}

// A query of one small body uses no tree of the world's, and one for each part never lowers its limit. It cannot
// see that another body hides a seam from a cast, so the questions must be ones that meet none.
static void scan(const Crowd *crowd, const Question *question, Query query, Hits *all) {
    static Hits some;
    query.find = CN_FIND_EACH_PART;
    all->count = 0;
    for (uint32_t i = 0; i < BODY_COUNT; ++i) {
        query.only_body = crowd->bodies[i];
        some.count = ask(crowd, question, &query, some.at, MOST_HITS);
        assert_true(all->count + some.count <= MOST_HITS);
        for (uint32_t k = 0; k < some.count; ++k) {
            uint32_t place = all->count++;
            for (; place > 0 && is_before(crowd->world, &some.at[k], &all->at[place - 1]); --place)
                memcpy(&all->at[place], &all->at[place - 1], sizeof(Hit));
            memcpy(&all->at[place], &some.at[k], sizeof(Hit));
        }
    }
}

static void keep_first_of_each(Hits *hits, cn_find find) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hits->count; ++i) {
        bool is_new = true;
        for (uint32_t k = 0; k < kept && find != CN_FIND_EACH_PART; ++k)
            is_new &= find == CN_FIND_EACH_COLLIDER ? hits->at[k].collider.value != hits->at[i].collider.value
                      : find == CN_FIND_EACH_BODY   ? hits->at[k].body.value != hits->at[i].body.value
                                                    : false;
        if (is_new)
            memmove(&hits->at[kept++], &hits->at[i], sizeof(Hit));
    }
    hits->count = kept;
}

static uint32_t check_question(const Crowd *crowd, const Question *question, bool sensors) {
    static Hits expected, found;
    Query query = finding(CN_FIND_EACH_PART);
    query.sensors = sensors;
    scan(crowd, question, query, &expected);
    for (int find = CN_FIND_EACH_PART; find >= CN_FIND_CLOSEST; --find) {
        query.find = (cn_find)find;
        keep_first_of_each(&expected, query.find);
        for (uint32_t capacity = 2; capacity <= MOST_HITS; capacity *= MOST_HITS / 2) {
            assert_int_equal(ask(crowd, question, &query, found.at, capacity), expected.count);
            if (find != CN_FIND_ANY)
                assert_memory_equal(found.at, expected.at, uint_min(capacity, expected.count) * sizeof(Hit));
        }
    }
    return expected.count;
}

static void queries_equal_a_scan_and_change_nothing(void **state) {
    (void)state;
    uint32_t rounds = getenv("CAIRN_THOROUGH") ? 20000 : 360;
    for (int far = 0; far < 2; ++far) {
        Allocations allocations = {0};
        WorldDef def = CN(world_defaults)();
        def.allocator = counting_allocator(&allocations);
        Crowd crowd = make_crowd(&def, far * 1e5, false);
        uint64_t digest = CN(world_deep_digest)(crowd.world), allocated = allocations.count;
        Random random = {3 + (uint64_t)far};
        uint32_t hits[VERB_COUNT] = {0};
        for (uint32_t round = 0; round < rounds; ++round) {
            Question question = make_question(&crowd, &random, round);
            hits[question.verb] += check_question(&crowd, &question, round % 2);
            CN(geometry_release)(question.shape.geometry);
        }
        for (int verb = 0; verb < VERB_COUNT; ++verb)
            assert_true(hits[verb] > 0);
        assert_int_equal(allocations.count, allocated);
        assert_int_equal(CN(world_deep_digest)(crowd.world), digest);
        CN(world_destroy)(crowd.world);
    }
}

// A cast exactly as far as its hit finds it again, which leaves the trees no room to round it away.
static void casts_agree_across_vector_paths_orders_and_limits(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    Crowd first = make_crowd(&def, 1e5, false);
    def.simd = CN_SIMD_SCALAR;
    Crowd second = make_crowd(&def, 1e5, true);
    Random random = {3};
    Query query = finding(CN_FIND_CLOSEST);
    for (uint32_t round = 0; round < 6000; ++round) {
        Question question = make_question(&first, &random, round / 3 * VERB_COUNT + round % 3);
        Hit hit, other;
        if (ask(&first, &question, &query, &hit, 1)) {
            question.ray.distance = hit.distance;
            assert_int_equal(ask(&second, &question, &query, &other, 1), 1);
            assert_int_equal(body_def_of(first.world, hit.body).key, body_def_of(second.world, other.body).key);
            other.body = hit.body, other.collider = hit.collider;
            assert_memory_equal(&hit, &other, sizeof hit);
        }
        CN(geometry_release)(question.shape.geometry);
    }
    CN(world_destroy)(first.world);
    CN(world_destroy)(second.world);
}

typedef struct Batch {
    const World *world;
    Ray rays[MOST_HITS];
    Hit hits[4][MOST_HITS];
} Batch;

static void cast_batch(void *data, uint32_t index) {
    Batch *batch = data;
    Query query = finding(CN_FIND_CLOSEST);
    for (int round = 0; round < 5; ++round)
        CN(world_cast_rays)(batch->world, &query, batch->rays, MOST_HITS, batch->hits[index]);
}

static void batches_on_workers_and_side_by_side_equal_single_rays(void **state) {
    (void)state;
    static Batch batch;
    TaskLog log = {0};
    WorldDef def = CN(world_defaults)();
    def.worker_count = 3;
    def.task_system = (cn_task_system){run_on_threads, &log};
    Crowd crowd = make_crowd(&def, 0, false);
    Random random = {4};
    batch.world = crowd.world;
    for (uint32_t i = 0; i < MOST_HITS; ++i)
        batch.rays[i] = (Ray){pos_add(crowd.centre, random_vec(&random, SPREAD)), random_direction(&random), 4};
    log.runs = 0;
    run_on_threads(&(TaskLog){0}, cast_batch, &batch, 4);
    assert_true(log.runs > 0);
    Query query = finding(CN_FIND_CLOSEST);
    for (uint32_t i = 0, count; i < MOST_HITS; ++i) {
        Hit hit;
        memset(&hit, 0, sizeof hit);
        assert_ok(crowd.world, CN(world_cast_ray)(crowd.world, &query, batch.rays[i], &hit, 1, &count));
        for (int k = 0; k < 4; ++k)
            assert_memory_equal(&batch.hits[k][i], &hit, sizeof hit);
    }
    CN(world_destroy)(crowd.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_equal_a_scan_and_change_nothing),
        cmocka_unit_test(casts_agree_across_vector_paths_orders_and_limits),
        cmocka_unit_test(batches_on_workers_and_side_by_side_equal_single_rays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
