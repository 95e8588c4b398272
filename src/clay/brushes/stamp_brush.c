// Prints a picture of heights on the surface, once or at a spacing along the stroke.
#include "base/error.h"
#include "base/memory.h"
#include "clay/brushes/dabs/dab.h"

// In radii, at full strength: the height of white.
static const double HEIGHT = 0.25;

// In cells: each spot takes the mean of a square this wide, or finer lines would alias.
static const double BLUR = 1.5;

// In radii. The picture's corners lie at 1.41, and beyond them it fades out into the clay's depth.
#define REACH 1.55
static const double CORNER = 1.35;

// Of the radius: the picture fades out over this margin, so that its frame leaves no step.
static const double MARGIN = 0.08;

// In radii. Closer stamps only blur, and each costs as much as the last.
static const double LEAST_SPACING = 0.05;

// Each entry is the sum of the pixels above and left of that corner.
typedef struct picture {
    int width, height;
    bool follows_stroke;
    double sums[];
} picture;

enum { RIGHT_X, RIGHT_Y, UP_X, UP_Y };

static void study(dab *d, spot *spots, size_t count) {
    (void)spots;
    (void)count;
    glaise_vec3 up = {1, 0, 0};
    if (!((const picture *)d->settings)->follows_stroke || !d->has_heading) {
        up = dab_from_grid(d, glaise_quat_rotate(d->rotation, (glaise_vec3){0, 1, 0}));
        if (fabs(up.z) > 0.99) {
            up = dab_from_grid(d, glaise_quat_rotate(d->rotation, (glaise_vec3){0, 0, -up.z}));
        }
        up = glaise_vec3_normalize((glaise_vec3){up.x, up.y, 0});
    }
    d->notes[UP_X] = up.x;
    d->notes[UP_Y] = up.y;
    d->notes[RIGHT_X] = d->reflected ? -up.y : up.y;
    d->notes[RIGHT_Y] = d->reflected ? up.x : -up.x;
}

static double sum_to(const picture *p, double x, double y) {
    x = clamped(x, 0, p->width);
    y = clamped(y, 0, p->height);
    int column = int_min((int)x, p->width - 1);
    int row = int_min((int)y, p->height - 1);
    const double *above = p->sums + (size_t)row * (size_t)(p->width + 1) + column;
    const double *below = above + p->width + 1;
    double top = above[0] + (x - column) * (above[1] - above[0]);
    double bottom = below[0] + (x - column) * (below[1] - below[0]);
    return top + (y - row) * (bottom - top);
}

static double lift(const dab *d, spot *s) {
    const picture *p = d->settings;
    double per_cell = int_max(p->width, p->height) / (2 * d->radius);
    double x =
        p->width / 2.0 + per_cell * (s->at.x * d->notes[RIGHT_X] + s->at.y * d->notes[RIGHT_Y]);
    double y = p->height / 2.0 - per_cell * (s->at.x * d->notes[UP_X] + s->at.y * d->notes[UP_Y]);
    double margin = MARGIN * d->radius * per_cell;
    double fade = eased(fabs(x - p->width / 2.0) - p->width / 2.0, 0, -margin) *
                  eased(fabs(y - p->height / 2.0) - p->height / 2.0, 0, -margin) *
                  eased(s->distance, REACH, CORNER);
    if (fade == 0) {
        return 0;
    }
    double half = clamped(BLUR * per_cell, 1, INFINITY) / 2;
    double sum = sum_to(p, x + half, y + half) - sum_to(p, x - half, y + half) -
                 sum_to(p, x + half, y - half) + sum_to(p, x - half, y - half);
    return spot_raise(s, HEIGHT * d->radius * d->strength * fade * sum / (4 * half * half));
}

static glaise_status check_stamp(const glaise_stamp *stamp, glaise_error *error) {
    if (!stamp->heights) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "the brush \"stamp\" needs a picture as its stamp");
    }
    if (int_min(stamp->width, stamp->height) < 1 ||
        int_max(stamp->width, stamp->height) > GLAISE_MAX_STAMP_SIDE) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a stamp's sides must be from 1 to %d pixels, not %d x %d",
                    GLAISE_MAX_STAMP_SIDE, stamp->width, stamp->height);
    }
    if (stamp->spacing != 0 && !(stamp->spacing >= LEAST_SPACING && isfinite(stamp->spacing))) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a stamp's spacing must be at least %g radii, not %g", LEAST_SPACING,
                    stamp->spacing);
    }
    return GLAISE_OK;
}

static glaise_status sum_pixels(const glaise_stamp *stamp, picture *p, glaise_error *error) {
    *p = (picture){stamp->width, stamp->height, stamp->follows_stroke};
    size_t stride = (size_t)stamp->width + 1;
    memset(p->sums, 0, stride * sizeof *p->sums);
    const float *pixel = stamp->heights;
    for (int y = 0; y < stamp->height; y++) {
        const double *above = p->sums + (size_t)y * stride;
        double *row = p->sums + (size_t)(y + 1) * stride;
        double along = row[0] = 0;
        for (int x = 0; x < stamp->width; x++, pixel++) {
            if (!(fabsf(*pixel) <= 1)) {
                return FAIL(error, GLAISE_ERROR_ARGUMENT,
                            "a stamp's heights must be from -1 to 1, not %g at pixel %d, %d",
                            (double)*pixel, x, y);
            }
            along += *pixel;
            row[x + 1] = above[x + 1] + along;
        }
    }
    return GLAISE_OK;
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    static const dab_rule rule = {.lift = lift, .study = study, .reach = REACH, .is_stamp = true};
    const glaise_stamp *stamp = &def->stamp;
    TRY(check_stamp(stamp, error));
    TRY(dabs_begin(&rule, clay, def, tool_count, state, error));
    size_t size =
        sizeof(picture) + (size_t)(stamp->width + 1) * (size_t)(stamp->height + 1) * sizeof(double);
    glaise_context *context = clay->now.grid.context;
    TRY(memory_check(context, (double)size, "a stamp of this size", error));
    picture *p = memory_take(context, size);
    double own_length = 2.0 * stamp->height / int_max(stamp->width, stamp->height);
    double usual_spacing = stamp->follows_stroke ? fmax(own_length, LEAST_SPACING) : 2;
    *dabs_settings(*state) = (dab_settings){
        p, size, stamp->spacing > 0 ? stamp->spacing : usual_spacing, stamp->follows_stroke};
    return p ? sum_pixels(stamp, p, error) : memory_exhausted(context, error);
}

const brush_kind STAMP_BRUSH = {
    .name = "stamp", .begin = begin, DAB_FUNCTIONS, .inverts = true, .usual_strength = 0.4};
