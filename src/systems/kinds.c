// Every system that this build has. Their own headers are not meant to meet, so they are declared again here.
#include "world/systems/kind.h"

extern const Kind servo_kind PER_DIMENSION(servo_kind);
extern const Kind water_kind PER_DIMENSION(water_kind);
extern const Kind vehicle_kind PER_DIMENSION(vehicle_kind);
extern const Kind character_kind PER_DIMENSION(character_kind);
extern const Kind ragdoll_kind PER_DIMENSION(ragdoll_kind);
extern const Kind stream_kind PER_DIMENSION(stream_kind);
extern const Kind destructible_kind PER_DIMENSION(destructible_kind);

const Kind *const every_kind[KIND_COUNT] = {
    [KIND_SERVO] = &servo_kind,
    [KIND_WATER] = &water_kind,
    [KIND_VEHICLE] = &vehicle_kind,
    [KIND_CHARACTER] = &character_kind,
    [KIND_RAGDOLL] = &ragdoll_kind,
    [KIND_STREAM] = &stream_kind,
    [KIND_DESTRUCTIBLE] = &destructible_kind,
};
