// Saves, deltas and recordings as blocks of bytes, and ways to alter them.
#pragma once

#include "base/container.h"
#include "support/worlds.h"

typedef CN(save_def) SaveDef;
typedef CN(replay) Replay;

// From malloc, and exactly as long as it says, so that a sanitizer sees any read past the end.
typedef struct Bytes {
    uint8_t *data;
    size_t size;
} Bytes;

Bytes copy_bytes(const void *data, size_t size);

Bytes save_with(World *world, const SaveDef *def);
static inline Bytes save_of(World *world) { return save_with(world, NULL); }
Bytes recording_of(World *world);
Bytes delta_between(Bytes base, Bytes save);
cn_status apply_delta(Bytes base, Bytes delta, Bytes *save, cn_error *error);

static inline cn_status load(World *world, Bytes save) { return CN(world_load)(world, save.data, save.size, NULL, 0); }
World *world_from(Bytes save);
cn_replay_info replay_info_of(const Replay *replay);

static inline bool same_bytes(Bytes a, Bytes b) { return a.size == b.size && memcmp(a.data, b.data, a.size) == 0; }
bool saves_as(World *world, Bytes save);

// Fails with the first difference unless the two have one deep digest.
#define assert_same_state(first, second) check_same_state(first, second, __FILE__, __LINE__)
void check_same_state(World *first, World *second, const char *file, int line);

// Fails unless a loaded copy keeps up with the world for that many steps. It destroys the world.
void check_continues(World *world, uint32_t steps);

// Fails unless comparing the two names that object and field. It then makes the second equal to the first.
void check_difference(World *world, World *altered, const char *object, const char *field);

// Fails unless loading the file is refused for that cause, and leaves the world alone. It frees the file.
void check_bad_file(World *world, Bytes file, const char *cause);

// Where the numbers of a heading are.
enum { VERSION_AT = 8, REVISION_AT = 16, FILE_SIZE_AT = 20 };

// Puts right the size and checksum of a file, and of any saves within it.
void reseal(Bytes file);

// The content of the nth record with this tag, counting from zero. Its data is NULL if there is none.
Bytes find_record(Bytes file, RecordTag tag, uint32_t nth);

// A sealed copy of the file with other content in a record that find_record gave.
Bytes replace_record(Bytes file, Bytes record, Bytes content);

// A bit for each kind of edit in a recording, and the name of an edit that has no bit, or NULL.
uint64_t edits_in(Bytes recording);
const char *edit_missing_from(uint64_t edits);
