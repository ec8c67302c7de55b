// The layouts of the crowds.
#include "support/crowds.h"

#include "support/ground.h"

enum { MOST_FIGURES = 4096, MOST_TIES = 4096 };

Crowd crowd_make(uint64_t seed) {
    Crowd crowd = {calloc(MOST_FIGURES, sizeof(Figure)), calloc(MOST_TIES, sizeof(Tie)), .random = {seed}};
    Vec points[20];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = vec_scale(random_direction(&crowd.random), 0.3f);
    crowd.hull = make_hull(points, COUNT_OF(points));
    return crowd;
}

void crowd_release(Crowd *crowd) {
    CN(geometry_release)(crowd->hull);
    CN(geometry_release)(crowd->ground);
    free(crowd->figures);
    free(crowd->ties);
}

static void add_piece(Figure *figure, ShapeDef shape, Vec offset) {
    ColliderDef *piece = &figure->pieces[figure->piece_count++];
    *piece = collider_of(shape);
    piece->key = figure->piece_count;
    piece->offset = offset;
}

static Figure *add_figure(Crowd *crowd, cn_body_kind kind, Pos position, ShapeDef shape) {
    assert_true(crowd->count < MOST_FIGURES);
    Figure *figure = &crowd->figures[crowd->count];
    figure->def = body_at(kind, position);
    figure->def.key = FIRST_CROWD_KEY + crowd->count++;
    add_piece(figure, shape, vec_splat(0));
    return figure;
}

static void add_slab(Crowd *crowd, double level) { add_figure(crowd, CN_STATIC, at(0, level - 1), block(1000, 1)); }

// About half a metre across. Neighbours differ in all that the kernels branch on.
static Figure *add_oddment(Crowd *crowd, Pos position) {
    Random *random = &crowd->random;
    const ShapeDef shapes[] = {cube(0.25f), cube(0.25f), ball(0.25f), CN(capsule)(0.15f, 0.1f), CN(hull)(crowd->hull)};
    Figure *figure = add_figure(crowd, CN_DYNAMIC, position, shapes[random_below(random, COUNT_OF(shapes))]);
    uint32_t trait = random_below(random, 12);
    figure->pieces[0].restitution = trait < 2 ? 0.7f : 0;
    figure->pieces[0].friction = trait == 2 ? 0 : FRICTION;
    figure->def.lock_rotation = trait == 3;
    figure->def.locks = trait == 4 ? CN_LOCK_X | (DIMENSION == 3 ? CN_LOCK_ROTATION_X : 0) : 0;
    figure->def.linear_damping = figure->def.angular_damping = trait == 5 ? 2 : 0;
    if (trait == 0 || trait == 6)
        figure->def.linear_velocity = random_vec(random, 6);
    if (trait == 7)
        figure->def.angular_velocity = random_spin(random, 60);
    while (trait >= 10 && figure->piece_count < FIGURE_PIECES)
        add_piece(figure, cube(0.15f), random_vec(random, 0.15f));
    return figure;
}

// The nth of `count` places in a row, or in 3D a square, about the Y axis.
static Pos grid_place(uint32_t n, uint32_t count, float spacing, double height) {
    uint32_t side = DIMENSION == 2 ? count : (uint32_t)ceil(sqrt(count)), row = n / side;
    const float axes[3] = {spacing * ((float)(n % side) - 0.5f * (float)(side - 1)), 0,
                           spacing * ((float)row - 0.5f * (float)(side - 1))};
    return pos_add(at(0, height), vec_from_axes(axes));
}

void crowd_add_stacks(Crowd *crowd, double level, uint32_t stack_count) {
    add_slab(crowd, level);
    for (uint32_t stack = 0; stack < stack_count; ++stack) {
        for (int storey = 0; storey < 3; ++storey) {
            Pos place = grid_place(stack, stack_count, 2, level + 0.25 + 0.5 * storey);
            if (storey == 0 && stack % 10 == 0)
                add_figure(crowd, CN_KINEMATIC, place, cube(0.25f))->def.linear_velocity = xy(0.2f, 0.1f);
            else
                add_oddment(crowd, place);
        }
    }
}

void crowd_add_wall(Crowd *crowd, double level, uint32_t width, uint32_t height) {
    add_slab(crowd, level);
    for (uint32_t course = 0; course < height; ++course)
        for (uint32_t brick = 0; brick < width; ++brick)
            add_figure(crowd, CN_DYNAMIC, at(10 + brick + 0.5 * (course % 2), level + 0.25 + 0.5 * course),
                       block(0.5f, 0.25f));
    Figure *shot = add_figure(crowd, CN_DYNAMIC, at(8, level + 2), ball(0.5f));
    shot->def.linear_velocity = xy(40, 0);
    shot->pieces[0].restitution = 0.5f;
}

void crowd_add_tray(Crowd *crowd, double level, uint32_t load_count) {
    const uint32_t post_count = 49;
    float half_width = 1 - (float)grid_place(0, load_count, 0.7f, 0).x;
    for (uint32_t post = 0; post < post_count; ++post)
        add_figure(crowd, CN_STATIC, grid_place(post, post_count, half_width / 25, level - 0.25), cube(0.25f));
    add_figure(crowd, CN_DYNAMIC, at(0, level + 0.25), block(half_width, 0.25f));
    for (uint32_t load = 0; load < load_count; ++load)
        add_oddment(crowd, grid_place(load, load_count, 0.7f, level + 0.75));
}

void crowd_add_rubble(Crowd *crowd, double level, uint32_t body_count) {
    ShapeDef ground;
    assert_null(crowd->ground);
    assert_int_equal(make_ground(2 - (int)grid_place(0, body_count, 0.7f, 0).x, NULL, &ground), CN_OK);
    crowd->ground = ground.geometry;
    add_figure(crowd, CN_STATIC, at(0, level - 0.25), ground);
    for (uint32_t i = 0; i < body_count; ++i) {
        Figure *figure = add_oddment(crowd, grid_place(i, body_count, 0.7f, level + 0.4));
        figure->def.rotation = random_attitude(&crowd->random);
        figure->def.linear_velocity.y = i % 8 ? -2 : -60;
    }
}

void crowd_add_jumble(Crowd *crowd, double level, uint32_t body_count) {
    add_slab(crowd, level);
    for (uint32_t i = 0; i < body_count; ++i) {
        Pos place = pos_add(at(0, level + 1.25), random_vec(&crowd->random, DIMENSION == 2 ? 1.25f : 0.9f));
        if (i % 8 == 0) {
            add_figure(crowd, i % 16 ? CN_KINEMATIC : CN_STATIC, place, cube(0.2f));
            continue;
        }
        Figure *figure = add_oddment(crowd, place);
        figure->def.rotation = random_attitude(&crowd->random);
        figure->def.sleeping = i % 3 == 0;
    }
}

// Draws until it has a valid one.
static void draw_tie(Tie *tie, cn_joint_type type, Random *random) {
    Draw draw = {.random = {random_bits(random)}};
    JointDef def;
    do {
        def = draw_joint(&draw, type);
        def.body_b.value = 1;
    } while (def.type != type || joint_import(&def, &tie->def, NULL) != CN_OK);
    memcpy(tie->points, draw.points, sizeof tie->points);
    tie->def.points = def.points ? tie->points : NULL;
}

// One in `period` is drawn, each type in turn, and the rest are plain point joints. The anchors are moved to about
// halfway between the two figures, where they meet if those are upright.
static void add_tie(Crowd *crowd, uint32_t a, uint32_t b, uint32_t period) {
    assert_true(crowd->tie_count < MOST_TIES);
    uint32_t index = crowd->tie_count++;
    Tie *tie = &crowd->ties[index];
    *tie = (Tie){CN(joint_defaults)(CN_JOINT_POINT), .ends = {a, b}};
    if (index % period == 0)
        draw_tie(tie, (cn_joint_type)(index / period % JOINT_TYPE_COUNT), &crowd->random);
    tie->def.key = FIRST_CROWD_KEY + index;
    if (tie->def.type == CN_JOINT_FILTER)
        return;
    Pos place = crowd->figures[b].def.position;
    Vec half = a == NONE ? xy(0, -0.25f) : vec_scale(pos_sub(place, crowd->figures[a].def.position), 0.5f);
    tie->def.anchor_a = a == NONE ? pos_add(place, vec_negate(half)) : pos_add(tie->def.anchor_a, half);
    tie->def.anchor_b = pos_add(tie->def.anchor_b, vec_negate(half));
}

void crowd_add_net(Crowd *crowd, double level, uint32_t side, uint32_t period) {
    for (uint32_t row = 0; row < side; ++row) {
        for (uint32_t column = 0; column < side; ++column) {
            uint32_t figure = crowd->count;
            add_oddment(crowd, at(column, level - row));
            add_tie(crowd, row > 0 ? figure - side : NONE, figure, period);
            if (column > 0)
                add_tie(crowd, figure - 1, figure, period);
        }
    }
}

void crowd_add_hub(Crowd *crowd, double level, uint32_t spoke_count) {
    uint32_t hub = crowd->count;
    add_figure(crowd, CN_DYNAMIC, at(0, level + 3), ball(2));
    for (uint32_t spoke = 0; spoke < spoke_count; ++spoke) {
        add_oddment(crowd, grid_place(spoke, spoke_count, 0.7f, level));
        add_tie(crowd, spoke % 2 ? hub : crowd->count - 1, spoke % 2 ? crowd->count - 1 : hub, 1);
    }
}

void crowd_add_ties(Crowd *crowd, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t figure = 1 + random_below(&crowd->random, crowd->count - 1);
        add_tie(crowd, i % 4 ? figure - 1 : NONE, figure, 1);
    }
}

void crowd_ease(Crowd *crowd) {
    for (Figure *figure = crowd->figures; figure < crowd->figures + crowd->count; ++figure)
        figure->def.locks = 0, figure->def.lock_rotation = false;
    for (Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; ++tie) {
        tie->def.limits = (cn_limits){fminf(tie->def.limits.low, 0), tie->def.limits.high};
        for (uint32_t i = 0; i < tie->def.point_count; ++i)
            tie->points[i] = vec_add_scaled(xy(4 * (float)i, 0), tie->points[i], 0.25f);
        tie->def.closed = false;
    }
}

// The caller frees it.
static uint32_t *make_order(uint32_t count, Random *shuffle) {
    uint32_t *order = calloc(count + 1, sizeof *order);
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t place = shuffle ? random_below(shuffle, i + 1) : i;
        order[i] = order[place];
        order[place] = i;
    }
    return order;
}

static Figure with_pieces_shuffled(const Figure *figure, Random *shuffle) {
    Figure shuffled = *figure;
    uint32_t *order = make_order(figure->piece_count, shuffle);
    for (uint32_t i = 0; i < figure->piece_count; ++i)
        shuffled.pieces[i] = figure->pieces[order[i]];
    free(order);
    return shuffled;
}

static void create_ties(const Crowd *crowd, World *world, Random *shuffle) {
    uint32_t *order = make_order(crowd->tie_count, shuffle);
    for (uint32_t i = 0; i < crowd->tie_count; ++i) {
        const Tie *tie = &crowd->ties[order[i]];
        JointDef def = tie->def;
        BodyId ends[2] = {0};
        for (int side = 0; side < 2; ++side)
            if (tie->ends[side] != NONE)
                assert_ok(world, CN(body_find)(world, crowd->figures[tie->ends[side]].def.key, &ends[side]));
        def.body_a = ends[0], def.body_b = ends[1];
        assert_ok(world, CN(joint_create)(world, &def, def.key % 4 ? CN_LET_SLEEP : CN_WAKE, NULL));
    }
    free(order);
}

void crowd_create(const Crowd *crowd, World *world, Random *shuffle) {
    uint32_t *order = make_order(crowd->count, shuffle);
    for (uint32_t i = 0; i < crowd->count; ++i) {
        Figure figure = with_pieces_shuffled(&crowd->figures[order[i]], shuffle);
        add_compound(world, figure.def, figure.pieces, figure.piece_count);
    }
    free(order);
    create_ties(crowd, world, shuffle);
}

// No body of several pieces starts with a spin, which would make its velocity depend on where its centre was.
void crowd_create_piecemeal(const Crowd *crowd, World *world, Random *shuffle) {
    uint32_t *order = make_order(crowd->count * FIGURE_PIECES, shuffle);
    for (uint32_t i = 0; i < crowd->count * FIGURE_PIECES; ++i) {
        const Figure *figure = &crowd->figures[order[i] / FIGURE_PIECES];
        const ColliderDef *piece = &figure->pieces[order[i] % FIGURE_PIECES];
        BodyId body;
        if (order[i] % FIGURE_PIECES >= figure->piece_count)
            continue;
        if (CN(body_find)(world, figure->def.key, &body) != CN_OK)
            add_compound(world, figure->def, piece, 1);
        else
            assert_ok(world,
                      CN(collider_create)(world, body, piece, figure->def.sleeping ? CN_LET_SLEEP : CN_WAKE, NULL));
    }
    free(order);
    create_ties(crowd, world, shuffle);
}
