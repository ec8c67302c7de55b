// 3D groups: a static body's colliders, replaced a set at a time.
#ifndef CAIRN_3D_GROUP_H
#define CAIRN_3D_GROUP_H

#include "../streams.h"
#include "collider.h"

/// Makes these the colliders of one group of a static body, all or none, at a cost that follows the group's size. The
/// group is any number up to CN_LAST_GROUP.
///
/// Each definition's `key` is its piece's number, up to CN_LAST_PIECE; an automatic one is its place in the list. A
/// piece that the group already has keeps its id, and is changed as by cn3_collider_set(): if it is the same, not at
/// all. Those that are not listed are removed.
CN_API cn_status cn3_group_set(cn3_world *world, cn3_body_id body, uint64_t group, const cn3_collider_def *colliders,
                               uint32_t collider_count, cn_wake wake);

/// The same with no colliders.
CN_API cn_status cn3_group_remove(cn3_world *world, cn3_body_id body, uint64_t group, cn_wake wake);

/// Copies up to `capacity` of a group's colliders in key order, and sets `count` to the number that it has.
CN_API cn_status cn3_group_get_colliders(const cn3_world *world, cn3_body_id body, uint64_t group, cn3_collider_id *ids,
                                         uint32_t capacity, uint32_t *count);

#endif
