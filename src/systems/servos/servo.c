// Servos as a kind of object: their commands and their public functions.
#include "systems/servos/servo.h"

#include "world/drawing/pen.h"
#include "world/islands/sleep.h"
#include "world/systems/command.h"

static cn_status create(World *world, uint32_t servo, void *given) {
    const ServoDef *def = given;
    if (!CN(body_exists)(world, def->body))
        return REFUSE(world, CN_STALE_ID, "body", "names no body; it may have been removed");
    uint32_t body = id_index(def->body.value);
    object_settle_in(world, servo, body);
    if (def->type == CN_SERVO_PATH) {
        servo_write(world, servo)->report.finished = true; // It has borrowed nothing yet.
        return path_drive_start(world, servo);
    }
    if (motion_read(world, body)->kind != CN_DYNAMIC)
        return REFUSE(world, CN_WRONG_KIND, "body", "must be dynamic to be grabbed or held");
    CN(servo_state) *report = &servo_write(world, servo)->report;
    report->target_position = grab_point(world, servo);
    report->target_rotation = pose_attitude(&motion_read(world, body)->pose);
    wake_body(world, body);
    return body_check_value(BODY_POSITION, "anchor's place", &report->target_position, &world->error);
}

static cn_status change(World *world, uint32_t servo, const void *old, FieldSet changed) {
    (void)old;
    return changed & BIT(SERVO_POSES) ? path_drive_start(world, servo) : CN_OK;
}

static void remove_servo(World *world, uint32_t servo, bool with_body) {
    if (!with_body && path_drive_is_running(world, servo))
        path_drive_stop(world, servo);
}

static cn_status set_input(World *world, uint32_t servo, const void *arguments) {
    const ServoInput *input = arguments;
    cn_servo_type type = servo_def(world, servo)->type;
    if (type == CN_SERVO_PATH)
        return REFUSE(world, CN_WRONG_KIND, "id", "names a path, which takes no target");
    const Servo *old = servo_read(world, servo);
    Servo next = *old;
    next.report.released = false;
    if (type == CN_SERVO_GRAB) {
        next.report.target_position = input->position;
        next.target_velocity = input->linear_velocity;
    } else {
        next.report.target_rotation = input->rotation;
        next.target_spin = input->angular_velocity;
    }
    if (fields_compare(&servo_report_fields, &next, old) | fields_compare(&servo_memory_fields, &next, old)) {
        *servo_write(world, servo) = next;
        wake_body(world, object_body(world, servo));
    }
    return CN_OK;
}

static cn_status restart(World *world, uint32_t servo, const void *arguments) {
    (void)arguments;
    if (servo_def(world, servo)->type != CN_SERVO_PATH)
        return REFUSE(world, CN_WRONG_KIND, "id", "must name a path to be restarted");
    return path_drive_start(world, servo);
}

// A strong grab takes its body to the target at once.
static float reach(const World *world, uint32_t servo, float seconds) {
    const Servo *state = servo_read(world, servo);
    if (servo_def(world, servo)->type != CN_SERVO_GRAB || state->report.released)
        return 0;
    float way = vec_length(pos_sub(state->report.target_position, grab_point(world, servo)));
    return float_min(way + vec_length(state->target_velocity) * seconds,
                     world->state->settings.max_linear_speed * seconds);
}

// A grab is a line from its point to its target, and a path a line through its poses.
static void draw(const World *world, uint32_t servo, Pen *pen) {
    const ServoDef *def = servo_def(world, servo);
    const Servo *state = servo_read(world, servo);
    Pos from = def->type == CN_SERVO_PATH ? state->start.position : grab_point(world, servo);
    pen_set_kind(pen, CN_DRAWN_JOINT_LINK);
    pen_move(pen, from, ROT_IDENTITY);
    if (def->type == CN_SERVO_GRAB && !state->report.released) {
        Vec target = pos_sub(state->report.target_position, from);
        pen_line(pen, vec_splat(0), target);
        pen_cross(pen, target, pen->def.mark_size);
    }
    for (uint32_t i = 0; i < def->pose_count && !state->report.finished; ++i)
        pen_line(pen, pos_sub(i > 0 ? def->poses[i - 1].position : from, from), pos_sub(def->poses[i].position, from));
}

enum { SET_INPUT, RESTART };

static const Command commands[] = {
    [SET_INPUT] = {"input", &servo_input_fields, set_input, false},
    [RESTART] = {"restart", NULL, restart, true},
};

const Kind servo_kind = {
    .number = KIND_SERVO,
    .name = "servo",
    .plural = "servos",
    .settings = &servo_fields,
    .state = {sizeof(Servo), &servo_report_fields, &servo_memory_fields},
    .has_body = true,
    .commands = commands,
    .command_count = COUNT_OF(commands),
    .check = servo_check,
    .create = create,
    .change = change,
    .remove = remove_servo,
    .reach = reach,
    .would_aim = path_drive_is_running,
    .aim = path_drives_aim,
    .reserve = pulls_reserve,
    .prepare = pulls_prepare,
    .move = pulls_report,
    .finish = path_drives_finish,
    .draw = draw,
};

OBJECT_FUNCTIONS(servo, servos, servo_kind)

void CN(servo_input_defaults_sized)(ServoInput *input, size_t size) {
    export_defaults_of(&servo_input_fields, input, size);
}

cn_status CN(servo_set_input)(World *world, CN(servo_id) id, const ServoInput *input) {
    return object_command(world, &servo_kind, id.value, SET_INPUT, input);
}

cn_status CN(servo_restart)(World *world, CN(servo_id) id) {
    return object_command(world, &servo_kind, id.value, RESTART, NULL);
}

cn_status CN(servo_get_state_sized)(const World *world, CN(servo_id) id, CN(servo_state) * state, size_t size) {
    return object_get_state(world, &servo_kind, id.value, state, size);
}
