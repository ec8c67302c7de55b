// The flags of `cairn run --picture`.
#pragma once

#include "options.h"

// Each parses one flag's value, which is NULL when the command line has ended.
ExitStatus parse_show(const char *text, PictureOptions *picture);
ExitStatus parse_view(const char *text, PictureOptions *picture);
ExitStatus parse_region(const char *text, PictureOptions *picture);
ExitStatus parse_size(const char *text, PictureOptions *picture);
