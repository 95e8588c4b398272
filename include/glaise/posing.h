/// Bending a whole piece of clay by a lattice or a joint tree.
///
/// Each call makes a new piece from the rest shape, so no error builds up from pose to pose.
/// Colour, wetness, the freeze mask and the pins travel with the clay, and hold nothing back. Parts
/// that are brought together weld.
#ifndef GLAISE_POSING_H
#define GLAISE_POSING_H

#include <glaise/clay.h>
#include <glaise/joints.h>
#include <glaise/lattice.h>

typedef enum glaise_volume_rule {
    /// What the lattice squashes bulges, and what it stretches thins, in the directions that it
    /// strains least. The volume stays exactly the same.
    GLAISE_VOLUME_KEPT,
    GLAISE_VOLUME_SCALED, ///< the clay follows the lattice, and gains or loses volume
} glaise_volume_rule;

/// Refuses a lattice that turns the clay inside out, or scales its volume by more than 27 times
/// either way.
GLAISE_API glaise_status glaise_clay_deform(const glaise_clay *rest, const glaise_lattice *cage,
                                            glaise_volume_rule volume,
                                            const glaise_monitor *monitor, glaise_clay **deformed,
                                            glaise_error *error);

/// A line through the clay at rest, which a joint carries.
typedef struct glaise_rig_bone {
    int joint; ///< GLAISE_NO_JOINT for the root
    glaise_vec3 from, to;
} glaise_rig_bone;

typedef struct glaise_rig_def {
    size_t struct_size;
    glaise_joint_tree tree;
    glaise_pose root;     ///< at rest
    const double *angles; ///< at rest; NULL for all 0
    /// With none, bones run from each joint to its children, and on from each last joint to the
    /// surface. The root has them too, if it lies in the clay.
    const glaise_rig_bone *bones;
    size_t bone_count; ///< at most GLAISE_MAX_JOINTS
    double softness;   ///< how far a bend spreads, from 0 to 4; 1 is about the limb's radius
} glaise_rig_def;

static inline glaise_rig_def glaise_rig_defaults(glaise_joint_tree tree) {
    glaise_rig_def def = {sizeof def, tree, glaise_pose_identity(), NULL, NULL, 0, 1};
    return def;
}

/// A snapshot of clay, bound to a copy of a joint tree. Clay follows the bones that are nearest
/// through the clay, so a limb does not drag its neighbour. A loose part follows the nearest bone.
typedef struct glaise_rig glaise_rig;

/// Warns of a bone that misses the clay, and refuses if all do.
GLAISE_API glaise_status glaise_rig_create(const glaise_clay *rest, const glaise_rig_def *def,
                                           const glaise_monitor *monitor, glaise_rig **rig,
                                           glaise_error *error);

GLAISE_API void glaise_rig_destroy(glaise_rig *rig);

/// The clay in a pose, with exactly its volume. The angles, one for each joint, are brought within
/// their limits. Many threads may pose one rig at once.
GLAISE_API glaise_status glaise_rig_pose(const glaise_rig *rig, glaise_pose root,
                                         const double *angles, const glaise_monitor *monitor,
                                         glaise_clay **posed, glaise_error *error);

#endif
