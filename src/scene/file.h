// A parsed scene file.
#pragma once

#include "scene/value.h"

struct cn_scene_file {
    Value *root; // An object, whose version and dimension have been checked.
    cn_file_reader reader;
    uint32_t dimension;
    bool verifies_cooked;
    char path[];
};
