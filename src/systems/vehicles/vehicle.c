// Vehicles as a kind of object: their life, their part in the step, and their public functions.
#include "systems/vehicles/vehicle.h"

#include "systems/vehicles/seats.h"
#include "world/islands/sleep.h"
#include "world/materials/material.h"
#include "world/queries/input.h"
#include "world/step.h"
#include "world/systems/command.h"

static cn_status check(World *world, uint32_t object, const void *def) {
    TRY(vehicle_check(def, &world->error));
    return object == NONE ? CN_OK : seats_check_change(world, object, def);
}

// A tyre's material may be removed afterwards, so it is checked only where it is newly named.
static cn_status fit_wheels(World *world, uint32_t object, const VehicleDef *old) {
    const VehicleDef *def = object_def(world, object);
    Heading own = heading_of(def);
    FOR_EACH_ITEM(number, row, world, object) {
        uint64_t material = def->wheels[number].material.value;
        bool is_new = !old || material != old->wheels[number].material.value;
        cn_status status = is_new ? material_check(world, "material", material) : CN_OK;
        if (status != CN_OK) {
            error_nest(&world->error, "wheels[%u]", number);
            return status;
        }
        wheel_pose(def, &own, number, item_write(world, object, row));
    }
    return CN_OK;
}

// One that is already moving starts with its wheels rolling.
static cn_status create(World *world, uint32_t object, void *given) {
    const VehicleDef *def = given;
    uint32_t body;
    TRY(find_body(world, "chassis", def->chassis, &body, &world->error));
    if (object_in_body(world, KIND_VEHICLE, body) != NONE)
        return REFUSE(world, CN_WRONG_STATE, "chassis", "already has a vehicle");
    TRY(fit_wheels(world, object, NULL));
    object_settle_in(world, object, body);
    wake_body(world, body);
    const Motion *motion = motion_read(world, body);
    VehicleState *state = object_write(world, object);
    state->speed = vec_dot(motion->velocity.linear, rot_apply(motion->pose.rotation, heading_of(def).forward));
    FOR_EACH_ITEM(number, row, world, object) {
        ((WheelState *)item_write(world, object, row))->spin = state->speed / def->wheels[number].radius;
        state->rpm = def->wheels[number].drive > 0 ? def->idle_rpm : state->rpm;
    }
    return CN_OK;
}

static cn_status change(World *world, uint32_t object, const void *old, FieldSet changed) {
    (void)changed;
    return fit_wheels(world, object, old);
}

static cn_status set_input(World *world, uint32_t object, const void *arguments) {
    const VehicleInput *input = arguments;
    uint32_t gears = gear_count(object_def(world, object));
    if (input->gear > gears)
        return FAIL(&world->error, CN_INVALID_ARGUMENT, "gear", "is %u; the gearbox has %u", input->gear, gears);
    if (!fields_compare(&vehicle_input_fields, input, &((const VehicleRow *)object_state(world, object))->input))
        return CN_OK;
    ((VehicleRow *)object_write(world, object))->input = *input;
    wake_body(world, object_body(world, object));
    return CN_OK;
}

static Needs reserve(const World *world, uint32_t object_count, uint32_t item_count) {
    (void)world;
    return (Needs){object_count * sizeof(Vehicle) + item_count * sizeof(Wheel), object_count};
}

// In the scratch, each follows the wheels of the one before.
static Vehicle *next_vehicle(Vehicle *vehicle) { return (Vehicle *)(vehicle->wheels + vehicle->wheel_count); }

static void prepare_vehicle(const Muster *muster, Vehicle *vehicle, uint32_t object) {
    World *world = muster->world;
    float seconds = muster->step->seconds;
    vehicle_assemble(vehicle, world, object);
    VehicleInput input = vehicle->row.input;
    seats_take_controls(world, object, &vehicle->heading, &input);
    vehicle_steer(vehicle, world, input.steering, seconds);
    if (vehicle->is_dynamic)
        vehicle_find_ground(vehicle, world, seconds);
    vehicle_catch_up(vehicle, world);
    vehicle_work_pedals(vehicle, &input, seconds);
    vehicle->row.state.thrust = 0;
    if (!vehicle->is_dynamic)
        return;
    vehicle_find_water(vehicle, world);
    errand_send(muster->step, (Errand){vehicle_solve, vehicle, vehicle->body});
}

static void prepare(const Muster *muster) {
    Vehicle *vehicle = muster->scratch;
    for (uint32_t i = 0; i < muster->first + muster->count; ++i, vehicle = next_vehicle(vehicle))
        if (i >= muster->first)
            prepare_vehicle(muster, vehicle, muster->objects[i - muster->first]);
}

static void move(const Muster *muster) {
    Vehicle *vehicle = muster->scratch;
    for (uint32_t i = 0; i < muster->count; ++i, vehicle = next_vehicle(vehicle))
        vehicle_report(vehicle, muster->world, muster->step->seconds);
}

static void finish(const Muster *muster) {
    for (const uint32_t *object = muster->objects; object < muster->objects + muster->count; ++object)
        if (object_read(muster->world, *object)->generation != 0 &&
            !body_is_awake(muster->world, object_body(muster->world, *object)))
            vehicle_rest(muster->world, *object);
}

enum { COMMAND_INPUT, COMMAND_BOARD, COMMAND_LEAVE };

static const Command commands[] = {
    [COMMAND_INPUT] = {"input", &vehicle_input_fields, set_input, false},
    [COMMAND_BOARD] = {"board", &boarding_fields, seats_board, true},
    [COMMAND_LEAVE] = {"leave", &leaving_fields, seats_leave, false},
};

const Kind vehicle_kind = {
    .number = KIND_VEHICLE,
    .name = "vehicle",
    .plural = "vehicles",
    .settings = &vehicle_fields,
    .state = {sizeof(VehicleRow), &vehicle_state_fields, &vehicle_memory_fields},
    .has_body = true,
    .item_list = &vehicle_rows[VEHICLE_WHEELS],
    .item = {sizeof(WheelRow), &wheel_state_fields, &wheel_memory_fields},
    .items_lean = true,
    .commands = commands,
    .command_count = COUNT_OF(commands),
    .check = check,
    .create = create,
    .change = change,
    .reach = vehicle_reach,
    .reserve = reserve,
    .prepare = prepare,
    .move = move,
    .finish = finish,
    .draw = vehicle_draw,
};

OBJECT_FUNCTIONS(vehicle, vehicles, vehicle_kind)

cn_status CN(vehicle_set_input)(World *world, VehicleId id, const VehicleInput *input) {
    return object_command(world, &vehicle_kind, id.value, COMMAND_INPUT, input);
}

cn_status CN(vehicle_board)(World *world, VehicleId id, CN(character_id) character, uint32_t seat) {
    return object_command(world, &vehicle_kind, id.value, COMMAND_BOARD,
                          &(Boarding){sizeof(Boarding), character, seat});
}

cn_status CN(vehicle_leave)(World *world, VehicleId id, CN(character_id) character) {
    return object_command(world, &vehicle_kind, id.value, COMMAND_LEAVE, &(Boarding){sizeof(Boarding), character, 0});
}

cn_status CN(vehicle_get_occupant)(const World *world, VehicleId id, uint32_t seat, CN(character_id) * character) {
    ENTER(world);
    REQUIRE(world, character);
    uint32_t object;
    TRY(object_resolve(world, &vehicle_kind, "id", id.value, &object));
    if (seat >= ((const VehicleDef *)object_def(world, object))->seat_count)
        return REFUSE(world, CN_INVALID_ARGUMENT, "seat", "is not one that the vehicle has");
    uint32_t occupant = seat_occupant(world, object, seat);
    character->value = occupant == NONE ? 0 : object_id(world, occupant);
    return CN_OK;
}

cn_status CN(vehicle_get_state_sized)(const World *world, VehicleId id, VehicleState *state, size_t size) {
    return object_get_state(world, &vehicle_kind, id.value, state, size);
}

cn_status CN(vehicle_get_wheels_sized)(const World *world, VehicleId id, WheelState *wheels, uint32_t capacity,
                                       uint32_t *count, size_t size) {
    return object_get_items(world, &vehicle_kind, id.value, wheels, capacity, count, size);
}
