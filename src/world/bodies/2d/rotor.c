// Rotational inertia in 2D: one number.
#define SCALAR_LANES // So that an angle gives the same rotation here as in the kernels.
#include "world/bodies/mass.h"
#include "world/kernels/2d/rotation.h"

Pose pose_make(Attitude angle, Vec centre) {
    WRot wide = rotation_by(angle);
    Rot rotation = {wide.c, wide.s};
    return (Pose){rotation, rot_apply(rotation, centre), angle};
}

Rotor rotor_make(Inertia inertia, uint32_t locks, float *least, float *greatest) {
    *least = *greatest = inertia;
    return (Rotor){spin_unlocked(inertia > 0 ? 1 / inertia : 0, locks)};
}

Spin rotor_respond(const Rotor *rotor, Rot rotation, Spin impulse) {
    (void)rotation;
    return rotor->inverse_moment * impulse;
}
