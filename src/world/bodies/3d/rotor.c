// Rotational inertia in 3D: principal axes and moments.
#define SCALAR_LANES // So that an impulse can use the kernels' own inverse inertia.
#include "world/bodies/mass.h"
#include "world/kernels/3d/rotation.h"

// A float tensor cannot tell a smaller moment from zero.
#define LEAST_MOMENT_RATIO 1e-6f

// Jacobi's method: each turn about one axis zeroes the product of the other two. The turns collect in a quaternion.
static void zero_product(double tensor[3][3], double frame[4], int axis) {
    int p = (axis + 1) % 3, q = (axis + 2) % 3;
    double product = tensor[p][q], difference = tensor[p][p] - tensor[q][q];
    if (double_abs(product) <= 1e-7 * double_sqrt(double_abs(tensor[p][p] * tensor[q][q])))
        return;
    double root = double_sqrt(difference * difference + 4 * product * product);
    double tangent = 2 * product / (difference < 0 ? difference - root : difference + root);
    double cosine = 1 / double_sqrt(1 + tangent * tangent), sine = tangent * cosine;
    double with_p = tensor[axis][p], with_q = tensor[axis][q];
    tensor[p][p] += tangent * product;
    tensor[q][q] -= tangent * product;
    tensor[p][q] = tensor[q][p] = 0;
    tensor[axis][p] = tensor[p][axis] = cosine * with_p + sine * with_q;
    tensor[axis][q] = tensor[q][axis] = cosine * with_q - sine * with_p;

    double c = double_sqrt((1 + cosine) / 2), s = sine / (2 * c);
    double old[4] = {frame[0], frame[1], frame[2], frame[3]};
    frame[axis] = c * old[axis] + s * old[3];
    frame[p] = c * old[p] + s * old[q];
    frame[q] = c * old[q] - s * old[p];
    frame[3] = c * old[3] - s * old[axis];
}

Rotor rotor_make(Inertia inertia, uint32_t locks, float *least, float *greatest) {
    double tensor[3][3] = {{inertia.xx, inertia.xy, inertia.xz},
                           {inertia.xy, inertia.yy, inertia.yz},
                           {inertia.xz, inertia.yz, inertia.zz}};
    double frame[4] = {0, 0, 0, 1};
    for (int turn = 0; turn < 24; ++turn)
        zero_product(tensor, frame, turn % 3);
    Vec moments = {(float)tensor[0][0], (float)tensor[1][1], (float)tensor[2][2]};
    *least = vec_least(moments);
    *greatest = -vec_least(vec_negate(moments));
    moments = vec_max(moments, vec_splat(float_max(LEAST_MOMENT_RATIO * *greatest, (float)MIN_MOMENT)));
    return (Rotor){{(float)frame[0], (float)frame[1], (float)frame[2], (float)frame[3]},
                   {1 / moments.x, 1 / moments.y, 1 / moments.z},
                   spin_unlocked(vec_splat(1), locks)};
}

Spin rotor_respond(const Rotor *rotor, Rot rotation, Spin impulse) {
    WRotor wide;
    memcpy(&wide, rotor, sizeof wide);
    WInertia inverse = inverse_inertia(&wide, (WRot){rotation.x, rotation.y, rotation.z, rotation.w});
    WSpin response = winertia_apply(inverse, wvec_splat(impulse));
    return (Spin){response.x, response.y, response.z};
}
