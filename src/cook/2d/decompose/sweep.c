// Sweeps outlines from left to right, in slabs within which no edge ends or crosses another. Counting edges upwards
// then says what is solid, so nothing depends on how the outlines touch, nest or cross.
#include "base/sort.h"
#include "cook/2d/decompose/figure.h"

typedef struct Edge {
    Point left, right;
    int32_t winding;
    double cosine;      // Of its slope.
    double height;      // At the slab's probe.
    uint32_t band, rim; // The last that it was the floor of, and the last along it, or NONE.
} Edge;

// A trapezoid between two edges, which grows for as long as they bound it.
typedef struct Band {
    Point corners[4]; // Counter-clockwise from the lower left.
    const Edge *ceiling;
    bool is_solid;
} Band;

typedef struct Sweep {
    Workshop *shop;
    Figure *figure;
    bool even_odd;
    double start, end; // Of the slab.
    Pile edges, bands;
    Edge **active; // Upwards.
    uint32_t active_count;
    Pile ends, starts, next_ends; // The heights of the rims: where the last slab ended, and this one starts and ends.
} Sweep;

static double height_at(const Edge *edge, double x) {
    if (x <= edge->left.x || x >= edge->right.x)
        return x <= edge->left.x ? edge->left.y : edge->right.y;
    return edge->left.y + (x - edge->left.x) / (edge->right.x - edge->left.x) * (edge->right.y - edge->left.y);
}

static Point edge_point(const Edge *edge, double x) { return (Point){x, height_at(edge, x)}; }

// An upright edge is never counted.
static void add_edge(Sweep *sweep, Point from, Point to, int32_t winding) {
    if (from.x == to.x)
        return;
    Edge edge = from.x < to.x ? (Edge){.left = from, .right = to, .winding = winding}
                              : (Edge){.left = to, .right = from, .winding = -winding};
    edge.cosine = (edge.right.x - edge.left.x) / point_distance(from, to);
    edge.band = edge.rim = NONE;
    pile_add(sweep->shop, &sweep->edges, &edge, 1, sizeof edge);
}

// A finely drawn curve is thinned to what can be told from it.
static void add_outlines(Sweep *sweep, const cn2_decomposition_def *def) {
    Pile loop = {0}, path = {0};
    const Vec *vertices = def->vertices;
    for (uint32_t outline = 0; outline < def->outline_count; ++outline) {
        uint32_t count = def->outline_sizes ? def->outline_sizes[outline] : def->vertex_count;
        points_import(sweep->shop, &loop, vertices, count);
        loop_unroll(sweep->shop, &loop, &path);
        vertices += count;
        for (uint32_t place = 0, length; place + 1 < path.count; place += length) {
            const Point *from = points_of(&path) + place;
            length = path_longest_chord(from, path.count - 1 - place, sweep->figure->noise / 4);
            add_edge(sweep, from[0], from[length], 1);
        }
    }
    pile_release(sweep->shop, &loop);
    pile_release(sweep->shop, &path);
}

static bool edge_before(const void *first, const void *second) {
    const Edge *a = first, *b = second;
    return point_before(&a->left, &b->left) ||
           (!point_before(&b->left, &a->left) && point_before(&a->right, &b->right));
}

// Equal edges become one, and those between neighbouring tiles or triangles cancel.
static void sort_edges(Sweep *sweep) {
    uint32_t count = sweep->edges.count, kept = 0;
    Edge *edges = workshop_grow(sweep->shop, &sweep->edges.buffer, 2 * (size_t)count + 1, sizeof *edges);
    if (!edges)
        return;
    sort_items(edges, edges + count, count, sizeof *edges, edge_before);
    for (uint32_t i = 0; i < count; ++i) {
        if (kept > 0 && !edge_before(&edges[kept - 1], &edges[i]))
            edges[kept - 1].winding += edges[i].winding;
        else
            edges[kept++] = edges[i];
        kept -= edges[kept - 1].winding == 0;
    }
    sweep->edges.count = kept;
}

// Drops the edges that have ended, and sorts the rest, which are nearly in order. Returns where the next one ends.
static double order_active(Sweep *sweep, double probe) {
    uint32_t kept = 0;
    double first_end = DBL_MAX;
    for (uint32_t i = 0; i < sweep->active_count; ++i) {
        Edge *edge = sweep->active[i];
        if (edge->right.x <= probe)
            continue;
        first_end = lesser(first_end, edge->right.x);
        edge->height = height_at(edge, probe);
        uint32_t place = kept++;
        for (; place > 0 && sweep->active[place - 1]->height > edge->height; --place)
            sweep->active[place] = sweep->active[place - 1];
        sweep->active[place] = edge;
    }
    sweep->active_count = kept;
    return first_end;
}

// The first crossing is between neighbours.
static double first_crossing(const Sweep *sweep, double probe, double end) {
    for (uint32_t i = 1; i < sweep->active_count; ++i) {
        const Edge *lower = sweep->active[i - 1], *upper = sweep->active[i];
        double apart = upper->height - lower->height, crossed = height_at(lower, end) - height_at(upper, end);
        if (crossed > sweep->figure->noise / 16)
            end = probe + (end - probe) * apart / (apart + crossed);
    }
    return end;
}

static void add_band(Sweep *sweep, Edge *floor, const Edge *ceiling, bool is_solid) {
    Band band = {{edge_point(floor, sweep->start), edge_point(floor, sweep->end), edge_point(ceiling, sweep->end),
                  edge_point(ceiling, sweep->start)},
                 ceiling,
                 is_solid};
    band.corners[2].y = greater(band.corners[2].y, band.corners[1].y);
    band.corners[3].y = greater(band.corners[3].y, band.corners[0].y);
    Band *last = floor->band < sweep->bands.count ? (Band *)sweep->bands.buffer.data + floor->band : NULL;
    if (last && last->ceiling == ceiling && last->is_solid == is_solid && last->corners[1].x == sweep->start) {
        last->corners[1] = band.corners[1], last->corners[2] = band.corners[2];
        return;
    }
    floor->band = sweep->bands.count;
    pile_add(sweep->shop, &sweep->bands, &band, 1, sizeof band);
}

static void add_rim(Sweep *sweep, Edge *edge) {
    Pile *rims = &sweep->figure->rims.points;
    Point ends[] = {edge_point(edge, sweep->start), edge_point(edge, sweep->end)};
    points_add(sweep->shop, &sweep->starts, &ends[0], 1);
    points_add(sweep->shop, &sweep->next_ends, &ends[1], 1);
    if (edge->rim < rims->count && points_of(rims)[edge->rim + 1].x == sweep->start) {
        points_of(rims)[edge->rim + 1] = ends[1];
        return;
    }
    edge->rim = rims->count;
    points_add(sweep->shop, rims, ends, 2);
}

// There is an upright rim wherever just one of two slabs is solid, which is between every other pair of all their
// heights.
static void add_upright_rims(Sweep *sweep) {
    const Point *ends = points_of(&sweep->ends), *starts = points_of(&sweep->starts);
    Point rim[2] = {{0, 0}, {0, 0}};
    for (uint32_t i = 0, k = 0; i < sweep->ends.count || k < sweep->starts.count;) {
        uint32_t side = (i + k) % 2;
        bool takes_end = k == sweep->starts.count || (i < sweep->ends.count && ends[i].y < starts[k].y);
        rim[side] = takes_end ? ends[i++] : starts[k++];
        if (side == 1 && rim[1].y - rim[0].y > sweep->figure->noise)
            points_add(sweep->shop, &sweep->figure->rims.points, rim, 2);
    }
    Pile spent = sweep->ends;
    sweep->ends = sweep->next_ends;
    sweep->next_ends = spent;
    sweep->starts.count = sweep->next_ends.count = 0;
}

static bool are_apart(const Sweep *sweep, const Edge *lower, const Edge *upper) {
    double height = greater(height_at(upper, sweep->start) - height_at(lower, sweep->start),
                            height_at(upper, sweep->end) - height_at(lower, sweep->end));
    return height * greater(lower->cosine, upper->cosine) > sweep->figure->noise;
}

// What is too thin to count, such as a crack or a spike, goes with what is below it.
static void fill_slab(Sweep *sweep) {
    Edge *floor = sweep->active[0];
    int32_t winding = 0;
    bool is_solid = false;
    for (uint32_t i = 1; i + 1 < sweep->active_count; ++i) {
        Edge *edge = sweep->active[i];
        winding += edge->winding;
        if ((sweep->even_odd ? winding % 2 != 0 : winding != 0) == is_solid ||
            !are_apart(sweep, edge, sweep->active[i + 1]))
            continue;
        add_band(sweep, floor, edge, is_solid);
        add_rim(sweep, edge);
        floor = edge, is_solid = !is_solid;
    }
    add_band(sweep, floor, sweep->active[sweep->active_count - 1], is_solid);
    add_upright_rims(sweep);
}

// A slab has a least width, so that the sweep ends whatever rounding does. The frame's two edges are always active.
static cn_status cross_slabs(Sweep *sweep, Edge frame[2], Stage stage) {
    Edge *next = sweep->edges.buffer.data, *last = next + sweep->edges.count;
    double least_width = sweep->figure->noise / 128, low = frame->left.x, high = frame->right.x;
    sweep->active[0] = &frame[0], sweep->active[1] = &frame[1];
    sweep->active_count = 2;
    sweep->end = low;
    for (uint32_t slab = 0; sweep->end + least_width < high; ++slab) {
        sweep->start = sweep->end;
        if (slab % 256 == 0)
            TRY(workshop_report(sweep->shop, stage, (float)((sweep->start - low) / (high - low))));
        double probe = sweep->start + least_width / 2;
        while (next < last && next->left.x <= probe)
            sweep->active[sweep->active_count++] = next++;
        double end = lesser(order_active(sweep, probe), next < last ? next->left.x : high);
        sweep->end = greater(first_crossing(sweep, probe, end), sweep->start + least_width);
        fill_slab(sweep);
    }
    return CN_OK;
}

static void hand_over_bands(const Sweep *sweep) {
    for (uint32_t i = 0; i < sweep->bands.count; ++i) {
        const Band *band = (const Band *)sweep->bands.buffer.data + i;
        if (band->is_solid)
            triangles_add_fan(sweep->shop, &sweep->figure->triangles, band->corners, 4);
        else
            points_add(sweep->shop, &sweep->figure->gaps.points, band->corners, 4);
    }
}

cn_status figure_sweep(Workshop *shop, const cn2_decomposition_def *def, Figure *figure, Stage stage) {
    Sweep sweep = {.shop = shop, .figure = figure, .even_odd = def->even_odd};
    add_outlines(&sweep, def);
    sort_edges(&sweep);
    Bounds bounds = points_bounds(def->vertices, def->vertex_count);
    double low = bounds.low.x - figure->size, high = bounds.high.x + figure->size;
    double levels[] = {bounds.low.y - figure->size, bounds.high.y + figure->size};
    Edge frame[2];
    for (int i = 0; i < 2; ++i)
        frame[i] = (Edge){{low, levels[i]}, {high, levels[i]}, .cosine = 1, .band = NONE, .rim = NONE};
    Buffer active = {0};
    sweep.active = workshop_grow(shop, &active, (size_t)sweep.edges.count + 2, sizeof(Edge *));
    cn_status status = sweep.active ? cross_slabs(&sweep, frame, stage) : FAIL_MEMORY(stage.error);
    if (status == CN_OK)
        hand_over_bands(&sweep);
    buffer_release(&shop->memory, &active);
    Pile *piles[] = {&sweep.edges, &sweep.bands, &sweep.ends, &sweep.starts, &sweep.next_ends};
    for (size_t i = 0; i < COUNT_OF(piles); ++i)
        pile_release(shop, piles[i]);
    return status == CN_OK ? workshop_report(shop, stage, 1) : status;
}
