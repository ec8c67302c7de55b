// Finds what a misspelt word was meant to be.
#pragma once

#include "scene/names.h"
#include "scene/report.h"

// These add to the last report. The first names the nearest of some names, if there are any. The second names the
// nearest of a list that ends with NULL or, when none is near, all of them.
void suggest_name(const Source *source, const char *word, const Names *names) INTERNAL(suggest_name);
void suggest_choice(const Source *source, const char *word, const char *const *choices) INTERNAL(suggest_choice);
