#include "hand/force/entrance.h"

#include "clay/surface/field.h"
#include "math/mat3.h"

// For the usual size, in millimetres.
static const double SHALLOW = 1.5; // the solver gets a bone out from this deep
static const double FIRST_RETREAT = 3;

enum { MOST_RETREATS = 48 };

bool entrance_is_buried(proxy *p, const snapshot *clay) {
    for (int i = 0; i < BONES; i++) {
        glaise_vec3 point = glaise_vec3_scale(p->placed.bones[i].ends[1], 1 / clay->cell);
        if (bricks_distance(grid_extent(), point) == 0 && field_distance(&clay->grid, point) < 0) {
            return true;
        }
    }
    for (int i = 0; i < BONES; i++) {
        if (proxy_nearest(p, i, -SHALLOW * p->skeleton->scale).gap < INFINITY) {
            return true;
        }
    }
    return false;
}

void entrance_place(proxy *p, const glaise_hand_pose *wanted, const snapshot *clay) {
    proxy_set_pose(p, wanted);
    if (!clay->relief || !entrance_is_buried(p, clay)) {
        return;
    }

    glaise_vec3 middle = p->placed.bones[PHALANGES * GLAISE_MIDDLE].ends[0];
    const glaise_vec3 ways[] = {
        glaise_quat_rotate(wanted->wrist.rotation, (glaise_vec3){0, 1, 0}),
        glaise_vec3_normalize(glaise_vec3_sub(middle, relief_center(clay->relief))),
        glaise_quat_rotate(wanted->wrist.rotation, (glaise_vec3){0, 0, 1}),
    };
    double distance = FIRST_RETREAT * p->skeleton->scale;
    for (int i = 0; i < 3 * MOST_RETREATS; i++) {
        glaise_hand_pose pose = *wanted;
        pose.wrist.position = vec3_add_scaled(pose.wrist.position, ways[i % 3], distance);
        proxy_set_pose(p, &pose);
        if (!entrance_is_buried(p, clay)) {
            return;
        }
        distance *= i % 3 == 2 ? 1.6 : 1;
    }
}
