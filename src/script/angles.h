// Scripts and commands speak in degrees, and the library in radians.
#pragma once

#include <glaise/math.h>

static inline double radians_from_degrees(double degrees) {
    return fmod(degrees, 360) / 180 * GLAISE_PI;
}
