// The bodies of the commands, which are compiled once for each dimension.
#pragma once

#include "input.h"

// There is an input for each of the options' paths, of a kind that the command takes.
typedef ExitStatus CommandBody(Input *inputs, const Options *options);
CommandBody cn2_run, cn3_run, cn2_run_replay, cn3_run_replay, cn2_run_diff, cn3_run_diff;
