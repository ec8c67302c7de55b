// Collects events, and prints them with the scene's ids for their bodies.
#include "run/events.h"

#include "number.h"
#include "words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_parties(const void *first, const void *second) {
    uint64_t a = ((const Party *)first)->key, b = ((const Party *)second)->key;
    return (a > b) - (a < b);
}

static const Party *find_party(const Events *events, uint64_t key) {
    return bsearch(&(Party){.key = key}, events->parties, events->party_count, sizeof(Party), compare_parties);
}

// Learns of the bodies that have been spawned since the last time.
static bool meet_bodies(Events *events, const CN(scene) * scene) {
    for (uint32_t place = 0; place < events->place_count; ++place) {
        CN(body_id) id;
        CN(body_def) body;
        if (events->is_known[place] || CN(scene_get_body)(scene, place, &id) != CN_OK ||
            CN(body_get)(CN(scene_world)(scene), id, &body) != CN_OK)
            continue;
        Party party = {body.key, place, body.name[0] ? strdup(body.name) : NULL};
        if (body.name[0] && !party.id)
            return false;
        events->parties[events->party_count++] = party;
        events->is_known[place] = true;
    }
    qsort(events->parties, events->party_count, sizeof(Party), compare_parties);
    return true;
}

// One that the scene does not list, such as a stream's section or a fragment, goes by its name if it has one.
static bool meet_stranger(Events *events, const CN(world) * world, uint64_t key) {
    CN(body_id) id;
    CN(body_def) body;
    if (find_party(events, key) || CN(body_find)(world, key, &id) != CN_OK || CN(body_get)(world, id, &body) != CN_OK ||
        !body.name[0])
        return true;
    Party *grown = realloc(events->parties, ((size_t)events->party_count + events->place_count + 1) * sizeof(Party));
    if (!grown)
        return false;
    events->parties = grown;
    char *name = strdup(body.name);
    grown[events->party_count++] = (Party){key, 0, name};
    qsort(grown, events->party_count, sizeof(Party), compare_parties);
    return name != NULL;
}

bool events_begin(Events *events, const CN(scene) * scene) {
    cn_scene_info info = {0};
    (void)CN(scene_get_info)(scene, &info);
    events->place_count = info.body_count;
    events->parties = calloc((size_t)info.body_count + 1, sizeof(Party));
    events->is_known = calloc((size_t)info.body_count + 1, sizeof(bool));
    return events->parties && events->is_known && meet_bodies(events, scene);
}

void events_release(Events *events) {
    for (uint32_t i = 0; i < events->party_count; ++i)
        free(events->parties[i].id);
    free(events->parties);
    free(events->is_known);
    free(events->kept);
}

static bool has_two_sides(const CN(event) * event) { return event->type < CN_BODY_SLEEP || event->type == CN_FRACTURE; }

static bool has_point(const CN(event) * event) {
    return event->type < CN_BODY_SLEEP && event->type != CN_CONTACT_END && event->type != CN_SENSOR_END;
}

static bool keep(Events *events, const CN(event) * event, uint64_t tick) {
    if (events->kept_count == events->kept_capacity) {
        size_t capacity = 2 * events->kept_capacity + LISTED_EVENTS;
        TimedEvent *grown = realloc(events->kept, capacity * sizeof *grown);
        if (!grown)
            return false;
        events->kept = grown;
        events->kept_capacity = capacity;
    }
    events->kept[events->kept_count++] = (TimedEvent){tick, *event};
    return true;
}

bool note_events(Events *events, const CN(scene) * scene, uint64_t tick, bool keeps_all) {
    uint32_t count = 0;
    (void)CN(world_get_events)(CN(scene_world)(scene), NULL, 0, &count);
    CN(event) *news = calloc((size_t)count + 1, sizeof *news);
    bool is_done = news && CN(world_get_events)(CN(scene_world)(scene), news, count, &count) == CN_OK;
    bool has_stranger = false;
    for (uint32_t i = 0; is_done && i < count; ++i) {
        const CN(event) *event = &news[i];
        ++events->counts[event->type];
        if (!keeps_all && events->kept_count == LISTED_EVENTS)
            continue;
        has_stranger |=
            !find_party(events, event->a.body_key) || (has_two_sides(event) && !find_party(events, event->b.body_key));
        is_done = keep(events, event, tick);
    }
    is_done = is_done && (!has_stranger || meet_bodies(events, scene));
    for (uint32_t i = 0; is_done && has_stranger && i < count; ++i)
        is_done = meet_stranger(events, CN(scene_world)(scene), news[i].a.body_key) &&
                  (!has_two_sides(&news[i]) || meet_stranger(events, CN(scene_world)(scene), news[i].b.body_key));
    free(news);
    return is_done;
}

// One that is not known broke off a nameless body, or had been removed before a game's save was made.
static void print_party(const Events *events, const char *before, uint64_t key, bool is_json) {
    const Party *party = find_party(events, key);
    if (party && party->id)
        print_json_text(before, party->id);
    else if (party)
        printf(is_json ? "%s%u" : "%sbodies[%u]", before, party->place);
    else
        printf("%s%s", before, is_json ? "null" : "a body without an id");
}

static void print_json_event(const Events *events, const TimedEvent *timed) {
    const CN(event) *event = &timed->event;
    printf("{\"tick\":%" PRIu64 ",\"type\":\"%s\"", timed->tick, cn_event_name(event->type));
    print_party(events, has_two_sides(event) ? ",\"a\":" : ",\"body\":", event->a.body_key, true);
    if (has_two_sides(event))
        print_party(events, ",\"b\":", event->b.body_key, true);
    if (has_point(event)) {
        print_numbers(",\"point\":", &event->point, sizeof(Pos), sizeof(double));
        print_numbers(",\"normal\":", &event->normal, sizeof(Vec), sizeof(float));
        print_numbers(",\"closing_speed\":", &event->closing_speed, sizeof(float), sizeof(float));
    }
    if (event->type <= CN_CONTACT_STAY) {
        print_numbers(",\"impulse\":", &event->impulse, sizeof(float), sizeof(float));
        print_numbers(",\"friction_impulse\":", &event->friction_impulse, sizeof(Vec), sizeof(float));
    }
    if (event->type <= CN_CONTACT_END)
        print_json_text(",\"response\":", cn_response_name(event->response));
    putchar('}');
}

void print_json_events(Events *events) {
    (void)fputs(",\"events\":[", stdout);
    for (size_t i = 0; i < events->kept_count; ++i) {
        if (i > 0)
            putchar(',');
        print_json_event(events, &events->kept[i]);
    }
    putchar(']');
    events->kept_count = 0;
}

void print_events(const Events *events) {
    uint64_t total = 0;
    (void)fputs("  events     ", stdout);
    for (uint32_t type = 0; type < EVENT_TYPE_COUNT; ++type) {
        if (events->counts[type])
            printf("%s%" PRIu64 " %s", total ? ", " : "", events->counts[type], cn_event_name(type));
        total += events->counts[type];
    }
    (void)puts(total ? "" : "none");
    for (const TimedEvent *timed = events->kept; timed && timed < events->kept + events->kept_count; ++timed) {
        const CN(event) *event = &timed->event;
        printf("  event      %s", cn_event_name(event->type));
        print_party(events, " of ", event->a.body_key, false);
        if (has_two_sides(event))
            print_party(events, " and ", event->b.body_key, false);
        printf(" at tick %" PRIu64, timed->tick);
        if (event->type == CN_CONTACT_BEGIN)
            printf(", closing at %.3g m/s", event->closing_speed);
        putchar('\n');
    }
    if (total > events->kept_count)
        printf("  event      %" PRIu64 " more\n", total - events->kept_count);
}
