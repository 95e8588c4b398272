// Which joints move each point of the skin.
#pragma once

#include "hand/skin_form.h"

enum { SKIN_INFLUENCES = 4, SKIN_WRIST = JOINTS };

/// The heaviest come first, and they sum to 1.
typedef struct skin_weights {
    float weights[SKIN_INFLUENCES];
    uint8_t joints[SKIN_INFLUENCES]; ///< or SKIN_WRIST
} skin_weights;

skin_weights skin_weigh(const skin_form *form, glaise_vec3 point);
