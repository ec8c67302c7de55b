// Keeps the nearest hits in the caller's array, in an order that follows from keys alone.
#include "world/queries/inquiry.h"

static uint64_t collider_key(const World *world, ColliderId id) {
    return collider_read(world, id_index(id.value))->settings.key;
}

bool hit_is_before(const World *world, const Hit *a, const Hit *b) {
    if (a->distance != b->distance)
        return a->distance < b->distance;
    if (a->body.value != b->body.value)
        return body_key(world, id_index(a->body.value)) < body_key(world, id_index(b->body.value));
    if (a->collider.value != b->collider.value)
        return collider_key(world, a->collider) < collider_key(world, b->collider);
    if (a->part != b->part)
        return a->part < b->part;
    if (a->own_collider.value != b->own_collider.value)
        return collider_key(world, a->own_collider) < collider_key(world, b->own_collider);
    return a->own_part < b->own_part;
}

// Hits are copied as bytes, so that equal ones are equal in their padding too.
static void put_hit(Hit *place, const Hit *hit) { memcpy(place, hit, sizeof *hit); }

// Puts a hit in place of the top of a heap.
static void replace_farthest(const World *world, Hit *heap, uint32_t count, const Hit *hit) {
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && hit_is_before(world, &heap[child], &heap[child + 1]);
        if (!hit_is_before(world, hit, &heap[child]))
            break;
        put_hit(&heap[place], &heap[child]);
    }
    put_hit(&heap[place], hit);
}

void hits_offer(Inquiry *inquiry, const Hit *hit) {
    Hit *heap = inquiry->hits;
    uint32_t place = inquiry->count;
    if (place < inquiry->capacity) {
        for (; place > 0 && hit_is_before(inquiry->world, &heap[(place - 1) / 2], hit); place = (place - 1) / 2)
            put_hit(&heap[place], &heap[(place - 1) / 2]);
        put_hit(&heap[place], hit);
    } else if (inquiry->capacity > 0 && hit_is_before(inquiry->world, hit, heap)) {
        replace_farthest(inquiry->world, heap, inquiry->capacity, hit);
    }
    if (inquiry->find == CN_FIND_CLOSEST) {
        inquiry->count = 1;
        inquiry->limit = hit->distance;
    } else {
        inquiry->count += inquiry->count < UINT32_MAX;
    }
}

void hits_sort(Inquiry *inquiry) {
    for (uint32_t count = uint_min(inquiry->count, inquiry->capacity); count > 1; --count) {
        Hit last;
        put_hit(&last, &inquiry->hits[count - 1]);
        put_hit(&inquiry->hits[count - 1], inquiry->hits);
        replace_farthest(inquiry->world, inquiry->hits, count - 1, &last);
    }
}
