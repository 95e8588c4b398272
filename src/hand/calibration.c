#include <glaise/calibration.h>

#include "base/error.h"
#include "hand/names.h"

glaise_status glaise_readings_add(glaise_readings *readings, const double raw[GLAISE_FINGERS],
                                  glaise_error *error) {
    for (int i = 0; i < GLAISE_FINGERS; i++) {
        if (!isfinite(raw[i])) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT, "the %s's sensor gave no finite reading",
                        FINGER_NAMES[i]);
        }
    }
    bool first = readings->count++ == 0;
    for (int i = 0; i < GLAISE_FINGERS; i++) {
        double mean = first ? raw[i] : readings->mean[i];
        readings->mean[i] = mean + (raw[i] - mean) / (double)readings->count;
        readings->low[i] = first ? raw[i] : fmin(readings->low[i], raw[i]);
        readings->high[i] = first ? raw[i] : fmax(readings->high[i], raw[i]);
    }
    return GLAISE_OK;
}

glaise_status glaise_calibration_check(const glaise_calibration *calibration, glaise_error *error) {
    const glaise_readings *rest = &calibration->rest;
    if (!rest->count || !calibration->squeeze.count) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "record the sensors %s first",
                    rest->count ? "at a full squeeze" : "at rest");
    }
    for (int i = 0; i < GLAISE_FINGERS; i++) {
        double squeeze = calibration->squeeze.mean[i];
        if (!(fabs(squeeze - rest->mean[i]) > rest->high[i] - rest->low[i])) {
            return FAIL(error, GLAISE_ERROR_DATA,
                        "the %s's sensor has no range: it read %g to %g at rest, and %g when "
                        "squeezed: check its contact, and record both again",
                        FINGER_NAMES[i], rest->low[i], rest->high[i], squeeze);
        }
    }
    return GLAISE_OK;
}

glaise_status glaise_calibration_apply(const glaise_calibration *calibration,
                                       const double raw[GLAISE_FINGERS],
                                       double absolute[GLAISE_FINGERS],
                                       double relative[GLAISE_FINGERS], glaise_error *error) {
    TRY(glaise_calibration_check(calibration, error));
    for (int i = 0; i < GLAISE_FINGERS; i++) {
        double rest = calibration->rest.mean[i];
        double range = calibration->squeeze.mean[i] - rest;
        double share = isfinite(raw[i]) ? fmin(fmax((raw[i] - rest) / range, 0), 1) : (double)NAN;
        if (absolute) {
            absolute[i] = share * fabs(range);
        }
        if (relative) {
            relative[i] = share;
        }
    }
    return GLAISE_OK;
}
