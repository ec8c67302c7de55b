// What the 2D and 3D engines share: statuses, the host's hooks, constants and reports.
#ifndef CAIRN_COMMON_H
#define CAIRN_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CN_API extern "C"
#elif defined(__GNUC__)
// Inlined into a game by link-time optimisation, a function would take on the game's floating-point options.
#define CN_API extern __attribute__((noinline))
#else
#define CN_API extern
#endif

#define CN_VERSION "0.1.0"

/// What a call returns. Any status but CN_OK means that nothing changed.
typedef enum cn_status {
    CN_OK,
    CN_INVALID_ARGUMENT, ///< A value is missing, not finite, out of range or at odds with another.
    CN_STALE_ID,         ///< The id names nothing in this world now.
    CN_WRONG_KIND,       ///< The call does not apply to this kind of body or shape.
    CN_DUPLICATE_KEY,
    CN_CAPACITY_EXCEEDED, ///< A declared capacity or a limit was reached.
    CN_OUT_OF_MEMORY,
    CN_UNSUPPORTED, ///< This build or this processor cannot do it.
    CN_WRONG_STATE, ///< The call does not fit the present state, such as that a transaction is open or that none is.
    CN_BAD_FILE,    ///< The bytes are cut short, damaged, of another kind or from a later version.
    CN_MISSING_GEOMETRY,
    CN_UNKNOWN_MATERIAL,
    CN_NO_ROOM,      ///< Something is in the way, or every seat is taken.
    CN_CANCELLED,    ///< The game's progress function asked for a long job to stop.
    CN_NOT_RESIDENT, ///< In this step a body could reach a section that its stream has not been given.
} cn_status;

/// A stable name such as "stale_id".
CN_API const char *cn_status_name(cn_status status);

typedef struct cn_error {
    cn_status status;
    char field[96];    ///< Such as "colliders[0].restitution"; empty when no one field is at fault.
    char message[256]; ///< Such as "colliders[0].restitution is 1.5; must be in [0, 1]".
} cn_error;

/// The caller's allocator; leave it zeroed for the default. A world calls it only from the thread that called the
/// world. `alignment` is a power of two, at most 64. `allocate` returns NULL when it has no memory.
typedef struct cn_allocator {
    void *(*allocate)(void *context, size_t size, size_t alignment);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} cn_allocator;

typedef void cn_task(void *data, uint32_t index);

/// The game's own task system; leave it zeroed for the built-in pool. `run` calls `task(data, i)` once for each `i`
/// below `count` and returns when all have. Any threads and any order will do, one after another included.
typedef struct cn_task_system {
    void (*run)(void *context, cn_task *task, void *data, uint32_t count);
    void *context;
} cn_task_system;

/// The vector instructions that a world computes with. The choice never changes a result.
typedef enum cn_simd { CN_SIMD_AUTO, CN_SIMD_SCALAR, CN_SIMD_SSE2, CN_SIMD_AVX2, CN_SIMD_NEON, CN_SIMD_WASM } cn_simd;

/// "auto", "scalar", "sse2", "avx2", "neon" or "simd128"; NULL for any other value.
CN_API const char *cn_simd_name(cn_simd simd);

typedef enum cn_body_kind {
    CN_STATIC,    ///< Moves only when teleported.
    CN_KINEMATIC, ///< Moves at its velocity or to its target, and nothing pushes it back.
    CN_DYNAMIC,
} cn_body_kind;

/// Bits of a body's `locks`, in world axes. A 2D body takes the first two.
enum {
    CN_LOCK_X = 1,
    CN_LOCK_Y = 2,
    CN_LOCK_Z = 4,
    CN_LOCK_ROTATION_X = 8,
    CN_LOCK_ROTATION_Y = 16,
    CN_LOCK_ROTATION_Z = 32,
};

/// Whether an edit wakes the body and those that it touches.
typedef enum cn_wake { CN_WAKE, CN_LET_SLEEP } cn_wake;

/// The bodies that a bulk read covers.
typedef enum cn_selection {
    CN_ALL_BODIES,
    /// Those that the last step moved or put to sleep, and those created or teleported just before that step or since.
    CN_MOVED_BODIES,
} cn_selection;

/// As a key: take the next from a creation counter.
#define CN_AUTOMATIC_KEY UINT64_MAX

/// As a number whose comment allows it: work the value out, or inherit it.
#define CN_UNSET (-1.0f)

/// Stands for a material's name, and is the same in every world and on every platform. Zero is no material.
typedef struct cn_material_id {
    uint64_t value;
} cn_material_id;

/// Gives zero for NULL and "".
CN_API cn_material_id cn_material_named(const char *name);

/// How a contact gets one value from its two surfaces'. Where their modes differ, the later in this list wins.
typedef enum cn_combine {
    CN_COMBINE_UNSET, ///< Stands for the world's.
    CN_COMBINE_AVERAGE,
    CN_COMBINE_MINIMUM,
    CN_COMBINE_GEOMETRIC_MEAN,
    CN_COMBINE_PRODUCT,
    CN_COMBINE_MAXIMUM,
} cn_combine;

typedef enum cn_event_type {
    CN_CONTACT_BEGIN,
    CN_CONTACT_STAY,
    CN_CONTACT_END,
    CN_SENSOR_BEGIN,
    CN_SENSOR_STAY,
    CN_SENSOR_END,
    CN_BODY_SLEEP,
    CN_BODY_WAKE,
    CN_FRACTURE, ///< The collider of side a has gone, and that of b is all or part of it, on a new body or the same.
} cn_event_type;

/// A stable name such as "contact_begin"; NULL for any other value.
CN_API const char *cn_event_name(cn_event_type type);

/// Whether two colliders that touch push on each other, and if not, why.
typedef enum cn_response { CN_RESPONDS, CN_OFF_BY_RULE, CN_OFF_ONE_WAY, CN_OFF_SENSOR } cn_response;

/// "responds", "rule", "one_way" or "sensor"; NULL for any other value.
CN_API const char *cn_response_name(cn_response response);

/// As a triangle or a child: there is none.
#define CN_NO_INDEX UINT32_MAX

typedef struct cn_checkpoint_id {
    uint64_t value;
} cn_checkpoint_id;

/// What a capture does when the world already holds as many checkpoints as its limit.
typedef enum cn_when_full { CN_REFUSE, CN_REPLACE_OLDEST } cn_when_full;

typedef struct cn_world_info {
    uint64_t tick;                ///< Steps taken.
    uint32_t simulation_revision; ///< Builds of one revision give the same bits.
    cn_simd simd;                 ///< The path in use; never CN_SIMD_AUTO.
    uint32_t worker_count;
    uint32_t body_count, awake_body_count, collider_count;
    uint32_t pair_count;                         ///< Pairs of colliders near enough to be watched.
    uint32_t contact_count, awake_contact_count; ///< A contact is the points of one pair that share a normal.
    uint32_t joint_count, awake_joint_count, articulation_count;
    uint32_t material_count, rule_count;
    uint32_t geometry_count; ///< Distinct geometry, that kept for checkpoints included.
    uint32_t checkpoint_count, checkpoint_limit;
    /// The declared capacities or, where none was declared, what fits before a table next grows.
    uint32_t body_capacity, collider_capacity, pair_capacity, contact_capacity, joint_capacity;
    uint64_t memory_bytes;       ///< All that the world holds from its allocator. Geometry is not counted.
    uint64_t checkpoint_bytes;   ///< The part of that which checkpoints occupy.
    uint64_t last_capture_bytes; ///< What the last capture copied.
} cn_world_info;

/// The time and work of the last successful step. It is not part of the world's state.
typedef struct cn_step_profile {
    float step_ms;
    /// The phases in order. Solving includes moving the bodies, and sweeping the fast ones against what is static.
    float pairs_ms, collide_ms, commit_ms, schedule_ms, solve_ms, impacts_ms, events_ms, bounds_ms, sleep_ms;
    uint32_t searched_colliders; ///< Left their fat bounds and looked for new neighbours.
    uint32_t new_pairs;
    uint32_t collided_pairs, reused_pairs; ///< Had their contacts worked out again, or kept the ones they had.
    uint32_t solved_contacts, solved_joints, islands, batches;
    uint32_t swept_bodies, swept_impacts;
    uint32_t stopped_bodies;     ///< Lost the rest of their motion, being wedged or out of their impact budget.
    uint32_t deferred_colliders; ///< Had their sensor overlaps left to the next step, for lack of memory.
    uint32_t clamped_bodies;     ///< Were held to a speed limit.
    uint32_t woken_bodies, slept_bodies;
    uint32_t helped_islands;                 ///< Got more substeps, or a direct solve.
    uint32_t capped_islands;                 ///< Needed more than the world's `effort_cap` allows.
    uint32_t direct_contacts, direct_joints; ///< Were solved directly.
    uint32_t most_substeps;                  ///< Of any island.
    uint32_t extra_work;                     ///< Over all islands, in the unit of `effort_cap`.
    float systems_ms;                        ///< Characters, vehicles and the rest, but for their part in solving.
} cn_step_profile;

/// Functions that give the same bits on every platform, for game code that has to stay in step. Each is within a unit
/// in the last place; the sine and cosine for angles up to a million radians.
CN_API float cn_sin(float radians);
CN_API float cn_cos(float radians);
CN_API float cn_atan2(float y, float x);
CN_API float cn_exp(float x);

#endif
