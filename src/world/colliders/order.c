// The tree is a treap (Seidel and Aragon): a salted hash of each key ranks it, and none outranks the one above it.
#include "world/colliders/order.h"

// One of a collider's two branches, or for NONE the body's root.
typedef struct Branch {
    uint32_t collider;
    bool is_greater;
} Branch;

static uint64_t key_of(const World *world, uint32_t id) { return collider_read(world, id)->settings.key; }
static uint64_t rank_of(const World *world, uint32_t id) { return hash_finish(key_of(world, id) + world->store.salt); }

static uint32_t follow(const World *world, uint32_t body, Branch branch) {
    return branch.collider == NONE ? body_read(world, body)->root_collider
                                   : collider_read(world, branch.collider)->branches[branch.is_greater];
}

// What is already so is not written, which would cost the next checkpoint a page.
static void graft(World *world, uint32_t body, Branch branch, uint32_t id) {
    if (follow(world, body, branch) == id)
        return;
    *(branch.collider == NONE ? &body_write(world, body)->root_collider
                              : &collider_write(world, branch.collider)->branches[branch.is_greater]) = id;
}

// Goes down towards a collider's key, past all that outrank it.
static Branch find_branch(const World *world, uint32_t body, uint32_t id) {
    Branch branch = {NONE, false};
    uint64_t rank = rank_of(world, id);
    for (uint32_t at; (at = follow(world, body, branch)) != NONE && rank_of(world, at) > rank;)
        branch = (Branch){at, key_of(world, id) > key_of(world, at)};
    return branch;
}

// What hung from its branch is parted by key between its own two.
void order_insert(World *world, uint32_t body, uint32_t id) {
    Branch branch = find_branch(world, body, id), ends[2] = {{id, false}, {id, true}};
    uint32_t at = follow(world, body, branch);
    graft(world, body, branch, id);
    while (at != NONE) {
        bool is_greater = key_of(world, at) > key_of(world, id);
        graft(world, body, ends[is_greater], at);
        ends[is_greater] = (Branch){at, !is_greater};
        at = follow(world, body, ends[is_greater]);
    }
    graft(world, body, ends[0], NONE);
    graft(world, body, ends[1], NONE);
}

// Its two branches are zipped together by rank.
void order_remove(World *world, uint32_t body, uint32_t id) {
    Branch branch = find_branch(world, body, id);
    uint32_t tops[2] = {collider_read(world, id)->branches[0], collider_read(world, id)->branches[1]};
    while (tops[0] != NONE && tops[1] != NONE) {
        bool is_greater = rank_of(world, tops[1]) > rank_of(world, tops[0]);
        graft(world, body, branch, tops[is_greater]);
        branch = (Branch){tops[is_greater], !is_greater};
        tops[is_greater] = follow(world, body, branch);
    }
    graft(world, body, branch, tops[tops[0] == NONE]);
}

uint32_t collider_before(const World *world, uint32_t body, uint64_t key) {
    uint32_t before = NONE;
    for (uint32_t at = body_read(world, body)->root_collider; at != NONE;) {
        bool is_less = key_of(world, at) < key;
        before = is_less ? at : before;
        at = collider_read(world, at)->branches[is_less];
    }
    return before;
}
