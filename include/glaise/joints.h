/// Articulated figures: joint trees with limits, and their forward and inverse kinematics.
#ifndef GLAISE_JOINTS_H
#define GLAISE_JOINTS_H

#include <glaise/math.h>

#define GLAISE_NO_JOINT (-1)
#define GLAISE_MAX_JOINTS 1024

/// A hinge. A ball joint is three of them in a row, the last two with no offset.
typedef struct glaise_joint {
    int parent;         ///< an earlier joint, or GLAISE_NO_JOINT for the tree's root
    int leader;         ///< an earlier joint whose angle it follows, or GLAISE_NO_JOINT
    glaise_pose offset; ///< its frame at an angle of 0, in its parent's
    glaise_vec3 axis;   ///< unit length, in its own frame
    double low, high;   ///< the limits of its angle; they may be infinite
    double ratio;       ///< of its angle to its leader's
} glaise_joint;

/// With no limits and no leader.
static inline glaise_joint glaise_hinge(int parent, glaise_vec3 offset, glaise_vec3 axis) {
    glaise_joint joint = {parent,
                          GLAISE_NO_JOINT,
                          {offset, {0, 0, 0, 1}},
                          glaise_vec3_normalize(axis),
                          -INFINITY,
                          INFINITY,
                          0};
    return joint;
}

/// A view of the caller's joints. Every array of angles or frames below has one item for each.
typedef struct glaise_joint_tree {
    const glaise_joint *joints;
    size_t count;
} glaise_joint_tree;

/// Says what is wrong with a tree. The calls below that return nothing need one that passes, and
/// they neither allocate nor lock.
GLAISE_API glaise_status glaise_joints_check(glaise_joint_tree tree, glaise_error *error);

/// Makes followers follow, and brings each angle within its limits.
GLAISE_API void glaise_joints_limit(glaise_joint_tree tree, double *angles);

/// Forward kinematics: each joint's frame, after it has turned.
GLAISE_API void glaise_joints_place(glaise_joint_tree tree, glaise_pose root, const double *angles,
                                    glaise_pose *frames);

/// How fast a `point` that `joint` carries moves with each angle. A follower's share is counted to
/// its leader. The point is in the same space as the frames.
GLAISE_API void glaise_joints_jacobian(glaise_joint_tree tree, const glaise_pose *frames, int joint,
                                       glaise_vec3 point, glaise_vec3 *columns);

typedef struct glaise_ik_target {
    int joint;         ///< GLAISE_NO_JOINT for a point of the root
    glaise_vec3 point; ///< in that joint's frame
    glaise_vec3 goal;
    double weight; ///< of its squared distance; not negative
} glaise_ik_target;

typedef struct glaise_ik_def {
    size_t struct_size;
    const glaise_ik_target *targets;
    size_t target_count;
    bool moves_root;
    int iterations;   ///< at most; 100 by default
    double tolerance; ///< it stops once no point moves by this many millimetres; 1e-6 by default
    /// Angles to prefer where the targets leave a choice, or NULL.
    const double *preferred;
    double preference; ///< a radian from them counts as much as this many millimetres from a goal
} glaise_ik_def;

static inline glaise_ik_def glaise_ik_defaults(void) {
    glaise_ik_def def = {sizeof def, NULL, 0, false, 100, 1e-6, NULL, 1};
    return def;
}

/// Inverse kinematics: from the pose that it is given, brings the targets as near to their goals
/// as the limits allow. The search is local. `miss`, if not NULL, gets the weighted root mean
/// square of what is left.
GLAISE_API glaise_status glaise_joints_reach(glaise_joint_tree tree, const glaise_ik_def *def,
                                             glaise_pose *root, double *angles, double *miss,
                                             glaise_error *error);

#endif
