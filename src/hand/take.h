#pragma once

#include "base/array.h"
#include "hand/names.h"

#include <glaise/take.h>

/// A take keeps its numbers as whole millionths.
#define MILLION 1e6

enum { PRESSURE_VALUES = 7 + GLAISE_FINGERS, LANDMARK_VALUES = 3 * GLAISE_HAND_LANDMARKS };

typedef struct take_sample {
    int64_t time;
    uint32_t first_value;
    uint8_t side, form, buttons, mode;
} take_sample;

struct glaise_take {
    ARRAY(take_sample) samples;
    ARRAY(int64_t) values;
    int64_t start, end;
    size_t counts[SIDE_COUNT];
    int64_t latest[SIDE_COUNT];
};

static inline size_t form_value_count(glaise_hand_form form) {
    return form == GLAISE_FORM_LANDMARKS   ? LANDMARK_VALUES
           : form == GLAISE_FORM_PRESSURES ? PRESSURE_VALUES
                                           : 0;
}

/// One of the numbers of the input's form, in the order of a take's columns.
double *input_value(glaise_hand_input *input, size_t index);

/// Refuses a take that never shows a hand, and says what it shows instead.
glaise_status take_check_tracked(const glaise_take *take, glaise_error *error);

/// Whether this hand's landmarks fit the other hand clearly better.
glaise_status take_judge_side(const glaise_take *take, glaise_side side, bool *mirrored,
                              glaise_error *error);
