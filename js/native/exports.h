// What the functions that a module exports have in common. js/tools/exports.ts writes most of them.
#pragma once

#include "cairn/cook.h"
#include "cairn/scene.h"

#define IMPORT(name) __attribute__((import_module("cairn"), import_name(#name)))

#define EXPORT(name, result, ...)                                          \
    __attribute__((export_name(#name))) result export_##name(__VA_ARGS__); \
    result export_##name(__VA_ARGS__)

// Ids cross as doubles, since a 64-bit integer would be a BigInt, which is garbage. What is no id becomes a stale one.
static inline uint64_t id_from(double number) {
    return number >= 0 && number < 0x1p53 && (double)(uint64_t)number == number ? (uint64_t)number : UINT64_MAX;
}
