// Paints from back to front. No order suits triangles that cross, so each first loses what the earlier ones hide of it.
#include "run/picture/3d/faces.h"

#include <math.h>
#include <stdlib.h>

// A triangle that is behind more earlier ones than this, or falls into more pieces, is painted over the rest.
enum { MOST_COVERS = 128, MOST_PIECES = 512 };

enum { GLASS_ALPHA = 50 };

// In pixels: a body may sink this far into the ground, and that is not hiding it.
enum { SUNKEN_DEPTH = 4 };

// A stroke of its own colour closes the seams round a triangle.
#define SEAM_WIDTH 0.7f

typedef struct Turn {
    float farthest;
    uint32_t triangle;
} Turn;

typedef struct Painter {
    Picture *picture;
    const Depths *depths;
    Turn *turns;
    bool *is_painted; // For each triangle.
    Outline pieces[MOST_PIECES];
    int piece_count;
} Painter;

static cn_colour *colour_of(const Picture *picture, uint32_t triangle) {
    return &picture->triangles.colours[(size_t)3 * triangle];
}

// A run of the scenery's triangles in one plane, and how many samples it has in all and in front of what moves.
typedef struct Wall {
    uint32_t end;
    size_t area, hiding;
} Wall;

static Wall wall_from(const Picture *picture, const Depths *depths, uint32_t first) {
    Wall wall = {.end = first};
    Slope plane = {0};
    Face face;
    for (; wall.end < picture->triangles.capacity; ++wall.end) {
        if (!is_scenery(picture, wall.end) || !is_opaque(picture, wall.end) || !take_face(picture, wall.end, &face))
            break;
        if (wall.end == first)
            plane = face.depth;
        double offset = 0;
        for (const Dot *corner = face.corners; corner < face.corners + 3; ++corner)
            offset += fabs(slope_at(plane, corner->x, corner->y) - corner->z);
        if (offset > 1)
            break;
        for (Scan scan = scan_of(depths, &face); scan_next(&scan); ++wall.area)
            wall.hiding += scan.sample->triangle != NONE && scan.depth > scan.sample->depth + SUNKEN_DEPTH;
    }
    wall.end += wall.end == first;
    return wall;
}

// While the buffer holds only what moves. If scenery would hide half of that, the walls in the way become glass.
static void clear_the_view(const Picture *picture, const Depths *depths) {
    size_t moving = 0, hidden = 0;
    for (size_t i = 0; i < (size_t)depths->width * (size_t)depths->height; ++i)
        moving += depths->samples[i].triangle != NONE;
    for (int pass = 0; pass < 2 && (pass == 0 || 2 * hidden > moving); ++pass) {
        for (uint32_t i = 0; i < picture->triangles.capacity;) {
            Wall wall = wall_from(picture, depths, i);
            hidden += wall.hiding;
            for (; i < wall.end; ++i)
                if (pass == 1 && (wall.hiding > moving / 20 || wall.hiding > wall.area / 10))
                    colour_of(picture, i)->alpha = GLASS_ALPHA;
        }
    }
}

static Slope opposite(Slope slope) { return (Slope){-slope.a, -slope.b, -slope.c}; }

// What a cover hides is inside its three sides and where it is nearer. The rest of a piece is up to four more.
static void remove_hidden(Painter *painter, const Face *face, const Face *cover) {
    Slope nearer = {cover->depth.a - face->depth.a, cover->depth.b - face->depth.b, cover->depth.c - face->depth.c};
    const Slope walls[] = {nearer, face_side(cover, 0), face_side(cover, 1), face_side(cover, 2)};
    for (int i = painter->piece_count; i-- > 0 && painter->piece_count + (int)COUNT_OF(walls) <= MOST_PIECES;) {
        Outline inside = painter->pieces[i];
        int count = painter->piece_count;
        for (size_t wall = 0; wall < COUNT_OF(walls); ++wall) {
            painter->pieces[count] = outline_cut(&inside, opposite(walls[wall]));
            count += painter->pieces[count].count > 2;
            inside = outline_cut(&inside, walls[wall]);
        }
        if (inside.count > 2) {
            painter->pieces[i] = painter->pieces[count - 1];
            painter->piece_count = count - 1;
        }
    }
}

// Light comes from above the viewer's left shoulder, and wraps round so that no side is flat.
static cn_colour shade(const Picture *picture, uint32_t triangle, const Face *face) {
    float light = 0.68f + 0.38f * vec_dot(face_normal(face), vec_direction((Vec){-0.45f, 0.75f, 0.5f}));
    cn_colour colour = *colour_of(picture, triangle);
    uint8_t *channels[] = {&colour.red, &colour.green, &colour.blue};
    for (size_t i = 0; i < COUNT_OF(channels); ++i)
        *channels[i] = (uint8_t)float_min(*channels[i] * light + 14, UINT8_MAX);
    return colour;
}

static void paint_face(Painter *painter, uint32_t triangle, const Face *face) {
    Picture *picture = painter->picture;
    uint32_t covers[MOST_COVERS], cover_count = 0, last = NONE;
    bool is_seen = false;
    for (Scan scan = scan_of(painter->depths, face); scan_next(&scan);) {
        uint32_t front = scan.sample->triangle;
        is_seen |= front == triangle;
        if (front == last || front == NONE || !painter->is_painted[front] || cover_count == MOST_COVERS)
            continue;
        uint32_t known = 0;
        while (known < cover_count && covers[known] != front)
            ++known;
        covers[known] = last = front;
        cover_count += known == cover_count;
    }
    if (!is_seen)
        return;
    painter->pieces[0] = (Outline){{face->corners[0], face->corners[1], face->corners[2]}, 3};
    painter->piece_count = 1;
    Face cover;
    for (uint32_t i = 0; i < cover_count; ++i)
        if (face_of(picture, covers[i], &cover))
            remove_hidden(painter, face, &cover);
    cn_colour colour = shade(picture, triangle, face);
    for (int i = 0; i < painter->piece_count; ++i)
        svg_outline(&picture->svg, &painter->pieces[i], (Style){colour, colour, SEAM_WIDTH});
    painter->is_painted[triangle] = true;
}

// Any number of things may be in front of glass, so it is painted last, as the runs of pixels where it is nearest.
static void paint_glass(Painter *painter, uint32_t triangle, const Face *face) {
    cn_colour colour = shade(painter->picture, triangle, face);
    int length = 0;
    for (Scan scan = scan_of(painter->depths, face); scan_next(&scan);) {
        bool shows = scan.y % SAMPLES == 0 && scan.depth > scan.sample->depth + DEPTH_TOLERANCE;
        length += shows;
        if (length == 0 || (shows && scan.x < scan.last_x))
            continue;
        svg_rectangle(&painter->picture->svg, (double)(scan.x + shows - length) / SAMPLES, (double)scan.y / SAMPLES,
                      (double)length / SAMPLES, 1, colour);
        length = 0;
    }
}

static int compare_turns(const void *first, const void *second) {
    const Turn *a = first, *b = second;
    if (a->farthest != b->farthest)
        return a->farthest < b->farthest ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static void paint_in_order(Painter *painter) {
    const Picture *picture = painter->picture;
    uint32_t count = 0;
    Face face;
    for (uint32_t i = 0; i < picture->triangles.capacity; ++i)
        if (take_face(picture, i, &face))
            painter->turns[count++] =
                (Turn){(float)fmin(face.corners[0].z, fmin(face.corners[1].z, face.corners[2].z)), i};
    qsort(painter->turns, count, sizeof(Turn), compare_turns);
    for (int of_glass = 0; of_glass < 2; ++of_glass)
        for (const Turn *turn = painter->turns; turn < painter->turns + count; ++turn)
            if (is_opaque(picture, turn->triangle) != of_glass && face_of(picture, turn->triangle, &face))
                (of_glass ? paint_glass : paint_face)(painter, turn->triangle, &face);
}

bool paint_faces(Picture *picture, const Depths *depths) {
    size_t room = (size_t)picture->triangles.capacity + 1;
    Painter *painter = malloc(sizeof *painter);
    if (!painter)
        return false;
    *painter = (Painter){picture, depths, calloc(room, sizeof(Turn)), calloc(room, sizeof(bool)), .piece_count = 0};
    bool has_memory = painter->turns && painter->is_painted;
    if (has_memory) {
        record_depths(picture, depths, false);
        clear_the_view(picture, depths);
        record_depths(picture, depths, true);
        paint_in_order(painter);
    }
    free(painter->turns);
    free(painter->is_painted);
    free(painter);
    return has_memory;
}
