// Draws the hand open, pinching and as a fist: hand_poses OUT.png [final]. The posing uses the
// public API, and the drawing uses this project's renderer.
#include "mesh/join.h"
#include "render/render.h"

#include <glaise/glaise.h>

#include <stdio.h>
#include <stdlib.h>

enum { POSES = 3 };
static const double SIZE = GLAISE_USUAL_HAND_SIZE, DEGREE = GLAISE_PI / 180;

static glaise_error error;

static void check(glaise_status status) {
    if (status != GLAISE_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

// The fingers are given their angles. The thumb finds its own, to lie across them.
static void make_fist(glaise_hand_pose *pose) {
    glaise_joint joints[GLAISE_HAND_JOINTS];
    glaise_joint_tree tree = glaise_hand_joints(pose->side, pose->size, joints);
    for (glaise_finger finger = GLAISE_INDEX; finger <= GLAISE_LITTLE; finger++) {
        double *angles = pose->angles + glaise_finger_joint(finger);
        angles[0] = ((int)finger - GLAISE_MIDDLE) * DEGREE;
        angles[1] = 90 * DEGREE;
        angles[2] = 105 * DEGREE;
    }
    int last = glaise_finger_joint(GLAISE_INDEX) - 1;
    glaise_ik_target thumb[] = {{last, {0, 0, 0}, {-28, -54, -56}, 1},
                                {last, {0, 0, -20}, {-9, -58, -60}, 1}};
    glaise_ik_def def = glaise_ik_defaults();
    def.targets = thumb;
    def.target_count = 2;
    check(glaise_joints_reach(tree, &def, &pose->wrist, pose->angles, NULL, &error));
}

static glaise_pose upright(double x, double degrees_around) {
    glaise_quat up = glaise_quat_from_rotation_vector(glaise_vec3_make(90 * DEGREE, 0, 0));
    glaise_quat around =
        glaise_quat_from_rotation_vector(glaise_vec3_make(0, degrees_around * DEGREE, 0));
    return (glaise_pose){{x, 0, 0}, glaise_quat_multiply(around, up)};
}

int main(int count, char **words) {
    glaise_hand_pose open = glaise_hand_rest(GLAISE_RIGHT, SIZE), poses[POSES] = {open, open, open};
    glaise_hand_curl(&poses[1], (double[]){1, 1, 0.35, 0.2, 0.1});
    make_fist(&poses[2]);
    poses[0].wrist = upright(-165, 190);
    poses[1].wrist = upright(30, 80);
    poses[2].wrist = upright(160, 140);

    glaise_context *context;
    glaise_skin *skin;
    glaise_mesh *meshes[POSES], *all;
    check(glaise_context_create(NULL, &context, &error));
    check(glaise_skin_create(context, GLAISE_RIGHT, SIZE, &skin, &error));
    for (int i = 0; i < POSES; i++) {
        check(glaise_skin_pose(skin, &poses[i], &meshes[i], &error));
    }
    check(mesh_join(meshes, POSES, &all, &error));
    render_settings settings = {1000, 500,        count > 2 ? RENDER_FINAL : RENDER_PREVIEW,
                                0,    8 * DEGREE, false};
    render_picture picture;
    check(render_mesh(context, all, &settings, NULL, &picture, &error));
    check(render_write_png(&picture, count > 1 ? words[1] : "hand-poses.png", &error));

    free(picture.pixels);
    glaise_mesh_destroy(all);
    for (int i = 0; i < POSES; i++) {
        glaise_mesh_destroy(meshes[i]);
    }
    glaise_skin_destroy(skin);
    glaise_context_destroy(context);
    return 0;
}
