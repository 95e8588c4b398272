/// Turning the readings of five pressure sensors, in any unit, into the hand's pressures.
#ifndef GLAISE_CALIBRATION_H
#define GLAISE_CALIBRATION_H

#include <glaise/hand.h>

/// What was read while the hand kept one pose.
typedef struct glaise_readings {
    size_t count;
    double mean[GLAISE_FINGERS], low[GLAISE_FINGERS], high[GLAISE_FINGERS];
} glaise_readings;

/// Zero it, then record a moment of each pose. A sensor may read less as it is squeezed.
typedef struct glaise_calibration {
    glaise_readings rest, squeeze;
} glaise_calibration;

/// Adds one reading of each sensor to `rest` or `squeeze`. Refuses any that is not finite.
GLAISE_API glaise_status glaise_readings_add(glaise_readings *readings,
                                             const double raw[GLAISE_FINGERS], glaise_error *error);

/// Refuses a pose with no readings, and a sensor whose squeeze lies within its noise at rest.
GLAISE_API glaise_status glaise_calibration_check(const glaise_calibration *calibration,
                                                  glaise_error *error);

/// `absolute` is the way from rest towards the squeeze, in the sensors' unit, and `relative` its
/// share of the whole way, from 0 to 1. Both stop at the ends, and either may be NULL. A reading
/// that is not finite gives NaN, which glaise_hands_feed takes as lost.
GLAISE_API glaise_status glaise_calibration_apply(const glaise_calibration *calibration,
                                                  const double raw[GLAISE_FINGERS],
                                                  double absolute[GLAISE_FINGERS],
                                                  double relative[GLAISE_FINGERS],
                                                  glaise_error *error);

#endif
