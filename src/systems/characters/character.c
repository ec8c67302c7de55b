// The character as a kind of object: its fields, its making and its public functions.
#include "systems/characters/character.h"

#include "systems/characters/fields.h"
#include "systems/characters/service.h"
#include "world/bodies/notes.h"
#include "world/checkpoints/digest.h"
#include "world/islands/sleep.h"
#include "world/systems/command.h"

#define FRESH_WATER_DENSITY 1000.0f
#define MOST_SPEED 1e4
#define GREAT_TURN 0.866f // The cosine of 30 degrees.

#define RATE(member, tag, value) NUMBER(CharacterDef, member, tag, value, 0, 1e9), .flags = FIELD_UNBOUNDED

static const Field def_rows[] = {
    OBJECT_FIELDS(CharacterDef),
    {REFERENCE(CharacterDef, body, 4, "body"), .flags = FIELD_FIXED},
    {POSITION_FIELD(CharacterDef, position, 5), .flags = FIELD_FIXED},
    {NUMBER(CharacterDef, radius, 6, 0.3, 1e-3, MOST_LENGTH), .flags = FIELD_FIXED},
    {NUMBER(CharacterDef, height, 7, 1.8, 2e-3, MOST_LENGTH), .flags = FIELD_FIXED},
    {NUMBER(CharacterDef, mass, 8, 80, 1e-6, 1e9), .flags = FIELD_FIXED},
    {WHOLE(CharacterDef, layer, 9, 1, 0, UINT32_MAX), .flags = FIELD_FIXED},
    {WHOLE(CharacterDef, mask, 10, UINT32_MAX, 0, UINT32_MAX), .flags = FIELD_FIXED},
    GAIT_FIELDS(CharacterDef, 11),
    {RATE(acceleration, 17, 40)},
    {RATE(braking, 18, 60)},
    {RATE(air_acceleration, 19, 10)},
    {RATE(swim_acceleration, 20, 8)},
    {NUMBER(CharacterDef, gravity, 21, CN_UNSET, 0, 1e6), .flags = FIELD_MAY_BE_UNSET},
    {NUMBER(CharacterDef, jump_speed, 22, 5, 0, MOST_SPEED)},
    {NUMBER(CharacterDef, max_fall_speed, 23, 55, 0, MOST_SPEED)},
    {NUMBER(CharacterDef, crouch_scale, 24, 0.6, 0.1, 1)},
    {NUMBER(CharacterDef, push_force, 25, 400, 0, 1e12)},
    {RATE(crush_force, 26, 20000)},
    {NUMBER(CharacterDef, swim_depth, 27, 0.7, 0.1, 1)},
    {NUMBER(CharacterDef, climb_height, 28, 0.6, 0, MOST_LENGTH)},
};

static const Field input_rows[] = {
    {NUMBERS(CharacterInput, velocity, 1, DIMENSION, MOST_SPEED)},
    {NUMBERS(CharacterInput, displacement, 2, DIMENSION, MOST_LENGTH)},
    {FLAG(CharacterInput, jump, 3, false)},
    {FLAG(CharacterInput, crouch, 4, false)},
    {FLAG(CharacterInput, drop, 5, false)},
};

static const char *const stance_names[] = {"airborne", "sliding", "standing", "swimming", "seated", "collapsed", NULL};

static const Field report_rows[] = {
    {REFERENCE(CharacterState, body, 1, "body")},
    {FIELD(CharacterState, stance, 2, FIELD_ENUM, 1), .names = stance_names},
    {FLOATS(CharacterState, velocity, 3)},
    {GROUP(CharacterState, ground, 4, ground_fields)},
    {REFERENCE(CharacterState, wall, 5, "body")},
    {NUMBERS(CharacterState, wall_normal, 6, DIMENSION, 2)},
    {FLOATS(CharacterState, stepped, 7)},
    {FLOATS(CharacterState, snapped, 8)},
    {FLOATS(CharacterState, turned, 9)},
    {NUMBER(CharacterState, submersion, 10, 0, 0, 1)},
    {FLOATS(CharacterState, squeeze, 11)},
    {FLOATS(CharacterState, penetration, 12)},
    {FLAG(CharacterState, crouching, 13, false)},
    {FLAG(CharacterState, jumped, 14, false)},
    {FLAG(CharacterState, landed, 15, false)},
    {FLAG(CharacterState, hit_ceiling, 16, false)},
    {FLAG(CharacterState, crushed, 17, false)},
    {FLAG(CharacterState, stuck, 18, false)},
};

static const FieldTable input_fields = FIELD_TABLE("character_input", input_rows, CharacterInput);

static const Field memory_rows[] = {
    {GROUP(Character, input, 1, input_fields)},
    {POSITION_FIELD(Character, position, 2)},
    {NUMBERS(Character, frame, 3, DIMENSION, MAX_SPEED)},
    {NUMBER(Character, load, 4, 0, 0, MAX_PUSH)},
    {NUMBER(Character, climb, 5, 0, 0, MAX_POSITION)},
    {FLAG(Character, has_jumped, 6, false)},
    {FLAG(Character, is_fresh, 7, true)},
    {FLAG(Character, owns_body, 8, false)},
    {NUMBER(Character, standing_stretch, 9, 0, 0, MAX_SHAPE_SIZE)},
    {NUMBERS(Character, standing_offset, 10, DIMENSION, MAX_SHAPE_SIZE)},
    {REFERENCE(Character, holder, 11, "object")},
    {REFERENCE(Character, seat_joint, 12, "joint")},
    {WHOLE(Character, holder_number, 13, 0, 0, UINT32_MAX)},
    {WHOLE(Character, own_teleports, 14, 0, 0, UINT32_MAX)},
    {WHOLE(Character, carrier_teleports, 15, 0, 0, UINT32_MAX)},
    {NUMBERS(Character, grip, 16, DIMENSION, MAX_PUSH)},
};

static const FieldTable def_fields = FIELD_TABLE("character", def_rows, CharacterDef);
static const FieldTable report_fields = FIELD_TABLE("character_state", report_rows, CharacterState);
static const FieldTable memory_fields = FIELD_TABLE("character", memory_rows, Character);

uint32_t walking_collider(const World *world, uint32_t body) {
    FOR_EACH_COLLIDER(id, world, body) {
        const Collider *collider = collider_read(world, id);
        if (!collider->settings.sensor)
            return shape_is_convex(&collider->shape) && !is_sheet(&collider->shape) ? id : NONE;
    }
    return NONE;
}

bool character_walker(const World *world, uint32_t object, Rot rotation, Walker *walker) {
    const CharacterDef *def = object_def(world, object);
    uint32_t body = object_body(world, object), id = walking_collider(world, body);
    walker->collider = id;
    if (id == NONE)
        return false;
    const Collider *collider = collider_read(world, id);
    *walker = (Walker){world,
                       collider_shape(world, collider),
                       rot_mul(rotation, collider->rotation),
                       GAIT_OF(def),
                       .budget = 8,
                       .drops = note_has(world, body, NOTE_DROPS),
                       .collider = id,
                       .ignored_body = NONE,
                       .ground_collider = NONE};
    walker_measure(walker);
    return true;
}

static Rot rot_upright(Rot rotation, Vec up) {
    Vec own = rot_apply(rotation, vec_unit(1));
    Spin axis = vec_cross(own, up);
    float angle = cn_atan2(spin_length(axis), vec_dot(own, up));
    if (angle < 1e-5f)
        return rotation;
    if (spin_length(axis) < 1e-5f)
        axis = vec_cross(own, rot_apply(rotation, vec_unit(0)));
    return rot_mul(rot_from_turn(spin_scale(axis, angle / spin_length(axis))), rotation);
}

Rot character_upright(const World *world, uint32_t object) {
    const CharacterDef *def = object_def(world, object);
    return rot_upright(motion_read(world, object_body(world, object))->pose.rotation, unit_up(def->up));
}

static cn_status check(World *world, uint32_t object, const void *given) {
    (void)object;
    const CharacterDef *def = given;
    if (def->height < 2 * def->radius)
        return FAIL(&world->error, CN_INVALID_ARGUMENT, "height", "is %g; must be at least twice the radius, %g",
                    def->height, def->radius);
    return CN_OK;
}

static cn_status make_capsule(World *world, CharacterDef *def) {
    ColliderDef collider = CN(collider_defaults)();
    float half_height = 0.5f * def->height - def->radius;
    collider.shape = CN(capsule)(def->radius, half_height);
    if (half_height < MIN_SHAPE_SIZE)
        collider.shape.type = (ShapeDefType)DEF_BALL;
    collider.offset = vec_scale(vec_unit(1), 0.5f * def->height);
    collider.friction = 0;
    collider.layer = def->layer;
    collider.mask = def->mask;
    BodyDef body = CN(body_defaults)();
    body.key = object_part_key(KIND_CHARACTER, def->key, 0);
    body.user_value = def->user_value;
    body.name = def->name;
    body.position = def->position;
    body.rotation = rot_to_attitude(rot_upright(ROT_IDENTITY, unit_up(def->up)));
    body.mass = def->mass;
    body.colliders = &collider;
    body.collider_count = 1;
    return edit_body_create(world, &(Call){.body = &body, .created = &def->body.value});
}

static cn_status check_body(World *world, const CharacterDef *def) {
    if (!CN(body_exists)(world, def->body))
        return REFUSE(world, CN_STALE_ID, "body", "names no body; it may have been removed");
    uint32_t body = id_index(def->body.value), solid_count = 0;
    FOR_EACH_COLLIDER(id, world, body) { solid_count += !collider_read(world, id)->settings.sensor; }
    if (motion_read(world, body)->kind != CN_DYNAMIC || solid_count != 1 || walking_collider(world, body) == NONE)
        return REFUSE(world, CN_WRONG_KIND, "body", "must be dynamic, and have one solid collider, which is convex");
    if (object_in_body(world, KIND_CHARACTER, body) != NONE)
        return REFUSE(world, CN_WRONG_STATE, "body", "has a character already");
    return CN_OK;
}

// A great turn is made about its middle, or it would swing into the ground.
static void turn_to(World *world, uint32_t object, Rot upright, BodyDef *body) {
    uint32_t id = object_body(world, object), collider = walking_collider(world, id);
    Rot rotation = motion_read(world, id)->pose.rotation;
    body->rotation = rot_to_attitude(upright);
    if (collider == NONE || vec_dot(rot_apply(rotation, vec_unit(1)), rot_apply(upright, vec_unit(1))) > GREAT_TURN)
        return;
    Vec middle = collider_read(world, collider)->settings.offset;
    body->position = pos_add(body->position, vec_sub(rot_apply(rotation, middle), rot_apply(upright, middle)));
}

// Its mass is stated, so that crouching leaves that alone. Turning it upright is no jump for a renderer.
static cn_status fit_out(World *world, uint32_t object, const CharacterDef *def, bool weighs) {
    uint32_t id = object_body(world, object), collider = walking_collider(world, id);
    BodyDef body = body_describe(world, id);
    CN(mass) mass;
    TRY(CN(body_get_mass)(world, body_id(world, id), &mass));
    if (weighs && collider != NONE) {
        Shape shape = collider_shape(world, collider_read(world, collider));
        body.mass = mass.mass;
        body.buoyancy_scale =
            float_min(mass.mass / (FRESH_WATER_DENSITY * def->swim_depth * shape_solid(&shape).volume), 1e6f);
    }
    const Motion *motion = motion_read(world, id);
    uint32_t teleports = motion->teleports;
    Rot upright = character_upright(world, object);
    if (!is_held(object_state(world, object))) {
        body.lock_rotation = true;
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a rotation that was not turned has the very same bits.
        if (memcmp(&upright, &motion->pose.rotation, sizeof upright) != 0)
            turn_to(world, object, upright, &body);
    }
    TRY(edit_body_set(world, &(Call){.id = body_id(world, id).value, .body = &body}));
    motion_write(world, id)->teleports = teleports;
    digest_body_motion(world, id);
    return CN_OK;
}

static cn_status create(World *world, uint32_t object, void *given) {
    CharacterDef *def = given;
    bool owns_body = def->body.value == 0;
    TRY(owns_body ? make_capsule(world, def) : check_body(world, def));
    object_settle_in(world, object, id_index(def->body.value));
    Character *self = object_write(world, object);
    self->owns_body = owns_body;
    self->told.body = def->body;
    wake_body(world, object_body(world, object));
    return fit_out(world, object, def, true);
}

static cn_status change(World *world, uint32_t object, const void *old, FieldSet changed) {
    (void)changed;
    const CharacterDef *def = object_def(world, object);
    return fit_out(world, object, def, def->swim_depth != ((const CharacterDef *)old)->swim_depth);
}

static void remove_character(World *world, uint32_t object, bool with_body) {
    const Character *self = object_state(world, object);
    if (with_body)
        return;
    if (self->owns_body)
        (void)edit_body_remove(world, &(Call){.id = body_id(world, object_body(world, object)).value});
    else if (is_held(self))
        character_let_go(world, object);
}

static bool makes_body(const void *def, uint32_t index, const char **suffix) {
    *suffix = "";
    return index == 0 && ((const CharacterDef *)def)->body.value == 0;
}

static Needs reserve(const World *world, uint32_t object_count, uint32_t item_count) {
    (void)world, (void)item_count;
    return (Needs){object_count * sizeof(Outing), object_count};
}

static cn_status take_input(World *world, uint32_t object, const void *arguments) {
    const CharacterInput *input = arguments;
    if (!fields_compare(&input_fields, input, &((const Character *)object_state(world, object))->input))
        return CN_OK;
    Character *self = object_write(world, object);
    self->input = *input;
    self->has_jumped &= input->jump;
    wake_body(world, object_body(world, object));
    return CN_OK;
}

static const Command commands[] = {{"input", &input_fields, take_input, false}};

const Kind character_kind = {.number = KIND_CHARACTER,
                             .name = "character",
                             .plural = "characters",
                             .settings = &def_fields,
                             .state = {sizeof(Character), &report_fields, &memory_fields},
                             .has_body = true,
                             .item_count = 1 + MOST_SHOVES,
                             .items_lean = true,
                             .commands = commands,
                             .command_count = COUNT_OF(commands),
                             .service = &character_services,
                             .check = check,
                             .create = create,
                             .change = change,
                             .remove = remove_character,
                             .lose = characters_lose,
                             .makes_body = makes_body,
                             .reach = character_reach,
                             .would_aim = character_is_jolted,
                             .aim = characters_follow_seats,
                             .reserve = reserve,
                             .prepare = characters_prepare,
                             .move = characters_move,
                             .finish = characters_finish};

OBJECT_FUNCTIONS(character, characters, character_kind)

void CN(character_input_defaults_sized)(CharacterInput *input, size_t size) {
    export_defaults_of(&input_fields, input, size);
}

cn_status CN(character_set_input)(World *world, CN(character_id) id, const CharacterInput *input) {
    return object_command(world, &character_kind, id.value, 0, input);
}

cn_status CN(character_get_state_sized)(const World *world, CN(character_id) id, CharacterState *state, size_t size) {
    return object_get_state(world, &character_kind, id.value, state, size);
}
