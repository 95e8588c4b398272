// Posing the skin by blending dual quaternions, which keeps a bent joint's girth (Kavan, Collins,
// Zara and O'Sullivan, "Skinning with dual quaternions", 2007).
#include "base/error.h"
#include "hand/skin.h"
#include "mesh/mesh.h"

#include <string.h>

// The rotation's x, y, z and w, and then the dual part's.
typedef struct motion {
    double parts[8];
} motion;

static motion motion_of(glaise_pose pose) {
    glaise_vec3 half = glaise_vec3_scale(pose.position, 0.5);
    glaise_quat q = pose.rotation;
    glaise_quat d = glaise_quat_multiply((glaise_quat){half.x, half.y, half.z, 0}, q);
    return (motion){{q.x, q.y, q.z, q.w, d.x, d.y, d.z, d.w}};
}

// Within the joints' limits, bones that share skin turn by less than half a turn from each other,
// so their quaternions' signs already agree.
static motion blend_motions(const motion *motions, const skin_weights *w) {
    motion sum = {{0}};
    for (int i = 0; i < SKIN_INFLUENCES && w->weights[i] > 0; i++) {
        for (int k = 0; k < 8; k++) {
            sum.parts[k] += (double)w->weights[i] * motions[w->joints[i]].parts[k];
        }
    }
    return sum;
}

// The motion need not have unit length: `factor` is 2 over its square.
static glaise_vec3 turn(const motion *m, double factor, glaise_vec3 v) {
    glaise_vec3 axis = {m->parts[0], m->parts[1], m->parts[2]};
    glaise_vec3 inner = vec3_add_scaled(glaise_vec3_cross(axis, v), v, m->parts[3]);
    return vec3_add_scaled(v, glaise_vec3_cross(axis, inner), factor);
}

static glaise_vec3 shift(const motion *m, double factor) {
    glaise_vec3 axis = {m->parts[0], m->parts[1], m->parts[2]};
    glaise_vec3 dual = {m->parts[4], m->parts[5], m->parts[6]};
    glaise_vec3 sum = vec3_add_scaled(glaise_vec3_cross(axis, dual), dual, m->parts[3]);
    return glaise_vec3_scale(vec3_add_scaled(sum, axis, -m->parts[7]), factor);
}

static glaise_status check_pose(const glaise_skin *skin, const glaise_hand_pose *pose,
                                glaise_error *error) {
    TRY(glaise_hand_check(pose, error));
    if (pose->side != skin->skeleton.side || pose->size != skin->skeleton.size) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "this skin is for a %s hand of %g mm: make another for this pose",
                    skin->skeleton.side == GLAISE_LEFT ? "left" : "right", skin->skeleton.size);
    }
    return GLAISE_OK;
}

glaise_status glaise_skin_pose_into(const glaise_skin *skin, const glaise_hand_pose *pose,
                                    float *positions, float *normals, glaise_error *error) {
    TRY(check_pose(skin, pose, error));
    glaise_hand_pose limited = *pose;
    for (int i = 0; i < JOINTS; i++) {
        const glaise_joint *j = &skin->skeleton.joints[i];
        limited.angles[i] = fmin(fmax(pose->angles[i], j->low), j->high);
    }
    glaise_pose frames[JOINTS];
    glaise_joints_place(skeleton_tree(&skin->skeleton), pose->wrist, limited.angles, frames);
    motion motions[SKIN_WRIST + 1];
    for (int i = 0; i < JOINTS; i++) {
        motions[i] = motion_of(glaise_pose_multiply(frames[i], skin->unbind[i]));
    }
    motions[SKIN_WRIST] = motion_of(pose->wrist);
    for (size_t v = 0; v < skin->mesh->vertex_count; v++) {
        motion m = blend_motions(motions, &skin->weights[v]);
        const double *q = m.parts;
        double factor = 2 / (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
        const float *n = skin->mesh->normals + 3 * v;
        floats_store(
            positions, v,
            glaise_vec3_add(turn(&m, factor, mesh_vertex(skin->mesh, v)), shift(&m, factor)));
        floats_store(normals, v, turn(&m, factor, (glaise_vec3){n[0], n[1], n[2]}));
    }
    return GLAISE_OK;
}

glaise_status glaise_skin_pose(const glaise_skin *skin, const glaise_hand_pose *pose,
                               glaise_mesh **mesh, glaise_error *error) {
    *mesh = NULL;
    const glaise_mesh *from = skin->mesh;
    glaise_mesh *made = mesh_allocate(from->vertex_count, from->triangle_count, true);
    glaise_status status =
        made && mesh_allocate_colours(made)
            ? glaise_skin_pose_into(skin, pose, made->positions, made->normals, error)
            : fail_memory(error);
    if (status != GLAISE_OK) {
        glaise_mesh_destroy(made);
        return status;
    }
    memcpy(made->indices, from->indices, 3 * from->triangle_count * sizeof *made->indices);
    memcpy(made->colours, from->colours, 3 * from->vertex_count * sizeof *made->colours);
    *mesh = made;
    return GLAISE_OK;
}
