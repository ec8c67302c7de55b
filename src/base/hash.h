// A 64-bit hash fed one value at a time, so that padding and byte order never reach it.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ (hash >> 29);
}

// Spreads every bit over the whole word, as a hash needs before it is summed or masked. The constants are SplitMix64's
// (Steele, Lea and Flood).
static inline uint64_t hash_finish(uint64_t hash) {
    hash = (hash ^ (hash >> 30)) * 0xbf58476d1ce4e5b9u;
    hash = (hash ^ (hash >> 27)) * 0x94d049bb133111ebu;
    return hash ^ (hash >> 31);
}

// The two zeros are one value, here and in hash_doubles.
static inline uint64_t hash_floats(uint64_t hash, const void *floats, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + i * sizeof bits, sizeof bits);
        hash = hash_word(hash, bits << 1 ? bits : 0);
    }
    return hash;
}

static inline uint64_t hash_doubles(uint64_t hash, const void *doubles, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        uint64_t bits;
        memcpy(&bits, (const char *)doubles + i * sizeof bits, sizeof bits);
        hash = hash_word(hash, bits << 1 ? bits : 0);
    }
    return hash;
}

// NULL hashes as "".
static inline uint64_t hash_text(uint64_t hash, const char *text) {
    for (; text && *text; ++text)
        hash = hash_word(hash, (uint8_t)*text);
    return hash_word(hash, 0x100);
}
