// What must hold of any bytes at all that are given to the loader. The fuzzer and the everyday tests share it.
#pragma once

#include "support/files.h"

// Opening a file takes at most this much memory for each of its bytes, beyond a fixed amount and a copy of the world.
enum { MEMORY_PER_FILE_BYTE = 512, FIXED_MEMORY = 256 << 10 };

enum { SEED_FILES = 16 };

// The save of the live world that files are loaded over. It is also the base of deltas.
Bytes make_trial_base(void);

// A valid save, delta, recording or cooked file for mutation to start from.
Bytes make_seed_file(Bytes base, uint32_t index);

// A copy with one record altered, most often to hold an extreme number.
Bytes mutate_file(Bytes file, Random *random);

// Seals a copy of the bytes and opens it over a live world. Returns whether it was accepted, and fails if a refusal
// changed the world, or if what was accepted cannot be stepped, saved and loaded.
bool try_file(Bytes base, const uint8_t *data, size_t size);
