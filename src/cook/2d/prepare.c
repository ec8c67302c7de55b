// Takes from a chain the vertices that are repeated, that make spikes, or that lie along straight runs.
#include "base/float_mode.h"
#include "cook/2d/points.h"
#include "geometry/2d/chain.h"

static const Field definition_rows[] = {
    DISTANCE_ROWS,
    {FLAG(cn2_prepare_def, drop_spikes, 3, true)},
    {FLAG(cn2_prepare_def, merge_collinear, 4, true)},
};
static const FieldTable definition_fields = FIELD_TABLE("prepare", definition_rows, cn2_prepare_def);

void cn2_prepare_defaults_sized(cn2_prepare_def *def, size_t size) {
    cn2_prepare_def whole;
    fields_set_defaults(&definition_fields, &whole);
    definition_export(&definition_fields, &whole, def, size);
}

// The vertices are linked in a ring, even if the chain is open.
typedef struct Knot {
    Point at;
    cn_material_id material; // Of the segment that leaves it.
    uint32_t before, after;  // The second is NONE once it is dropped.
} Knot;

typedef struct Rope {
    Workshop shop;
    Knot *knots;
    uint32_t given_count, count;
    bool is_loop;
    double weld_distance, tolerance;
    Pile left, path, numbers;
    cn2_prepare_report report;
} Rope;

static void drop_knot(Rope *rope, Knot *knot, uint32_t *tally) {
    rope->knots[knot->before].after = knot->after;
    rope->knots[knot->after].before = knot->before;
    knot->after = NONE;
    --rope->count;
    ++*tally;
}

static bool are_welded(const Rope *rope, const Knot *a, const Knot *b) {
    return point_distance(a->at, b->at) <= rope->weld_distance;
}

// Each is compared with one that stays, so that no run of welds can carry it farther than the distance.
static cn_status weld(Rope *rope, Stage stage) {
    Knot *knots = rope->knots;
    uint32_t end = rope->given_count;
    while (rope->is_loop && end > 1 && are_welded(rope, &knots[end - 1], knots))
        drop_knot(rope, &knots[--end], &rope->report.welded_vertices);
    for (uint32_t i = 1; i < end; ++i) {
        TRY(report_now_and_then(stage, i, end));
        Knot *kept = &knots[knots[i].before];
        if (are_welded(rope, kept, &knots[i])) {
            kept->material = knots[i].material;
            drop_knot(rope, &knots[i], &rope->report.welded_vertices);
        }
    }
    return CN_OK;
}

// Whether the loop turns straight back here. What is left of a spike that has gone may be a repeated vertex.
static bool is_tip(const Rope *rope, const Knot *knot) {
    Point before = rope->knots[knot->before].at, after = rope->knots[knot->after].at;
    if (are_welded(rope, knot, &rope->knots[knot->before]))
        return true;
    return point_dot(point_between(knot->at, before), point_between(knot->at, after)) > 0 &&
           lesser(segment_distance(knot->at, before, after), segment_distance(knot->at, after, before)) <=
               rope->tolerance;
}

static void drop_spikes(Rope *rope) {
    Knot *knot = rope->knots;
    for (uint32_t sound = 0; sound < rope->count && rope->count >= 3;) {
        Knot *before = &rope->knots[knot->before], *after = &rope->knots[knot->after];
        if (!is_tip(rope, knot)) {
            knot = after, ++sound;
            continue;
        }
        if (point_distance(knot->at, after->at) > point_distance(knot->at, before->at))
            before->material = knot->material;
        drop_knot(rope, knot, &rope->report.spike_vertices);
        knot = before, sound = 0;
    }
}

static cn_status merge_runs(Rope *rope, Stage stage) {
    for (uint32_t i = 0; i < rope->given_count; ++i) {
        points_add(&rope->shop, &rope->left, &rope->knots[i].at, rope->knots[i].after != NONE);
        pile_add(&rope->shop, &rope->numbers, &i, rope->knots[i].after != NONE, sizeof i);
    }
    uint32_t start = rope->is_loop ? loop_unroll(&rope->shop, &rope->left, &rope->path) : 0;
    TRY(workshop_report(&rope->shop, stage, 0));
    const Pile *path = rope->is_loop ? &rope->path : &rope->left;
    Knot *knot = &rope->knots[((const uint32_t *)rope->numbers.buffer.data)[start]];
    const Knot *ahead = knot;
    for (uint32_t place = 0, run_end = 0, round = 0; place + 1 < path->count; knot = &rope->knots[knot->after]) {
        if (++round % 8192 == 0)
            TRY(stage_report(stage, (float)place / (float)path->count));
        for (; run_end + 1 < path->count && ahead->material.value == knot->material.value; ++run_end)
            ahead = &rope->knots[ahead->after];
        uint32_t length = path_longest_chord(points_of(path) + place, run_end - place, rope->tolerance);
        for (uint32_t i = 1; i < length; ++i)
            drop_knot(rope, &rope->knots[knot->after], &rope->report.merged_vertices);
        place += length;
    }
    return CN_OK;
}

static cn_status build_what_is_left(Rope *rope, cn2_chain_def def, Geometry **prepared, cn_error *error) {
    if (rope->count < 2u + rope->is_loop)
        return FAIL(error, CN_INVALID_ARGUMENT, "vertices", "have no %s once welded within %g",
                    rope->is_loop ? "area" : "length", rope->weld_distance);
    Buffer buffer = {0};
    cn_material_id *materials = workshop_grow(&rope->shop, &buffer, rope->count, sizeof(cn_material_id) + sizeof(Vec));
    if (!materials)
        return FAIL_MEMORY(error);
    Vec *vertices = (Vec *)(materials + rope->count);
    def.vertex_count = 0;
    for (const Knot *knot = rope->knots; knot < rope->knots + rope->given_count; ++knot) {
        if (knot->after != NONE) {
            materials[def.vertex_count] = knot->material;
            vertices[def.vertex_count++] = point_round(knot->at);
        }
    }
    def.vertices = vertices;
    def.materials = def.materials ? materials : NULL;
    cn_status status = cn2_chain_create_from(&def, &rope->shop.memory.allocator, prepared, error);
    buffer_release(&rope->shop.memory, &buffer);
    return status;
}

static cn_status prepare(Rope *rope, const cn2_chain_def *chain, const cn2_prepare_def *def, Geometry **prepared,
                         Stage job) {
    TRY(workshop_report(&rope->shop, job, 0));
    uint32_t count = chain->vertex_count;
    for (uint32_t i = 0; i < count; ++i) {
        bool has_material = chain->materials && (chain->is_loop || i + 1 < count);
        rope->knots[i] =
            (Knot){point_from(chain->vertices[i]), has_material ? chain->materials[i] : (cn_material_id){0},
                   (i + count - 1) % count, (i + 1) % count};
    }
    TRY(weld(rope, stage_within(job, 0, 0.1f)));
    if (def->drop_spikes && chain->is_loop)
        drop_spikes(rope);
    if (def->merge_collinear)
        TRY(merge_runs(rope, stage_within(job, 0.2f, 0.6f)));
    TRY(stage_report(job, 0.6f));
    TRY(build_what_is_left(rope, *chain, prepared, job.error));
    return stage_report(job, 1);
}

cn_status cn2_chain_prepare_sized(const cn2_chain_def *chain, const cn2_prepare_def *def, const cn_allocator *allocator,
                                  Geometry **prepared, cn2_prepare_report *report, size_t report_size,
                                  cn_error *error) {
    EXACT_FLOATS;
    if (!prepared)
        return FAIL(error, CN_INVALID_ARGUMENT, "prepared", "is NULL");
    *prepared = NULL;
    Rope rope = {0};
    cn2_chain_def given;
    cn2_prepare_def settings = cn2_prepare_defaults();
    TRY(memory_init(&rope.shop.memory, allocator, error));
    TRY(chain_import(chain, &given, error));
    if (def)
        TRY(definition_import(&definition_fields, def, &settings, error));
    Buffer knots = {0};
    Vec reach = bounds_reach(points_bounds(given.vertices, given.vertex_count), vec_splat(0));
    rope.knots = workshop_grow(&rope.shop, &knots, given.vertex_count, sizeof(Knot));
    rope.count = rope.given_count = given.vertex_count;
    rope.is_loop = given.is_loop;
    rope.weld_distance = settings.weld_distance;
    rope.tolerance = settings.flat_distance + 2 * FLT_EPSILON * vec_length(reach);
    Geometry *made = NULL;
    cn_status status = prepare(&rope, &given, &settings, &made, whole_job(settings.progress, error));
    buffer_release(&rope.shop.memory, &knots);
    pile_release(&rope.shop, &rope.left);
    pile_release(&rope.shop, &rope.path);
    pile_release(&rope.shop, &rope.numbers);
    if (status == CN_OK && report)
        copy_sized(report, report_size, &rope.report, sizeof rope.report);
    if (status == CN_OK)
        *prepared = made;
    else
        cn2_geometry_release(made);
    return status;
}
