// Contacts that look ahead to an impact which an earlier one will prevent.
#pragma once

#include "world/step.h"

// Sets `hidden` in the outcomes that have such contacts, and says whether there are any.
cn_status find_shadows(Step *step, bool *found) PER_DIMENSION(find_shadows);
