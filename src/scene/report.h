// Writes a scene's errors: the file, the place in it and the cause.
#pragma once

#include "base/error.h"
#include "cairn/scene_file.h"

// The last step of a path into a scene. Places live on the stack, and cost nothing until an error spells one out.
typedef struct Place {
    const struct Place *parent; // NULL at the top of the file.
    const char *key;            // NULL for an item of a list.
    uint32_t index;
    const char *label; // The id or the name of what is there, or NULL.
} Place;

#define AT_KEY(owner, name) (&(Place){.parent = (owner), .key = (name)})
#define AT_INDEX(owner, number) (&(Place){.parent = (owner), .index = (number)})

// A file that is being read, and where its errors go.
typedef struct Source {
    const char *path;
    cn_scene_error *error;       // May be NULL.
    const struct Source *parent; // The file that names this one, if any,
    const Place *named_at;       // and where.
} Source;

// The message is "path: place text". `place` may be NULL.
void report(const Source *source, cn_status status, const Place *place, const char *format, ...) INTERNAL(report)
    PRINTF_LIKE(4, 5);

// return REFUSE(source, place, "is %g; must be positive", number);
#define REFUSE(source, ...) (report(source, CN_INVALID_ARGUMENT, __VA_ARGS__), CN_INVALID_ARGUMENT)
#define REFUSE_MEMORY(source) (report(source, CN_OUT_OF_MEMORY, NULL, "out of memory"), CN_OUT_OF_MEMORY)

// Reports the engine's error about the thing at `place`, whose field continues the path.
void report_engine_error(const Source *source, const Place *place, const cn_error *cause) INTERNAL(report_engine_error);

// Yields an engine call's status, and reports `cause` if that is a failure.
static inline cn_status relay(const Source *source, const Place *place, cn_status status, const cn_error *cause) {
    if (status != CN_OK)
        report_engine_error(source, place, cause);
    return status;
}

// Adds to the last report.
void report_more(const Source *source, const char *format, ...) INTERNAL(report_more) PRINTF_LIKE(2, 3);
