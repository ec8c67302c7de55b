// The samples of test_every_pair.c that only 3D has.
#pragma once

static void add_own_samples(void) {
    ShapeDef tapered = cn3_cylinder(0.5f, 0.3f);
    tapered.top_radius = 0.3f;
    add_sample("cylinder", cn3_cylinder(0.4f, 0.3f), 0.3f, 0.3f, STANDS | IS_FLAT);
    add_sample("scaled cylinder", scaled(cn3_cylinder(0.2f, 0.5f), (Vec){2, 0.5f, 2}), 0.25f, 0.25f, STANDS | IS_FLAT);
    add_sample("rounded cylinder", rounded(cn3_cylinder(0.4f, 0.2f), 0.05f), 0.25f, 0.25f, STANDS | IS_FLAT);
    add_sample("tapered cylinder", tapered, 0.3f, 0.3f, STANDS);
    add_sample("lying cylinder", cn3_cylinder(0.3f, 0.4f), 0.3f, 0.3f, STANDS)->angle = HALF_TURN / 2;
    add_sample("cone", cn3_cone(0.4f, 0.3f), 0.3f, 0.3f, STANDS | HAS_SHARP_TOP);
    add_sample("rounded cone", rounded(cn3_cone(0.4f, 0.3f), 0.05f), 0.35f, 0.35f, STANDS);
    add_sample("upturned cone", cn3_cone(0.4f, 0.3f), 0.3f, 0.3f, IS_FLAT | HAS_SHARP_BOTTOM)->angle = HALF_TURN;
}
