// `cairn diff`: takes two files through their common ticks together, and names the first difference.
#include "commands.h"
#include "progress.h"
#include "run/player.h"
#include "words.h"

#include <inttypes.h>
#include <stdio.h>

enum { SIDES = 2 };

typedef struct Diff {
    Player players[SIDES];
    uint64_t first_tick, tick; // The first that was compared, and the last.
    cn_difference difference;
} Diff;

static void blame_digests(Diff *diff, const char *object, const char *field, uint64_t first, uint64_t second) {
    cn_difference *difference = &diff->difference;
    difference->found = true;
    (void)snprintf(difference->object, sizeof difference->object, "%s", object);
    (void)snprintf(difference->field, sizeof difference->field, "%s", field);
    (void)snprintf(difference->first, sizeof difference->first, "%016" PRIx64, first);
    (void)snprintf(difference->second, sizeof difference->second, "%016" PRIx64, second);
}

// Equal replays with unequal recorded digests mean that the fault lay with a build or a machine, and not with the
// edits.
static ExitStatus compare_tick(Diff *diff) {
    const Player *a = &diff->players[0], *b = &diff->players[1];
    uint64_t deep_a = CN(world_deep_digest)(a->world), deep_b = CN(world_deep_digest)(b->world);
    diff->tick = current_tick(a->world);
    if (deep_a != deep_b) {
        if (CN(world_compare)(a->world, b->world, &diff->difference) != CN_OK)
            return complain(EXIT_RUN_FAILED, "%s", CN(world_error)(a->world));
        if (!diff->difference.found)
            blame_digests(diff, "the world", "deep_digest", deep_a, deep_b);
    } else if (a->info.recorded_digest != b->info.recorded_digest) {
        blame_digests(diff, "the file", "recorded_digest", a->info.recorded_digest, b->info.recorded_digest);
    }
    return EXIT_DONE;
}

static bool has_steps_left(const Player *player) { return player->info.steps_done < player->info.step_count; }

// A clear or a load can take a recording's tick back, so one that is ahead of a save may yet come to it.
static ExitStatus reach_common_tick(Diff *diff) {
    Player *a = &diff->players[0], *b = &diff->players[1];
    while (current_tick(a->world) != current_tick(b->world)) {
        Player *behind = current_tick(a->world) < current_tick(b->world) ? a : b;
        if (!behind->replay)
            behind = behind == a ? b : a;
        if (!has_steps_left(behind))
            return complain(EXIT_BAD_INPUT,
                            "%s (ticks %" PRIu64 " to %" PRIu64 ") and %s (ticks %" PRIu64 " to %" PRIu64
                            ") have no tick in common",
                            a->input->path, a->info.first_tick, a->info.last_tick, b->input->path, b->info.first_tick,
                            b->info.last_tick);
        OR_EXIT(player_step(behind));
    }
    return EXIT_DONE;
}

static ExitStatus advance_and_compare(Diff *diff) {
    for (int side = 0; side < SIDES; ++side)
        if (!diff->players[side].info.finished)
            OR_EXIT(player_step(&diff->players[side]));
    return compare_tick(diff);
}

static ExitStatus play_in_lockstep(Diff *diff) {
    const Player *a = &diff->players[0], *b = &diff->players[1];
    uint64_t left_a = a->info.step_count - a->info.steps_done, left_b = b->info.step_count - b->info.steps_done;
    uint64_t steps = left_a < left_b ? left_a : left_b;
    Progress progress = progress_start(steps);
    ExitStatus status = compare_tick(diff);
    for (uint64_t step = 0; status == EXIT_DONE && !diff->difference.found && step < steps; ++step) {
        progress_report(&progress, step);
        status = advance_and_compare(diff);
    }
    progress_clear(&progress);
    // Edits after the last step can be compared only when both recordings end there.
    if (status == EXIT_DONE && !diff->difference.found && a->replay && b->replay && left_a == left_b)
        status = advance_and_compare(diff);
    return status;
}

static void print_for_people(const Diff *diff) {
    const cn_difference *difference = &diff->difference;
    const char *first = diff->players[0].input->path, *second = diff->players[1].input->path;
    if (difference->found)
        printf("%s and %s differ at tick %" PRIu64 ", in the field %s of %s\n  %s: %s\n  %s: %s\n", first, second,
               diff->tick, difference->field, difference->object, first, difference->first, second, difference->second);
    else if (diff->tick == diff->first_tick)
        printf("%s and %s are the same at tick %" PRIu64 "\n", first, second, diff->tick);
    else
        printf("%s and %s are the same from tick %" PRIu64 " to %" PRIu64 "\n", first, second, diff->first_tick,
               diff->tick);
    for (const Player *player = diff->players; player < diff->players + SIDES; ++player)
        if (player->info.diverged)
            printf("%s does not reproduce on this build, from tick %" PRIu64 "\n", player->input->path,
                   player->info.diverged_tick);
}

static void print_as_json(const Diff *diff) {
    const cn_difference *difference = &diff->difference;
    printf("{\"same\":%s,\"first_tick\":%" PRIu64 ",\"tick\":%" PRIu64, difference->found ? "false" : "true",
           diff->first_tick, diff->tick);
    if (difference->found) {
        print_json_text(",\"object\":", difference->object);
        print_json_text(",\"field\":", difference->field);
        print_json_text(",\"values\":[", difference->first);
        print_json_text(",", difference->second);
        putchar(']');
    }
    for (int side = 0; side < SIDES; ++side) {
        const cn_replay_info *info = &diff->players[side].info;
        (void)fputs(side == 0 ? ",\"diverged_at\":[" : ",", stdout);
        if (info->diverged)
            printf("%" PRIu64, info->diverged_tick);
        else
            (void)fputs("null", stdout);
    }
    (void)puts("]}");
}

// Two saves are compared whatever their ticks, and then the tick is what differs.
static ExitStatus find_difference(Diff *diff, const Input *inputs, const Options *options) {
    for (int side = 0; side < SIDES; ++side)
        OR_EXIT(player_open(&diff->players[side], &inputs[side], options));
    if (diff->players[0].replay || diff->players[1].replay)
        OR_EXIT(reach_common_tick(diff));
    diff->first_tick = current_tick(diff->players[0].world);
    return play_in_lockstep(diff);
}

// Status 1 says that the files differ, so any failure to compare them is 2.
ExitStatus CN(run_diff)(Input *inputs, const Options *options) {
    Diff diff = {0};
    bool compared = find_difference(&diff, inputs, options) == EXIT_DONE;
    if (compared)
        (options->json ? print_as_json : print_for_people)(&diff);
    for (int side = 0; side < SIDES; ++side)
        player_close(&diff.players[side]);
    return !compared ? EXIT_BAD_INPUT : diff.difference.found ? EXIT_RUN_FAILED : EXIT_DONE;
}
