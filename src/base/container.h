// What every file has: a heading, a run of records and a checksum. docs/file-formats.md describes it.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "cairn/files.h"

#define FORMAT_VERSION 1

enum { HEADING_BYTES = 44, CHECKSUM_BYTES = 8 };

// The tags of records. None is ever reused.
typedef enum RecordTag {
    RECORD_ATTACHMENT = 1,
    RECORD_GEOMETRY = 2,
    RECORD_WORLD = 3,
    RECORD_BODY = 4,
    RECORD_MOTION = 5,
    RECORD_COLLIDER = 6,
    RECORD_FREE_BODIES = 7,
    RECORD_FREE_COLLIDERS = 8,
    RECORD_JOINT = 9,
    RECORD_JOINT_PROGRESS = 10,
    RECORD_FREE_JOINTS = 11,
    RECORD_JOINT_BREAK = 12,
    RECORD_MATERIAL = 13,
    RECORD_RULE = 14,
    RECORD_TOUCH = 15,
    RECORD_EVENT = 16,
    RECORD_WAITING_EVENT = 17,
    RECORD_BLOW = 18,
    RECORD_ARTICULATION = 19,
    RECORD_OBJECT = 20,
    RECORD_FREE_OBJECTS = 21,
    RECORD_COMMAND = 22,

    RECORD_BASE = 32,
    RECORD_COPY = 33,
    RECORD_LITERAL = 34,

    RECORD_SAVE = 48,
    RECORD_CALL = 49,
    RECORD_DIGEST = 50,
    RECORD_COORDINATES = 51,
    RECORD_GRID_EDIT = 55,
    RECORD_LISTED_COLLIDER = 56,

    // The solver's caches come last, and only the simulation revision that wrote them reads them.
    FIRST_CACHE_RECORD = 64,
    RECORD_BODY_CACHE = 64,
    RECORD_COLLIDER_CACHE = 65,
    RECORD_PAIR = 66,
    RECORD_JOINT_CACHE = 67,
    RECORD_DERIVED = 68, // Of a cooked file's geometry.
} RecordTag;

// The first returns what the second needs. The version and the attachment in `info` are not used.
size_t container_begin(Writer *writer, const cn_file_info *info) INTERNAL(container_begin);
void container_end(Writer *writer, size_t start) INTERNAL(container_end);

// Checks a file's heading and checksum, and that it is of this kind and dimension; zero stands for either dimension.
cn_status container_open(const void *bytes, size_t size, cn_file_kind kind, uint32_t dimension, cn_file_info *info,
                         Reader *records, cn_error *error) INTERNAL(container_open);

uint64_t checksum(const uint8_t *bytes, size_t size) INTERNAL(checksum);

// The rule for callers' buffers that cairn/files.h states. `fill` says whether to write.
cn_status offer_bytes(size_t needed, const void *buffer, size_t capacity, size_t *size, bool *fill, cn_error *error)
    INTERNAL(offer_bytes);
cn_status hand_over(const Writer *writer, void *buffer, size_t capacity, size_t *size, cn_error *error)
    INTERNAL(hand_over);

// For a file whose checksum is right and whose content is not.
#define FAIL_MALFORMED(error, what) FAIL(error, CN_BAD_FILE, "", "the file is malformed: %s", what)
