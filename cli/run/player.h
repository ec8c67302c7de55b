// A world that goes through the ticks of a file. A save is like a recording of no steps.
#pragma once

#include "run/worlds.h"

// Start from zero.
typedef struct Player {
    const Input *input;
    CN(world) * world;
    CN(replay) * replay; // NULL for a save.
    cn_replay_info info;
} Player;

// Each explains any fault on standard error. Close the player in any case.
ExitStatus player_open(Player *player, const Input *input, const Options *options) PER_DIMENSION(player_open);
ExitStatus player_step(Player *player) PER_DIMENSION(player_step);
ExitStatus player_seek(Player *player, uint64_t tick) PER_DIMENSION(player_seek);
void player_close(Player *player) PER_DIMENSION(player_close);

// For a player that has diverged: says where on standard error, and returns EXIT_RUN_FAILED.
ExitStatus mention_divergence(const Player *player) PER_DIMENSION(mention_divergence);
