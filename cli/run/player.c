// Plays a recording or loads a save, and keeps track of whether this build gives the digests that the file has.
#include "run/player.h"

#include <inttypes.h>

// The heading's digest is the only one that covers a save, or the edits after a recording's last step.
static void check_end(Player *player) {
    cn_replay_info *info = &player->info;
    if (!info->finished || info->diverged || player->input->info.digest == CN(world_digest)(player->world))
        return;
    info->diverged = true;
    info->diverged_tick = current_tick(player->world);
}

ExitStatus mention_divergence(const Player *player) {
    return complain(EXIT_RUN_FAILED, "%s: tick %" PRIu64 " is the first whose digest is not the recorded one",
                    player->input->path, player->info.diverged_tick);
}

static ExitStatus conclude(Player *player, cn_status status) {
    const char *path = player->input->path;
    if (player->replay)
        (void)CN(replay_get_info)(player->replay, &player->info);
    if (status == CN_OK) {
        check_end(player);
        return EXIT_DONE;
    }
    if (player->info.diverged)
        (void)mention_divergence(player);
    bool is_bad_input = status == CN_BAD_FILE || status == CN_MISSING_GEOMETRY || status == CN_INVALID_ARGUMENT;
    return complain(is_bad_input ? EXIT_BAD_INPUT : EXIT_RUN_FAILED, "%s: %s", path, CN(world_error)(player->world));
}

ExitStatus player_open(Player *player, const Input *input, const Options *options) {
    const cn_file_info *file = &input->info;
    CN(world_def) def;
    cn_error error;
    player->input = input;
    OR_EXIT(define_world(options, &def));
    if (CN(world_create)(&def, &player->world, &error) != CN_OK)
        return complain(EXIT_RUN_FAILED, "%s", error.message);
    mention_revision(input, player->world);
    if (file->kind == CN_FILE_RECORDING)
        return conclude(player, CN(replay_open)(player->world, input->bytes, input->size, &player->replay));
    player->info = (cn_replay_info){
        .first_tick = file->tick, .last_tick = file->tick, .recorded_digest = file->digest, .finished = true};
    return conclude(player, CN(world_load)(player->world, input->bytes, input->size, NULL, 0));
}

ExitStatus player_step(Player *player) { return conclude(player, CN(replay_step)(player->replay)); }
ExitStatus player_seek(Player *player, uint64_t tick) {
    return conclude(player, CN(replay_seek)(player->replay, tick));
}

void player_close(Player *player) {
    CN(replay_close)(player->replay);
    CN(world_destroy)(player->world);
}
