// The body of `cairn run`, which is compiled once for each dimension.
#pragma once

#include "cairn/scene_file.h"
#include "options.h"

// Each closes the file as soon as it has its world.
ExitStatus cn2_run(cn_scene_file *file, const Options *options);
ExitStatus cn3_run(cn_scene_file *file, const Options *options);
