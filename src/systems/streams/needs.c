// Tells the game which sections a stream needs, and holds up a step until it has them.
#include "base/sort.h"
#include "systems/streams/reach.h"
#include "world/bodies/body.h"
#include "world/saves/difference.h"

// Of the bodies that lack a section, the one of least key.
typedef struct Lack {
    const World *world;
    const StreamDef *def;
    Block whole; // The last that was found to lack nothing. Neighbours often reach no further.
    uint32_t body;
    int32_t index[DIMENSION];
} Lack;

static cn_status find_lack(void *context, const Reach *reach) {
    Lack *lack = context;
    const World *world = lack->world;
    if (reach->body == NONE || (lack->body != NONE && body_key(world, lack->body) < body_key(world, reach->body)))
        return CN_OK;
    Block block = block_around(lack->def, reach->centre, reach->distance);
    if (block_covers(&lack->whole, &block))
        return CN_OK;
    int32_t index[DIMENSION];
    memcpy(index, block.low, sizeof index);
    while (section_body(world, lack->def, index) != NONE) {
        if (!block_advance(&block, index)) {
            lack->whole = block;
            return CN_OK;
        }
    }
    lack->body = reach->body;
    memcpy(lack->index, index, sizeof index);
    return CN_OK;
}

cn_status streams_vet(const Muster *muster) {
    World *world = muster->world;
    float seconds = muster->step->seconds;
    for (const uint32_t *stream = muster->objects; stream < muster->objects + muster->count; ++stream) {
        Lack lack = {world, object_def(world, *stream), NO_BLOCK, NONE, {0}};
        // A shorter step asks for just what the game has been told is missing.
        float step_time = stream_step_time(world, lack.def);
        bool is_foreseen = seconds <= step_time;
        TRY(survey_reaches(&(Survey){world, *stream, float_max(seconds, step_time), is_foreseen, find_lack, &lack}));
        if (lack.body == NONE)
            continue;
        char body[64], owner[64];
        describe_object("body", name_at(world, body_read(world, lack.body)->name), body_key(world, lack.body), body,
                        sizeof body);
        describe_object("stream", lack.def->name, lack.def->key, owner, sizeof owner);
        return FAIL(&world->error, CN_NOT_RESIDENT, "", "%s could reach section %s of %s, which is not resident%s",
                    body, index_text(lack.index).text, owner,
                    is_foreseen ? "" : "; the step is longer than its step_time");
    }
    return CN_OK;
}

// Sections in the stream's scratch. The first `sorted_count` are in order and distinct.
typedef struct Listing {
    World *world;
    const StreamDef *def;
    cn_sections which;
    uint32_t count, sorted_count;
    Block last; // That was added.
} Listing;

static bool lists_missing(const Listing *listing) {
    return listing->which == CN_MISSING_SECTIONS || listing->which == CN_BLOCKING_SECTIONS;
}

static cn_status refuse_excess(const Listing *listing, double count) {
    cn_error *error = &listing->world->error;
    if (listing->which == CN_NEARBY_SECTIONS)
        return count <= MOST_SECTIONS ? CN_OK
                                      : FAIL(error, CN_CAPACITY_EXCEEDED, "keep_distance",
                                             "takes in more than %d sections", MOST_SECTIONS);
    if (listing->which == CN_RESIDENT_SECTIONS || count <= listing->def->max_sections)
        return CN_OK;
    return FAIL(error, CN_CAPACITY_EXCEEDED, "max_sections", "is %u, and more are needed", listing->def->max_sections);
}

static cn_status settle(Listing *listing) {
    Section *sections = stream_scratch(listing->world)->data;
    uint32_t kept = 0;
    if (listing->count > 0)
        sort_items(sections, sections + listing->count, listing->count, sizeof *sections, index_before);
    for (uint32_t i = 0; i < listing->count; ++i)
        if (kept == 0 || index_before(&sections[kept - 1], &sections[i]))
            sections[kept++] = sections[i];
    listing->count = listing->sorted_count = kept;
    return refuse_excess(listing, kept);
}

// Most bodies share their sections with others, so the list is settled whenever it has doubled.
static cn_status add(Listing *listing, const Section *section) {
    enum { LEAST_RUN = 32 };
    World *world = listing->world;
    if (!buffer_grow(&world->memory, stream_scratch(world), 2 * ((size_t)listing->count + 1), sizeof *section))
        return FAIL_MEMORY(&world->error);
    Section *sections = stream_scratch(world)->data;
    uint32_t place = index_search(sections, listing->sorted_count, sizeof *sections, section->index);
    if (place < listing->sorted_count && !index_before(section, &sections[place]))
        return CN_OK;
    sections[listing->count++] = *section;
    return listing->count > 2 * listing->sorted_count + LEAST_RUN ? settle(listing) : CN_OK;
}

static cn_status add_reached(void *context, const Reach *reach) {
    Listing *listing = context;
    const StreamDef *def = listing->def;
    if (listing->which == CN_BLOCKING_SECTIONS && reach->body == NONE)
        return CN_OK;
    Block block = block_around(def, reach->centre,
                               reach->distance + (listing->which == CN_NEARBY_SECTIONS ? def->keep_distance : 0));
    if (block_covers(&listing->last, &block))
        return CN_OK;
    listing->last = block;
    TRY(refuse_excess(listing, block_size(&block)));
    Section section = {0};
    memcpy(section.index, block.low, sizeof section.index);
    do {
        if (!lists_missing(listing) || section_body(listing->world, def, section.index) == NONE)
            TRY(add(listing, &section));
    } while (block_advance(&block, section.index));
    return CN_OK;
}

static cn_status list_sections(Listing *listing, uint32_t stream) {
    World *world = listing->world;
    if (listing->which != CN_RESIDENT_SECTIONS)
        TRY(survey_reaches(&(Survey){world, stream, stream_step_time(world, listing->def), lists_missing(listing),
                                     add_reached, listing}));
    TRY(settle(listing));
    for (uint32_t row = lists_missing(listing) ? NONE : object_read(world, stream)->first_item; row != NONE;
         row = item_head(world, stream, row)->next) {
        const Section *item = item_read(world, stream, row);
        if (section_body(world, listing->def, item->index) == NONE)
            continue;
        if (listing->which == CN_RESIDENT_SECTIONS) {
            TRY(add(listing, item));
            continue;
        }
        Section *sections = stream_scratch(world)->data;
        uint32_t place = index_search(sections, listing->count, sizeof *sections, item->index);
        if (place < listing->count && !index_before(item, &sections[place]))
            sections[place] = *item;
    }
    return settle(listing);
}

cn_status CN(stream_get_sections_sized)(World *world, CN(stream_id) id, cn_sections which, CN(section_state) * sections,
                                        uint32_t capacity, uint32_t *count, size_t size) {
    ENTER(world);
    REQUIRE(world, count);
    if (capacity > 0)
        REQUIRE(world, sections);
    uint32_t stream;
    TRY(object_resolve(world, &stream_kind, "id", id.value, &stream));
    if ((uint32_t)which > CN_BLOCKING_SECTIONS)
        return REFUSE(world, CN_INVALID_ARGUMENT, "which", "is not one of its named values");
    Listing listing = {world, object_def(world, stream), which, 0, 0, NO_BLOCK};
    TRY(list_sections(&listing, stream));
    for (uint32_t i = 0; i < uint_min(listing.count, capacity); ++i) {
        const Section *section = (const Section *)stream_scratch(world)->data + i;
        uint32_t body = section_body(world, listing.def, section->index);
        CN(section_state)
        state = {.corner = section_corner(listing.def, section->index),
                 .body = body == NONE ? (BodyId){0} : body_id(world, body),
                 .revision = section->revision};
        memcpy(state.index, section->index, sizeof state.index);
        copy_sized((char *)sections + i * size, size, &state, sizeof state);
    }
    *count = listing.count;
    return CN_OK;
}
