// The bones of a rig: those that it was given, or else those that its joints imply.
#pragma once

#include "clay/pose/figure.h"
#include "clay/pose/weights.h"

/// Lists the bones that meet the clay, in cells. `frames` are the joints' at rest.
glaise_status bones_find(bone_list *bones, figure *f, const glaise_rig_def *def,
                         const glaise_pose *frames, const glaise_monitor *monitor,
                         glaise_error *error);
