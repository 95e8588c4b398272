// Something that works the active piece over time, such as a pair of hands. Its callbacks run on
// the clay thread, and any may be NULL.
#pragma once

#include <glaise/surface.h>

typedef struct activity_step {
    double seconds;                ///< in: since the last step
    const glaise_monitor *monitor; ///< in
    /// Out: set this to hand back the patches in place of the session's mesher. They must cover all
    /// that the activity has changed since it last did so.
    bool has_patches;
    const glaise_patch *patches;
    size_t patch_count;
    glaise_pose pose; ///< in and out: where the piece is shown
    bool wake;        ///< out: wakes the UI even if the clay is unchanged
} activity_step;

typedef struct session_activity {
    /// `clay` stays the same object until `end`. When another piece becomes active, the activity is
    /// ended and begun again. The session keeps the history, so the clay has none of its own.
    glaise_status (*begin)(void *user, glaise_clay *clay, glaise_error *error);
    /// About 60 times a second. A failure is told to the user.
    glaise_status (*step)(void *user, activity_step *step, glaise_error *error);
    /// Finishes any stroke, before a command touches the clay.
    void (*settle)(void *user);
    /// After such a command: the clay may have changed in any way, its cell size included.
    void (*resume)(void *user);
    void (*end)(void *user);
    /// Whether a stroke is open. Whenever none is, a change to the clay becomes an undo step, and
    /// only such steps are autosaved.
    bool (*is_busy)(void *user);
    void *user;
} session_activity;
