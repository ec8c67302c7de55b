// Finds the bodies that a scene does not list.
#include "run/strays.h"

#include "scene/loader/scene.h"
#include "world/bodies/body.h"

#include <stdlib.h>

// The high bits of an id count the objects that were made before it.
static int compare_ages(const void *first, const void *second) {
    uint64_t a = ((const BodyId *)first)->value, b = ((const BodyId *)second)->value;
    return (a > b) - (a < b);
}

bool find_strays(const Scene *scene, Strays *strays) {
    const World *world = scene->world;
    *strays = (Strays){calloc((size_t)world->bodies.count + 1, sizeof(BodyId)), 0};
    if (!strays->ids)
        return false;
    for (uint32_t body = 0; body < world->bodies.count; ++body)
        if (body_read(world, body)->generation != 0)
            strays->ids[body] = body_id(world, body);
    for (uint32_t place = 0; place < scene->bodies.keys.count; ++place) {
        uint32_t body = map_find(&world->bodies_by_key, ITEMS(uint64_t, scene->bodies.keys)[place]);
        if (body != NONE)
            strays->ids[body].value = 0;
    }
    for (uint32_t body = 0; body < world->bodies.count; ++body)
        if (strays->ids[body].value != 0)
            strays->ids[strays->count++] = strays->ids[body];
    qsort(strays->ids, strays->count, sizeof(BodyId), compare_ages);
    return true;
}
