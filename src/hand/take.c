#include "hand/take.h"

#include "base/def.h"
#include "base/error.h"

// Millionths of these are exact in a double. Seconds since 1970 fit until the year 2223.
static const double LATEST_TIME = 8e9, LARGEST_VALUE = 1e9;

glaise_status glaise_take_create(glaise_take **take, glaise_error *error) {
    *take = calloc(1, sizeof **take);
    return *take ? GLAISE_OK : fail_memory(error);
}

void glaise_take_destroy(glaise_take *take) {
    if (take) {
        free(take->samples.items);
        free(take->values.items);
        free(take);
    }
}

static double *coordinate(glaise_vec3 *point, size_t axis) {
    return axis == 0 ? &point->x : axis == 1 ? &point->y : &point->z;
}

double *input_value(glaise_hand_input *input, size_t index) {
    if (input->form == GLAISE_FORM_LANDMARKS) {
        return coordinate(&input->landmarks[index / 3], index % 3);
    }
    glaise_quat *q = &input->wrist.rotation;
    double *turn[] = {&q->x, &q->y, &q->z, &q->w};
    return index < 3   ? coordinate(&input->wrist.position, index)
           : index < 7 ? turn[index - 3]
                       : &input->pressures[index - 7];
}

static glaise_status check_time(const glaise_take *take, glaise_side side, double seconds,
                                glaise_error *error) {
    if (!(fabs(seconds) <= LATEST_TIME)) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "the time %.15g is not within %g of 0: give times in seconds", seconds,
                    LATEST_TIME);
    }
    int64_t time = llround(seconds * MILLION);
    if (take->counts[side] && time < take->latest[side]) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "the %s hand's time runs backwards, from %.16g to %.16g: sort the rows by time",
                    SIDE_NAMES[side], (double)take->latest[side] / MILLION, (double)time / MILLION);
    }
    double span = fmax((double)(time - take->start), (double)(take->end - time)) / MILLION;
    if (take->samples.count && span > GLAISE_MAX_TAKE_SECONDS) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "the take would last %.10g seconds, and the limit is %d: give times in "
                    "seconds, or split it",
                    span, GLAISE_MAX_TAKE_SECONDS);
    }
    return GLAISE_OK;
}

static glaise_status check_sample(const glaise_take *take, const glaise_hand_input *input,
                                  glaise_error *error) {
    if ((unsigned)input->side >= SIDE_COUNT || (unsigned)input->form > GLAISE_FORM_LANDMARKS ||
        (unsigned)input->mode >= WRIST_MODE_COUNT || input->buttons >> BUTTON_COUNT) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "the sample's side, form, mode or buttons are not ones that a hand has");
    }
    if (take->samples.count == GLAISE_MAX_TAKE_SAMPLES) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "a take may have %d samples at most: split it",
                    GLAISE_MAX_TAKE_SAMPLES);
    }
    return check_time(take, input->side, input->time, error);
}

glaise_status glaise_take_append(glaise_take *take, const glaise_hand_input *sample,
                                 glaise_error *error) {
    glaise_hand_input input = glaise_hand_input_defaults();
    TRY(DEF_READ(&input, sample, error));
    TRY(check_sample(take, &input, error));
    for (size_t i = 0; i < form_value_count(input.form); i++) {
        input.form = fabs(*input_value(&input, i)) <= LARGEST_VALUE ? input.form : GLAISE_FORM_LOST;
    }
    size_t count = form_value_count(input.form);
    take_sample kept = {llround(input.time * MILLION), (uint32_t)take->values.count,
                        (uint8_t)input.side,           (uint8_t)input.form,
                        (uint8_t)input.buttons,        (uint8_t)input.mode};
    if (!ARRAY_RESERVE(&take->values, take->values.count + count + 1) ||
        !ARRAY_PUSH(&take->samples, kept)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        take->values.items[take->values.count++] = llround(*input_value(&input, i) * MILLION);
    }
    bool first = take->samples.count == 1;
    take->start = first || kept.time < take->start ? kept.time : take->start;
    take->end = first || kept.time > take->end ? kept.time : take->end;
    take->counts[input.side]++;
    take->latest[input.side] = kept.time;
    return GLAISE_OK;
}

size_t glaise_take_count(const glaise_take *take) {
    return take->samples.count;
}

bool glaise_take_get(const glaise_take *take, size_t index, glaise_hand_input *sample) {
    *sample = glaise_hand_input_defaults();
    if (index >= take->samples.count) {
        return false;
    }
    const take_sample *kept = &take->samples.items[index];
    sample->time = (double)kept->time / MILLION;
    sample->side = (glaise_side)kept->side;
    sample->form = (glaise_hand_form)kept->form;
    sample->buttons = kept->buttons;
    sample->mode = (glaise_wrist_mode)kept->mode;
    for (size_t i = 0; i < form_value_count(sample->form); i++) {
        *input_value(sample, i) = (double)take->values.items[kept->first_value + i] / MILLION;
    }
    return true;
}

double glaise_take_duration(const glaise_take *take) {
    return (double)(take->end - take->start) / MILLION;
}

bool glaise_take_has_hand(const glaise_take *take, glaise_side side) {
    return (unsigned)side < SIDE_COUNT && take->counts[side] > 0;
}
