// The part of worlds.h that only 2D spells this way.
#include "support/worlds.h"

Spin about_z(float amount) { return amount; }
float z_of(Spin spin) { return spin; }
Attitude turned(float angle) { return angle; }
Attitude attitude_of(Rot rotation) { return rot_to_turn(rotation); }
float moment_about_z(Inertia inertia) { return inertia; }

Spin random_spin(Random *random, float limit) { return random_float(random, -limit, limit); }

ShapeDef ball(float radius) { return cn2_circle(radius); }
ShapeDef block(float half_width, float half_height) { return cn2_box(half_width, half_height); }
