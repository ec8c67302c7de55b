// The list of notes, and what a step does with them.
#include "world/bodies/notes.h"

#include "world/bodies/body.h"
#include "world/pairs/pair.h"
#include "world/pairs/proxy.h"

const Note *note_find(const World *world, uint32_t body) {
    uint32_t row = body_read(world, body)->note;
    return row == NONE ? NULL : table_read(&world->notes, row);
}

Note *note_write(World *world, uint32_t body) {
    if (body_read(world, body)->note == NONE) {
        body_write(world, body)->note = world->notes.count;
        *(Note *)table_push(&world->notes) = (Note){.body = body};
    }
    return table_write(&world->notes, body_read(world, body)->note);
}

Note *note_moved(World *world, uint32_t body) {
    Note *note = note_write(world, body);
    note->listed_until = world->state->tick + 2;
    return note;
}

void note_moved_already(World *world, uint32_t body) {
    Note *note = note_write(world, body);
    if (note->listed_until <= world->state->tick)
        note->listed_until = world->state->tick + 1;
}

void note_turned(World *world, uint32_t body) { note_write(world, body)->flags ^= NOTE_TURNED; }

void note_set_drop_time(World *world, uint32_t body, float seconds) {
    Note *note = note_write(world, body);
    if ((seconds > 0) != (note->drop_time > 0)) {
        note->flags ^= NOTE_DROPS;
        FOR_EACH_COLLIDER(collider, world, body) { pairs_expire(world, collider); }
    }
    note->drop_time = seconds;
}

void note_cancel(World *world, uint32_t body, uint32_t flags) {
    if (!note_has(world, body, flags))
        return;
    Note *note = note_write(world, body);
    note->flags &= ~flags;
    if (flags & NOTE_PUSHED) {
        note->force = vec_splat(0);
        note->torque = (Spin){0};
    }
}

void note_remove(World *world, uint32_t body) {
    uint32_t row = body_read(world, body)->note;
    if (row == NONE)
        return;
    Note last = *(const Note *)table_read(&world->notes, --world->notes.count);
    *(Note *)table_write(&world->notes, row) = last;
    body_write(world, last.body)->note = row;
    body_write(world, body)->note = NONE;
}

Velocity note_velocity(const Note *note, const Motion *motion, float seconds) {
    Pose goal = pose_make(note->target_rotation, motion->size.centre);
    Vec travel = vec_add(pos_sub(note->target_position, motion->position), vec_sub(goal.arm, motion->pose.arm));
    bool turns = !attitude_equal(pose_attitude(&motion->pose), note->target_rotation);
    Spin turn = turns ? rot_to_turn(rot_mul(goal.rotation, rot_invert(motion->pose.rotation))) : (Spin){0};
    return (Velocity){vec_scale(travel, 1 / seconds), spin_scale(turn, 1 / seconds)};
}

Velocity coming_velocity(const World *world, uint32_t body, float seconds) {
    const Motion *motion = motion_read(world, body);
    if (note_has(world, body, NOTE_TARGET))
        return note_velocity(note_find(world, body), motion, seconds);
    return note_has(world, body, NOTE_ARRIVED) ? (Velocity){0} : motion->velocity;
}

static bool is_driven(const World *world, const Note *note) {
    return (note->flags & (NOTE_TARGET | NOTE_ARRIVED)) && body_is_awake(world, note->body);
}

void notes_lend_velocities(World *world, float seconds) {
    for (uint32_t row = 0; row < world->notes.count; ++row) {
        if (!is_driven(world, table_read(&world->notes, row)))
            continue;
        Note *note = table_write(&world->notes, row);
        Motion *motion = motion_write(world, note->body);
        Velocity needed = note->flags & NOTE_TARGET ? note_velocity(note, motion, seconds) : (Velocity){0};
        note->spare_velocity = motion->velocity;
        motion->velocity = needed;
    }
}

void notes_take_back_velocities(World *world) {
    for (uint32_t row = 0; row < world->notes.count; ++row) {
        const Note *note = table_read(&world->notes, row);
        if (is_driven(world, note))
            motion_write(world, note->body)->velocity = note->spare_velocity;
    }
}

// Integration has brought it within rounding of the target, unless a speed limit held it back.
static void arrive(World *world, const Note *note) {
    Motion *motion = motion_write(world, note->body);
    motion->position = note->target_position;
    motion->pose = pose_make(note->target_rotation, motion->size.centre);
    proxies_follow(world, note->body, world_tick_seconds(world));
}

void notes_settle(World *world, float seconds) {
    for (uint32_t row = world->notes.count; row-- > 0;) {
        Note *note = table_write(&world->notes, row);
        if (note->flags & NOTE_PUSHED) {
            note_cancel(world, note->body, NOTE_PUSHED);
            body_derive(world, note->body);
        }
        if (note->flags & NOTE_TARGET)
            arrive(world, note);
        bool waits = (note->flags & NOTE_ARRIVED) && !body_is_awake(world, note->body);
        // What rounding leaves of a whole number of steps must not count as one more.
        if (note->flags & NOTE_DROPS)
            note_set_drop_time(world, note->body, note->drop_time > 1.01f * seconds ? note->drop_time - seconds : 0);
        note->flags =
            (note->flags & (NOTE_TURNED | NOTE_DROPS)) | ((note->flags & NOTE_TARGET) || waits ? NOTE_ARRIVED : 0);
        if (!note->flags && note->listed_until <= world->state->tick + 1)
            note_remove(world, note->body);
    }
}
