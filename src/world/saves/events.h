// Touches and events in a save. They are not caches: under any revision, each begin still gets its one end.
#pragma once

#include "world/saves/difference.h"
#include "world/saves/save.h"

extern const FieldTable event_fields PER_DIMENSION(event_fields);

// Every touch is read as a row of `touches`, and the caches then pass those of pairs on.
void write_events(World *world, Writer *writer) PER_DIMENSION(write_events);
cn_status read_events(World *world, Reader *records) PER_DIMENSION(read_events);

// Touches too, but for those that pairs hold.
bool compare_events(const Comparison *comparison) PER_DIMENSION(compare_events);
