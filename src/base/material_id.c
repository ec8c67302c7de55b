// The id that stands for a material's name.
#include "base/hash.h"
#include "cairn/common.h"

// It has 53 bits, as other ids have, and the highest is set so that it is never zero.
cn_material_id cn_material_named(const char *name) {
    if (!name || !*name)
        return (cn_material_id){0};
    return (cn_material_id){hash_finish(hash_text(hash_text(0, "material"), name)) >> 12 | (uint64_t)1 << 52};
}
