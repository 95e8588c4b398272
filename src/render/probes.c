#include "render/probes.h"

#include "base/array.h"
#include "base/error.h"
#include "base/pool.h"

// The grid runs past the picture, so that each probe that a pixel uses has all its neighbours.
enum { BORDER = 2, BLEND_REACH = METER_BLOCK / 2 };

// A probe this many spacings off a spot's surface is on another fold, and tells nothing of it.
static const double FOLD_DEPTH = 2;
// Nor does one whose normal is turned past this cosine. Likeness is whole up to the second one,
// since any uneven weight in a block lets grain through.
static const double UNLIKE_COSINE = 0.3, LIKE_COSINE = 0.85;
// With less weight than this from its probes, a spot takes a reading of its own.
static const double LEAST_WEIGHT = 0.01;

typedef struct probe {
    float point[3], normal[3]; ///< the normal is zero where the ray hit nothing
    reading reading;
} probe;

probes probes_plan(probe_layer layer, const probe_effort *effort, const render_settings *settings) {
    int spacing = (int)ceil(sqrt((double)settings->width * settings->height / effort->most));
    spacing = spacing > effort->spacing ? spacing : effort->spacing;
    return (probes){.layer = layer,
                    .effort = effort,
                    .spacing = spacing,
                    .columns = settings->width / spacing + 2 * BORDER + 1,
                    .rows = settings->height / spacing + 2 * BORDER + 1};
}

static size_t index_of(const probes *p, int column, int row) {
    return (size_t)row * (size_t)p->columns + (size_t)column;
}

double probes_memory(const probes *p) {
    return (double)index_of(p, 0, p->rows) * (double)(sizeof *p->grid + sizeof *p->blended);
}

static spot spot_of(const probe *at) {
    return (spot){.point = {at->point[0], at->point[1], at->point[2]},
                  .normal = {at->normal[0], at->normal[1], at->normal[2]}};
}

static double ramp(double value, double from, double to) {
    double t = (value - from) / (to - from);
    return t < 0 ? 0 : t > 1 ? 1 : t;
}

// From 0 to 1: how well a probe speaks for a spot.
static double likeness(const probes *p, const spot *at, const probe *other) {
    if (p->layer == PROBES_ON_FLOOR) {
        return 1;
    }
    spot there = spot_of(other);
    double turned = ramp(glaise_vec3_dot(at->normal, there.normal), UNLIKE_COSINE, LIKE_COSINE);
    glaise_vec3 between = glaise_vec3_lerp(at->normal, there.normal, 0.5);
    double off = fabs(glaise_vec3_dot(glaise_vec3_sub(there.point, at->point), between));
    double depth = FOLD_DEPTH * p->spacing * p->camera->pixel * CAMERA_DISTANCE;
    return turned * ramp(off, depth, depth / 2);
}

static probe take_probe(const probes *p, int column, int row) {
    ray r = camera_ray(p->camera, (column - BORDER + 0.5) * p->spacing,
                       (row - BORDER + 0.5) * p->spacing);
    spot at;
    const stage *s = p->meter->stage;
    if (!(p->layer == PROBES_ON_CLAY ? stage_hit_clay(s, &r, &at) : stage_hit_floor(s, &r, &at))) {
        return (probe){0};
    }
    int phase = column % METER_BLOCK + row % METER_BLOCK * METER_BLOCK;
    return (probe){{(float)at.point.x, (float)at.point.y, (float)at.point.z},
                   {(float)at.normal.x, (float)at.normal.y, (float)at.normal.z},
                   meter_read(p->meter, &at, phase)};
}

static void measure_rows(void *job, size_t begin, size_t end, int worker) {
    (void)worker;
    const probes *p = job;
    for (int row = (int)begin; row < (int)end; row++) {
        for (int column = 0; column < p->columns; column++) {
            p->grid[index_of(p, column, row)] = take_probe(p, column, row);
        }
    }
}

static reading blend_block(const probes *p, int column, int row) {
    const probe *middle = &p->grid[index_of(p, column, row)];
    reading total = {0};
    if (middle->reading.sums[SKY_SOUGHT] <= 0) {
        return total;
    }
    spot at = spot_of(middle);
    for (int y = row - BLEND_REACH; y <= row + BLEND_REACH; y++) {
        for (int x = column - BLEND_REACH; x <= column + BLEND_REACH; x++) {
            const probe *other = &p->grid[index_of(p, x, y)];
            reading_add(&total, &other->reading, (float)likeness(p, &at, other));
        }
    }
    return total;
}

static void blend_rows(void *job, size_t begin, size_t end, int worker) {
    (void)worker;
    const probes *p = job;
    for (int row = (int)begin + BLEND_REACH; row < (int)end + BLEND_REACH; row++) {
        for (int column = BLEND_REACH; column < p->columns - BLEND_REACH; column++) {
            p->blended[index_of(p, column, row)] = blend_block(p, column, row);
        }
    }
}

glaise_status probes_measure(probes *p, glaise_context *context, const stage *s, const camera *c,
                             const glaise_monitor *monitor, glaise_error *error) {
    p->meter = malloc(sizeof *p->meter);
    p->camera = c;
    p->grid = array_allocate(index_of(p, 0, p->rows), sizeof *p->grid);
    p->blended = calloc(index_of(p, 0, p->rows), sizeof *p->blended);
    if (!p->meter || !p->grid || !p->blended) {
        return fail_memory(error);
    }
    meter_start(p->meter, s, c, p->effort->rays, p->effort->bounces);
    const char *name = p->layer == PROBES_ON_CLAY ? "lighting the clay" : "lighting the floor";
    TRY(parallel_for_monitored(context, (size_t)p->rows, 1, measure_rows, p, name, monitor, error));
    parallel_for(context, (size_t)(p->rows - 2 * BLEND_REACH), 4, blend_rows, p);
    return GLAISE_OK;
}

void probes_free(probes *p) {
    free(p->meter);
    free(p->grid);
    free(p->blended);
}

exposure probes_exposure(const probes *p, const spot *at, double x, double y) {
    double across = x / p->spacing + BORDER - 0.5, down = y / p->spacing + BORDER - 0.5;
    int column = (int)across, row = (int)down;
    const double by_column[2] = {column + 1 - across, across - column};
    const double by_row[2] = {row + 1 - down, down - row};
    reading total = {0};
    double total_weight = 0;
    for (int corner = 0; corner < 4; corner++) {
        size_t index = index_of(p, column + corner % 2, row + corner / 2);
        double weight =
            by_column[corner % 2] * by_row[corner / 2] * likeness(p, at, &p->grid[index]);
        reading_add(&total, &p->blended[index], (float)weight);
        total_weight += weight;
    }
    if (total_weight < LEAST_WEIGHT) {
        total = meter_read(p->meter, at, (column + row) % METER_PHASES);
    }
    return reading_exposure(&total);
}
