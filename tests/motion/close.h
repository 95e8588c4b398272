#pragma once

#include "support/check.h"

#define CHECK_CLOSE(point, expected, tolerance)                                                    \
    CHECK_BELOW(glaise_vec3_distance(point, expected), tolerance)
