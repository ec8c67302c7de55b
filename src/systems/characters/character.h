// What the parts of the character system share.
//
// A character has a dynamic body, and the solver treats that as any other, so that blows, ropes, water and weight all
// act between real masses. But the solver is kept from stopping the character's own motion, and where it ends up is
// only a proposal: the character then walks there from where it began, and so is never left inside anything.
#pragma once

#include "systems/characters/walker.h"
#include "world/systems/errand.h"
#include "world/systems/object.h"

typedef CN(character_def) CharacterDef;
typedef CN(character_input) CharacterInput;
typedef CN(character_state) CharacterState;

typedef struct Character {
    CharacterState told;
    CharacterInput input;
    Pos position; // Where it was left. If its body is elsewhere, the game has put it there.
    Vec frame;    // The part of its body's velocity that is the ground's. In the air, that of the ground that it left.
    float load;   // The force on the ground.
    Vec grip;     // The level force that loose ground has on it.
    float climb;  // How far it has yet to rise, out of water.
    bool has_jumped, is_fresh, owns_body;

    // While it crouches: what sets its collider's height when it stands, and where the collider then is.
    float standing_stretch;
    Vec standing_offset;

    uint64_t holder, seat_joint; // Ids.
    uint32_t holder_number;
    uint32_t own_teleports, carrier_teleports; // The two bodies' counts when it was last put in its seat.
} Character;

// Its props are for the ground, and then for what it pushes.
enum { MOST_SHOVES = 3 };

// A body that it pushes, by a force that would bring the point to a speed.
typedef struct Shove {
    uint32_t body, collider;
    Vec arm, direction;
    float speed, impulse;
    Mover mover;
} Shove;

// One character's step, in scratch.
typedef struct Outing {
    uint32_t object, body;
    const CharacterDef *def;
    Character *self;
    Walker walker; // Its collider is NONE if the character takes no part.
    Pos start;
    Vec velocity; // What it means to make,
    Vec lent;     // and what the solver is given.
    Vec gravity_error;
    bool is_grounded;
    uint32_t storey; // How many characters are under it.

    uint32_t ground_body;
    Vec ground_arm;
    float least_rise;                // Of the lent velocity against the ground.
    float push_off;                  // The speed of a jump from a dynamic body.
    float impulse, most_load, borne; // In a substep; as a force; and over the step.
    bool grips;                      // Whether the ground is loose. Then these stand in for its carry:
    Vec grip, pace, travel;          // an impulse in a substep, the level part of its frame, and how far that has gone.
    Shove shoves[MOST_SHOVES];
    uint32_t shove_count;
    Mover mover, ground;

    Vec shift, knock; // What the solver did to its place and its velocity.
    Trip trip;
} Outing;

extern const Kind character_kind PER_DIMENSION(character_kind);

void characters_prepare(const Muster *muster) PER_DIMENSION(characters_prepare);
void characters_move(const Muster *muster) PER_DIMENSION(characters_move);

// See Kind.
float character_reach(const World *world, uint32_t object, float seconds) PER_DIMENSION(character_reach);

// Whether ground is free and light, and either smaller than its foot or rolling over. Its own weight shoots such things
// from under it, so they do not carry it, and it only grips them.
bool is_loose(const Outing *outing, const Ground *ground) PER_DIMENSION(is_loose);

// What it takes of the ground's velocity. On loose ground it keeps the level part of `pace`.
Vec frame_on(const Outing *outing, const Ground *ground, Vec velocity, Vec pace) PER_DIMENSION(frame_on);

// The velocity that is nearest to the intended one, and that no contact will have to stop.
Vec harmless_velocity(const Outing *outing, float seconds) PER_DIMENSION(harmless_velocity);

// The errand that holds it up and lets it push.
void character_bear(void *context, const Lap *lap) PER_DIMENSION(character_bear);

// A body's first solid collider if that is convex, or else NONE.
uint32_t walking_collider(const World *world, uint32_t body) PER_DIMENSION(walking_collider);

// A character as a walker, if its body has that rotation. False if the game has left it without a shape.
bool character_walker(const World *world, uint32_t object, Rot rotation, Walker *walker)
    PER_DIMENSION(character_walker);

// From a character's body's origin to its walker's.
static inline Vec walker_offset(const Walker *walker, Rot rotation) {
    return rot_apply(rotation, collider_read(walker->world, walker->collider)->settings.offset);
}

// Its body's rotation, after the least turn that puts its +Y up.
Rot character_upright(const World *world, uint32_t object) PER_DIMENSION(character_upright);

// Crouches, or stands if there is room.
void character_crouch(World *world, uint32_t object, bool crouches) PER_DIMENSION(character_crouch);

// Looks for the nearest place within its height where a walker fits.
bool find_way_out(const Walker *walker, Pos *position) PER_DIMENSION(find_way_out);

// How far a swimmer must rise to get on to a bank that is that way, or zero if it cannot.
float find_bank(const Outing *outing, Pos position, Vec way) PER_DIMENSION(find_bank);

// See CharacterService.
bool character_find_room(const World *world, uint32_t object, Pos near, float reach, bool needs_ground, Pos *found)
    PER_DIMENSION(character_find_room);

bool character_is_jolted(const World *world, uint32_t object) PER_DIMENSION(character_is_jolted);
cn_status characters_follow_seats(const Muster *muster) PER_DIMENSION(characters_follow_seats);
void characters_finish(const Muster *muster) PER_DIMENSION(characters_finish);
void characters_lose(World *world, uint32_t kind, uint64_t id) PER_DIMENSION(characters_lose);
void character_let_go(World *world, uint32_t object) PER_DIMENSION(character_let_go);

extern const struct CharacterService character_services PER_DIMENSION(character_services);

static inline bool is_held(const Character *self) { return self->told.stance >= CN_SEATED; }
