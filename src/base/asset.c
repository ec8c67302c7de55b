// Reference counting for assets.
#include "base/asset.h"

#include <string.h>

Asset *asset_create(const Memory *memory, size_t size) {
    Memory own = {.allocator = memory->allocator};
    Asset *asset = memory_allocate(&own, size);
    if (!asset)
        return NULL;
    memset(asset, 0, size);
    atomic_init(&asset->references, 1);
    asset->size = size;
    asset->allocator = own.allocator;
    return asset;
}

void asset_retain(const Asset *asset) {
    atomic_fetch_add_explicit(&((Asset *)asset)->references, 1, memory_order_relaxed);
}

void asset_release(const Asset *asset) {
    Asset *own = (Asset *)asset;
    if (atomic_fetch_sub_explicit(&own->references, 1, memory_order_acq_rel) != 1)
        return;
    if (own->dispose)
        own->dispose(own);
    own->allocator.release(own->allocator.context, own, own->size);
}
