// The algebra in lanes of the dimension being compiled.
#pragma once

#include "base/algebra.h"

typedef float FloatRow __attribute__((vector_size(16)));
typedef double DoubleRow __attribute__((vector_size(32)));

#include DIMENSION_FILE(base, wide.h)

ALWAYS_INLINE WVec wvec_add_scaled(WVec a, WVec b, WFloat s) { return wvec_add(a, wvec_scale(b, s)); }
ALWAYS_INLINE WVec wvec_sub_scaled(WVec a, WVec b, WFloat s) { return wvec_sub(a, wvec_scale(b, s)); }
ALWAYS_INLINE WFloat wvec_length(WVec a) { return w_sqrt(wvec_dot(a, a)); }
ALWAYS_INLINE WSpin wspin_add_scaled(WSpin a, WSpin b, WFloat s) { return wspin_add(a, wspin_scale(b, s)); }
ALWAYS_INLINE WSpin wspin_sub_scaled(WSpin a, WSpin b, WFloat s) { return wspin_sub(a, wspin_scale(b, s)); }
ALWAYS_INLINE WVec wrot_unapply(WRot rotation, WVec v) { return wrot_apply(wrot_invert(rotation), v); }
ALWAYS_INLINE WFloat wvec_axis(WVec a, uint32_t axis) { return ((const WFloat *)&a)[axis]; }
