// 3D destructibles: bodies whose colliders are pieces, held together by bonds that a blow can break.
#ifndef CAIRN_3D_DESTRUCTIBLE_H
#define CAIRN_3D_DESTRUCTIBLE_H

#include "collider.h"
#include "fracture.h"

typedef struct cn3_destructible_id {
    uint64_t value;
} cn3_destructible_id;

/// A box in the body's frame. It may be flat, or a point.
typedef struct cn3_anchor {
    cn3_vec low, high;
} cn3_anchor;

/// Start from cn3_destructible_defaults(), or from cn3_destructible_get() to change a live destructible.
typedef struct cn3_destructible_def {
    uint32_t size;
    uint64_t key;        ///< Unique among destructibles, and fixed at creation.
    uint64_t user_value; ///< The game's own; not digested.
    const char *name;    ///< Copied.
    cn3_body_id body;    ///< Of any kind. Fixed at creation.

    float strength;    ///< 1000 N s, for each square metre of a bond or in two dimensions each metre. May be infinite.
    float least_speed; ///< 3 m/s. What meets it more slowly breaks nothing, however heavy.

    uint32_t cell_count; ///< Creation splits the body into this many Voronoi cells, if over one. It reads back as 0.
    uint32_t seed;
    float least_size; ///< 0.05 m. No split makes a shorter piece.

    uint32_t shard_count; ///< A piece that is struck hard enough splits into this many round the point, if over one.
    uint32_t max_depth;   ///< 1. What breaks off has one less, and at zero a blow splits nothing.
    uint32_t max_pieces;  ///< 512. Nor does one that would take the body beyond this many.

    /// The pieces that touch one of these stay on the body. Copied. A body that is not dynamic, and is created with
    /// none, gets one along its underside.
    const cn3_anchor *anchors;
    uint32_t anchor_count;

    /// Those that are unbroken. Copied. If it is created with none, the pieces that touch are bonded.
    const cn3_bond *bonds;
    uint32_t bond_count;
} cn3_destructible_def;

CN_API void cn3_destructible_defaults_sized(cn3_destructible_def *def, size_t size);
static inline cn3_destructible_def cn3_destructible_defaults(void) {
    cn3_destructible_def def;
    cn3_destructible_defaults_sized(&def, sizeof def);
    return def;
}

/// The pieces are the body's convex colliders, sensors aside. A compound of convex shapes is first replaced by a
/// collider for each. A body can have one destructible. `id` may be NULL.
CN_API cn_status cn3_destructible_create(cn3_world *world, const cn3_destructible_def *def, cn3_destructible_id *id);

/// The body stays as it is, and breaks no more. Removing the body removes the destructible.
CN_API cn_status cn3_destructible_remove(cn3_world *world, cn3_destructible_id id);
CN_API bool cn3_destructible_exists(const cn3_world *world, cn3_destructible_id id);

/// Each gives CN_STALE_ID when there is none.
CN_API cn_status cn3_destructible_find(const cn3_world *world, uint64_t key, cn3_destructible_id *id);
CN_API cn_status cn3_body_get_destructible(const cn3_world *world, cn3_body_id body, cn3_destructible_id *id);

/// Copies up to `capacity` ids in key order, and sets `count` to the number that there are.
CN_API cn_status cn3_world_get_destructibles(cn3_world *world, cn3_destructible_id *ids, uint32_t capacity,
                                             uint32_t *count);

/// The name and the lists are borrowed until the next change to the world.
CN_API cn_status cn3_destructible_get_sized(const cn3_world *world, cn3_destructible_id id, cn3_destructible_def *def,
                                            size_t size);
static inline cn_status cn3_destructible_get(const cn3_world *world, cn3_destructible_id id,
                                             cn3_destructible_def *def) {
    return cn3_destructible_get_sized(world, id, def, sizeof *def);
}

/// What new bonds or anchors leave loose comes off at once.
CN_API cn_status cn3_destructible_set(cn3_world *world, cn3_destructible_id id, const cn3_destructible_def *def);

/// A shot or a blast. Start from cn3_damage_defaults().
typedef struct cn3_damage {
    uint32_t size;
    cn3_pos point;
    cn3_vec impulse; ///< A blow on the nearest piece. What the bonds do not carry throws the pieces that it frees.
    float radius;    ///< Pieces whose centres are within this come loose, however strong, and so does one at the point.
    float speed;     ///< At which those then leave the point.
} cn3_damage;

CN_API void cn3_damage_defaults_sized(cn3_damage *damage, size_t size);
static inline cn3_damage cn3_damage_defaults(void) {
    cn3_damage damage;
    cn3_damage_defaults_sized(&damage, sizeof damage);
    return damage;
}

/// A slice along a plane. Start from cn3_cut_defaults().
typedef struct cn3_cut {
    uint32_t size;
    cn3_pos point;
    cn3_vec normal; ///< +Y. In world axes, and of any length but zero.
    float radius;   ///< Infinite by default. Only pieces that come within this of the point are cut.
} cn3_cut;

CN_API void cn3_cut_defaults_sized(cn3_cut *cut, size_t size);
static inline cn3_cut cn3_cut_defaults(void) {
    cn3_cut cut;
    cn3_cut_defaults_sized(&cut, sizeof cut);
    return cut;
}

/// Both act at once. Their CN_FRACTURE events are among the next step's.
CN_API cn_status cn3_destructible_damage(cn3_world *world, cn3_destructible_id id, const cn3_damage *damage);
CN_API cn_status cn3_destructible_cut(cn3_world *world, cn3_destructible_id id, const cn3_cut *cut);

#endif
