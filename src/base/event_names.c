// The names that files and reports give to events.
#include "base/event_names.h"

#include "cairn/common.h"

const char *const event_type_names[] = {"contact_begin", "contact_stay", "contact_end", "sensor_begin", "sensor_stay",
                                        "sensor_end",    "sleep",        "wake",        "fracture",     NULL};
const char *const response_names[] = {"responds", "rule", "one_way", "sensor", NULL};

const char *cn_event_name(cn_event_type type) {
    return (size_t)type < COUNT_OF(event_type_names) ? event_type_names[type] : NULL;
}
const char *cn_response_name(cn_response response) {
    return (size_t)response < COUNT_OF(response_names) ? response_names[response] : NULL;
}
