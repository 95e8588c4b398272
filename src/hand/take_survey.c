// What a whole take tells of the hand that made it.
#include "hand/take.h"

#include "base/error.h"
#include "hand/tracker.h"

// A hand's size and its side are told from this many samples at most, spread over the take.
enum { MEASURED_SAMPLES = 255, JUDGED_SAMPLES = 16 };

// A flat hand fits either side about as well.
static const double CLEARLY_BETTER = 0.7;

static int compare_lengths(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double glaise_take_hand_size(const glaise_take *take) {
    skeleton usual;
    skeleton_make(&usual, GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
    double lengths[LANDMARKS][MEASURED_SAMPLES];
    size_t count = 0, stride = take->samples.count / MEASURED_SAMPLES + 1;
    glaise_hand_input input;
    for (size_t at = 0; count < MEASURED_SAMPLES && glaise_take_get(take, at, &input);) {
        bool usable = input.form == GLAISE_FORM_LANDMARKS && tracker_can_use(&usual, &input);
        for (int i = 0; usable && i < LANDMARKS; i++) {
            lengths[i][count] = landmark_bone_length(input.landmarks, i);
        }
        count += usable;
        at += usable ? stride : 1;
    }
    if (!count) {
        return 0;
    }
    double medians[LANDMARKS];
    for (int i = 0; i < LANDMARKS; i++) {
        qsort(lengths[i], count, sizeof(double), compare_lengths);
        medians[i] = lengths[i][count / 2];
    }
    return fmin(fmax(landmarks_size(&usual, medians), GLAISE_MIN_HAND_SIZE), GLAISE_MAX_HAND_SIZE);
}

glaise_status take_check_tracked(const glaise_take *take, glaise_error *error) {
    skeleton usual;
    skeleton_make(&usual, GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
    bool has[GLAISE_FORM_LANDMARKS + 1] = {false};
    double size = 0;
    glaise_hand_input input;
    for (size_t at = 0; glaise_take_get(take, at, &input); at++) {
        if (tracker_can_use(&usual, &input)) {
            return GLAISE_OK;
        }
        has[input.form] = true;
        size = size > 0 ? size : landmarks_measure(&usual, input.landmarks);
    }
    if (size > 0) {
        return FAIL(
            error, GLAISE_ERROR_DATA,
            "the landmarks show a hand %.3g mm long, not %g to %g: give them in millimetres", size,
            GLAISE_MIN_HAND_SIZE, GLAISE_MAX_HAND_SIZE);
    }
    return FAIL(error, GLAISE_ERROR_DATA, "the take never shows a hand: %s",
                has[GLAISE_FORM_LANDMARKS] ? "give the landmarks in MediaPipe's order"
                : has[GLAISE_FORM_PRESSURES]
                    ? "give a rotation that is not zero, such as qw = 1, and a wrist within 1e6 mm"
                : has[GLAISE_FORM_LOST] ? "every sample has a number missing, and counts as lost"
                                        : "it has no samples");
}

glaise_status take_judge_side(const glaise_take *take, glaise_side side, bool *mirrored,
                              glaise_error *error) {
    double misses[SIDE_COUNT] = {0};
    for (glaise_side tried = GLAISE_RIGHT; tried <= GLAISE_LEFT; tried++) {
        skeleton s;
        skeleton_make(&s, tried, GLAISE_USUAL_HAND_SIZE);
        glaise_hand_input input;
        for (size_t at = 0; glaise_take_get(take, at, &input); at++) {
            if (input.side == side && input.form == GLAISE_FORM_LANDMARKS &&
                tracker_can_use(&s, &input)) {
                landmark_fit fit = {0};
                TRY(landmarks_fit(&s, input.landmarks, landmarks_measure(&s, input.landmarks), &fit,
                                  error));
                misses[tried] += fit.miss;
                at += take->samples.count / JUDGED_SAMPLES;
            }
        }
    }
    *mirrored = misses[!side] < CLEARLY_BETTER * misses[side];
    return GLAISE_OK;
}
