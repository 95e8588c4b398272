#include "clay/drag/warp_wide.h"

static glaise_vec3 first_lane(wide3 v) {
    return (glaise_vec3){v.x[0], v.y[0], v.z[0]};
}

glaise_vec3 KERNEL(warp_point)(const warp *w, const warp_piece *piece, glaise_vec3 point,
                               mat3 *derivative) {
    int side = w->lattice->cut.side;
    glaise_vec3 at =
        glaise_vec3_scale(glaise_vec3_sub(point, cube_center(side, piece->cube)), 1.0 / side);
    warped found =
        warp_evaluate(piece, wide3_splat((const float[3]){(float)at.x, (float)at.y, (float)at.z}));
    if (derivative) {
        *derivative = mat3_scale((mat3){first_lane(found.along[0]), first_lane(found.along[1]),
                                        first_lane(found.along[2])},
                                 1.0 / side);
    }
    return glaise_vec3_add(piece->origin, first_lane(found.position));
}
