// The world's last error.
#include "world/world.h"

void world_record_error(const World *world, const cn_error *error) {
    World *own = (World *)world;
    for (uint32_t turns = 0; atomic_flag_test_and_set_explicit(&own->error_lock, memory_order_acquire);)
        spin_wait(&turns);
    own->error = *error;
    atomic_flag_clear_explicit(&own->error_lock, memory_order_release);
}

void world_refuse(const World *world, cn_status status, const char *field, const char *text) {
    cn_error error;
    error_write(&error, status, field, "%s", text);
    world_record_error(world, &error);
}

const cn_error *CN(world_last_error)(const World *world) {
    static const cn_error no_world = {CN_INVALID_ARGUMENT, "world", "world is NULL"};
    return world ? &world->error : &no_world;
}

const char *CN(world_error)(const World *world) { return CN(world_last_error)(world)->message; }
