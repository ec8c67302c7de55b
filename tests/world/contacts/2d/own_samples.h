// The samples of test_every_pair.c that only 2D has.
#pragma once

static void add_own_samples(void) {
    ShapeDef segment = cn2_segment((Vec){-0.5f, 0}, (Vec){0.5f, 0});
    add_sample("segment", segment, 0, 0, STANDS | IS_FLAT | HAS_NO_VOLUME);
    add_sample("scaled segment", scaled(cn2_segment((Vec){-0.2f, 0.1f}, (Vec){0.2f, 0.1f}), (Vec){3, 2}), -0.2f, 0.2f,
               STANDS | IS_FLAT | HAS_NO_VOLUME);
    add_sample("rounded segment", rounded(segment, 0.1f), 0.1f, 0.1f, STANDS | IS_FLAT);
}
