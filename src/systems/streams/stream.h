// What the parts of the stream system share.
//
// A resident section is a static body at its corner, so that its colliders are as exact far out as at the origin. The
// body's key follows from the stream's and the index, and the section is resident just while there is such a body. The
// stream's items list them with their revisions, in order.
#pragma once

#include "systems/streams/fields.h"
#include "world/systems/object.h"

typedef CN(stream_def) StreamDef;
typedef CN(section_def) SectionDef;

enum { MOST_SECTIONS = 1 << 20 };

typedef struct Stream {
    CN(stream_state) told;
    bool has_served_sleepers; // An update has left none of them without a section, and they need no more since.
} Stream;

typedef struct Section {
    int32_t index[DIMENSION];
    uint64_t revision;
} Section;

// The arguments of the command.
typedef struct Update {
    uint32_t size;
    const SectionDef *sections;
    uint32_t section_count;
} Update;

extern const Kind stream_kind PER_DIMENSION(stream_kind);

cn_status stream_supply(World *world, uint32_t stream, const void *arguments, const ColliderDef *colliders,
                        uint32_t collider_count) PER_DIMENSION(stream_supply);

// Removes its body, if it has one, and leaves its item.
void section_remove(World *world, const StreamDef *def, const int32_t *index, cn_wake wake)
    PER_DIMENSION(section_remove);

// Refuses a step in which a body could reach a section that is not resident.
cn_status streams_vet(const Muster *muster) PER_DIMENSION(streams_vet);

// Outside a step, for lists of sections.
static inline Buffer *stream_scratch(World *world) { return &world->populations[KIND_STREAM].scratch; }
