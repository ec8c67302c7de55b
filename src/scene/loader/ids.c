// Reads the ids of bodies and joints, and references to them.
#include "base/hash.h"
#include "scene/loader/loader.h"
#include "scene/suggest.h"

cn_status read_id(const Loader *loader, Place *place, const Value *object, const Roster *roster, const char *noun) {
    const Source *source = loader->source;
    TRY(expect_type(source, place, object, VALUE_OBJECT));
    if (value_member(object, "name"))
        return REFUSE(source, AT_KEY(place, "name"), "is an unknown key; did you mean \"id\"?");
    if (!value_member(object, "id"))
        return CN_OK;
    const char *id = "";
    TRY(read_member_as(source, place, object, "id", &body_fields.fields[BODY_NAME], &id));
    if (!id[0])
        return REFUSE(source, AT_KEY(place, "id"), "is empty; leave it out for a %s without one", noun);
    if (names_find(&roster->ids, id) != NONE)
        return REFUSE(source, AT_KEY(place, "id"), "is \"%.80s\", as an earlier %s's is; ids must be unique", id, noun);
    place->label = id;
    return CN_OK;
}

// A key that follows from the id makes the order of a file irrelevant. Automatic keys have the top bit set.
cn_status claim_id(Loader *loader, Roster *roster, const char *id, uint64_t *key) {
    if (*key == CN_AUTOMATIC_KEY)
        *key = hash_finish(hash_text(0, id)) >> 1;
    return roster_add_id(loader->memory, roster, id, *key) ? CN_OK : REFUSE_MEMORY(loader->source);
}

cn_status read_reference(const Loader *loader, const Place *place, const Value *value, const Names *names,
                         const char *what, uint32_t *index) {
    TRY(expect_type(loader->source, place, value, VALUE_TEXT));
    *index = names_find(names, value_text(value));
    if (*index != NONE)
        return CN_OK;
    cn_status status = REFUSE(loader->source, place, "is \"%.80s\", which is not %s", value_text(value), what);
    Nearest nearest = {.word = value_text(value)};
    for (uint32_t i = 0; i < names->count; ++i)
        nearest_offer(&nearest, names_get(names, i));
    suggest_nearest(loader->source, &nearest);
    return status;
}
