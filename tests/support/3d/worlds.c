// The part of worlds.h that only 3D spells this way.
#include "support/worlds.h"

Spin about_z(float amount) { return (Spin){0, 0, amount}; }
float z_of(Spin spin) { return spin.z; }
Attitude turned(float angle) { return (Attitude){0, 0, cn_sin(angle / 2), cn_cos(angle / 2)}; }
Attitude attitude_of(Rot rotation) { return rotation; }
float moment_about_z(Inertia inertia) { return inertia.zz; }

Spin random_spin(Random *random, float limit) { return random_vec(random, limit); }

ShapeDef ball(float radius) { return cn3_sphere(radius); }
ShapeDef block(float half_width, float half_height) { return cn3_box(half_width, half_height, half_width); }
