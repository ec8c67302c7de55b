// Compounds.
#include "geometry/parts.h"

const Assembly compound_assembly = {0};

cn_status compound_check_scale(const Geometry *compound, Vec scale, cn_error *error) {
    (void)compound, (void)scale;
    return FAIL(error, CN_UNSUPPORTED, "type", "is compound, which this version does not have");
}
