// A Call as bytes, by the same field tables that check it.
#pragma once

#include "world/edits/call.h"
#include "world/saves/library.h"
#include "world/systems/kind.h"

extern const FieldTable call_fields PER_DIMENSION(call_fields);

// Adds the call's geometry to the library. It fails as the call itself would if a definition is not valid.
cn_status write_call(Writer *writer, const Call *call, Library *library) PER_DIMENSION(write_call);

// A call that was read, and what it points to. It starts zeroed but for the arena's memory. That and the buffers are
// its owner's to release.
typedef struct HeldCall {
    Call call;
    WorldDef world;
    BodyDef body;
    ColliderDef collider;
    JointDef joint;
    ArticulationDef articulation;
    CoordinateValues values;
    MaterialDef material;
    RuleDef rule;
    CN(grid_edit_def) grid_edit;
    Arguments arguments;
    Arena arena;
    Buffer pieces, points, joints, arrays;
} HeldCall;

cn_status read_call(Reader *reader, const Library *library, HeldCall *held) PER_DIMENSION(read_call);
