// Grows a hull by the point that is farthest from it, again and again.
#include "cook/3d/decompose/budget.h"

#include "base/float_mode.h"
#include "cairn/cook/decompose.h"

// More than the rounding of a face's plane.
#define PLANE_NOISE 1e-4

typedef struct Growth {
    Wrapper *wrapper;
    Divider *planes;
    Cloud kept;
    Precise middle;
    double slack;
} Growth;

static double distance_outside(const Growth *growth, Precise point) {
    const Wrapper *wrapper = growth->wrapper;
    double nearest = DBL_MAX;
    bool is_outside = false;
    for (uint32_t face = 0; face < wrapper->face_count; ++face) {
        double height = divider_height(growth->planes[face], point);
        if (height < -PLANE_NOISE)
            continue;
        Precise at[3];
        wrapper_get_face(wrapper, face, at);
        nearest = lesser(nearest, corners_distance(at, point));
        is_outside |= height > 0;
    }
    return is_outside ? double_sqrt(nearest) : 0;
}

// Zero for a point that is not needed. The second term makes an edge's ends win over its middle when they are as far.
static double claim_at(const Growth *growth, Precise point, double distance) {
    return distance > growth->slack ? distance + 1e-6 * precise_square(precise_sub(point, growth->middle)) : 0;
}

static double claim_of(const Growth *growth, Precise point) {
    return claim_at(growth, point, distance_outside(growth, point));
}

// A point's claim only falls as the hull grows, so an old one is a bound, and few need measuring again.
static uint32_t find_farthest(const Growth *growth, const Cloud *cloud, double *claims) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < cloud->count; ++i)
        best = claims[i] > claims[best] ? i : best;
    if (claims[best] > 0)
        claims[best] = claim_of(growth, cloud_points(cloud)[best]);
    for (uint32_t i = 0; i < cloud->count; ++i) {
        if (claims[i] <= claims[best])
            continue;
        claims[i] = claim_of(growth, cloud_points(cloud)[i]);
        best = claims[i] > claims[best] ? i : best;
    }
    return best;
}

static uint32_t find_outermost(const Cloud *cloud, Precise middle) {
    const Precise *points = cloud_points(cloud);
    uint32_t best = 0;
    for (uint32_t i = 1; i < cloud->count; ++i)
        if (precise_square(precise_sub(points[i], middle)) > precise_square(precise_sub(points[best], middle)))
            best = i;
    return best;
}

// The third and fourth points are the farthest from the line or plane of those before, so that four are never flat.
static uint32_t find_most_askew(const Growth *growth, const Cloud *cloud, uint32_t otherwise) {
    const Precise *kept = cloud_points(&growth->kept);
    bool is_line = growth->kept.count == 2;
    Precise way = is_line ? precise_sub(kept[1], kept[0]) : corners_normal(kept);
    double length = precise_length(way), most = 0;
    for (uint32_t i = 0; i < cloud->count && length > 0; ++i) {
        Precise point = cloud_points(cloud)[i], arm = precise_sub(point, kept[0]);
        double distance =
            (is_line ? precise_length(precise_cross(way, arm)) : double_abs(precise_dot(way, arm))) / length;
        if (claim_at(growth, point, distance) > most)
            most = claim_at(growth, point, distance), otherwise = i;
    }
    return otherwise;
}

double budget_reduce(Wrapper *wrapper, Cloud *cloud, uint32_t budget, double slack) {
    Workshop *shop = wrapper->shop;
    Buffer bounds = {0}, planes = {0};
    double *claims = workshop_grow(shop, &bounds, cloud->count, sizeof *claims), shortfall = 0;
    Growth growth = {.wrapper = wrapper,
                     .slack = slack,
                     .planes = workshop_grow(shop, &planes, 2 * (size_t)budget + 6, sizeof(Divider))};
    if (claims && growth.planes && cloud->count > 0) {
        for (uint32_t i = 0; i < cloud->count; ++i)
            claims[i] = DBL_MAX;
        growth.middle = extent_middle(cloud_extent(cloud));
        uint32_t next = find_outermost(cloud, growth.middle);
        do {
            cloud_add(shop, &growth.kept, &cloud_points(cloud)[next], 1);
            wrapper_wrap(wrapper, &growth.kept);
            for (uint32_t face = 0; face < wrapper->face_count; ++face)
                growth.planes[face] = wrapper_plane(wrapper, face);
            claims[next] = 0;
            next = find_farthest(&growth, cloud, claims);
            if (claims[next] > 0 && (growth.kept.count == 2 || growth.kept.count == 3))
                next = find_most_askew(&growth, cloud, next);
        } while (growth.kept.count < budget && claims[next] > 0 && !shop->failed);
        shortfall = claims[next] > 0 ? distance_outside(&growth, cloud_points(cloud)[next]) : 0;
        cloud_copy(shop, cloud, &growth.kept);
    }
    cloud_release(shop, &growth.kept);
    buffer_release(&shop->memory, &bounds);
    buffer_release(&shop->memory, &planes);
    return shortfall;
}

cn_status budget_make_hull(Workshop *shop, const Cloud *cloud, Scaling scaling, Geometry **hull, cn_error *error) {
    if (shop->failed)
        return FAIL_MEMORY(error);
    // Repeats make up the number, so that points which are too few are refused as flat.
    Vec points[MOST_BUDGET];
    uint32_t count = uint_max(cloud->count, 4);
    for (uint32_t i = 0; i < count; ++i)
        points[i] = scaling_leave(scaling, cloud_points(cloud)[i < cloud->count ? i : 0]);
    return cn3_hull_create(points, count, &shop->memory.allocator, hull, error);
}

cn_status cn3_hull_simplify(const Vec *points, uint32_t point_count, uint32_t max_vertices,
                            const cn_allocator *allocator, Geometry **hull, float *shortfall, cn_error *error) {
    EXACT_FLOATS;
    Workshop shop = {0};
    TRY(begin_simplifying(points, point_count, max_vertices, allocator, &shop.memory, hull, error));

    Scaling scaling = scaling_for(points_bounds(points, point_count));
    Wrapper wrapper;
    Cloud cloud = {0};
    double distance = 0;
    if (wrapper_init(&wrapper, &shop) && workshop_grow(&shop, &cloud.buffer, point_count, sizeof(Precise))) {
        for (; cloud.count < point_count; ++cloud.count)
            cloud_points(&cloud)[cloud.count] = scaling_enter(scaling, points[cloud.count]);
        distance = budget_reduce(&wrapper, &cloud, max_vertices, SPAN * FLT_EPSILON);
    }
    cn_status status = budget_make_hull(&shop, &cloud, scaling, hull, error);
    if (status == CN_OK && shortfall)
        *shortfall = (float)(distance * scaling.unit);
    cloud_release(&shop, &cloud);
    wrapper_release(&wrapper);
    buffer_release(&shop.memory, &shop.slots);
    return status;
}
