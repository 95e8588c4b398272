// Deforming clay by a free-form lattice.
#include "base/error.h"
#include "clay/pose/figure.h"

#include <glaise/posing.h>

// The band of distances cannot be stretched or squeezed much further than three times.
static const double MOST_GROWTH = 27;

// A cube that is stretched further than this lands on too many bricks, and tears the band.
static const double MOST_STRETCH = 10;

// A fold in a corner only leaves a crease. More than this share of the clay is a mistake.
static const double MOST_INVERTED = 0.1;

enum { SQUARINGS = 16 };

// Means over the clay.
typedef struct deformation {
    double growth, inverted, most_stretch;
    glaise_vec3 center;
    mat3 strain; // squared, along the axes of the deformed clay
} deformation;

static mat3 times_transposed(mat3 m) {
    return mat3_add_outer(mat3_add_outer(mat3_add_outer((mat3){0}, m.x, m.x), m.y, m.y), m.z, m.z);
}

static deformation measure(const body *b) {
    deformation sum = {0};
    double total = 0;
    for (int c = 0; c < b->element_count; c++) {
        const chunk *part = &b->lattice->cut.chunks.items[c];
        mat3 axes = body_deformation(b, c);
        double growth = mat3_determinant(axes);
        mat3 strain = mat3_add_scaled(times_transposed(axes), mat3_identity(), -1);
        total += part->fill;
        sum.growth += part->fill * growth;
        sum.inverted += growth > 0 ? 0 : part->fill;
        sum.most_stretch = fmax(sum.most_stretch, mat3_norm(axes));
        sum.center = vec3_add_scaled(sum.center, body_carry(b, c, part->center), part->fill);
        sum.strain = mat3_add_scaled(sum.strain, times_transposed(strain), part->fill);
    }
    if (total == 0) {
        return (deformation){.growth = 1};
    }
    return (deformation){sum.growth / total, sum.inverted / total, sum.most_stretch,
                         glaise_vec3_scale(sum.center, 1 / total), sum.strain};
}

// Squash and stretch: undoes the growth in the directions that were strained least.
static void restore_volume(body *b, const deformation *d) {
    double strain = d->strain.x.x + d->strain.y.y + d->strain.z.z;
    if (strain < 1e-12) {
        return;
    }
    // The shares have a trace of 1, so this exponential has a determinant of 1 over the growth.
    mat3 shares = mat3_add_scaled(mat3_scale(mat3_identity(), 0.5), d->strain, -0.5 / strain);
    mat3 scaling = mat3_add_scaled(mat3_identity(), shares, -log(d->growth) / (1 << SQUARINGS));
    for (int i = 0; i < SQUARINGS; i++) {
        scaling = times_transposed(scaling);
    }
    for (int node = 0; node < b->lattice->node_count; node++) {
        b->positions[node] = glaise_vec3_add(
            d->center, mat3_apply(scaling, glaise_vec3_sub(b->positions[node], d->center)));
    }
}

static glaise_status check_deformation(const deformation *d, glaise_error *error) {
    if (!(d->most_stretch <= MOST_STRETCH) || !isfinite(d->growth)) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "the lattice stretches the clay by more than %g times", MOST_STRETCH);
    }
    if (d->inverted > MOST_INVERTED) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "the lattice flattens %.0f%% of the clay or turns it inside out: keep its "
                    "points from crossing",
                    100 * d->inverted);
    }
    if (d->growth > MOST_GROWTH || d->growth < 1 / MOST_GROWTH) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "the lattice scales the volume by %.3g, past the limit of %g times either way: "
                    "scale the clay by a move first",
                    d->growth, MOST_GROWTH);
    }
    return GLAISE_OK;
}

static glaise_status follow(body *b, double cell, const glaise_lattice *cage,
                            glaise_volume_rule volume, double *growth, glaise_error *error) {
    for (int node = 0; node < b->lattice->node_count; node++) {
        glaise_vec3 rest = glaise_vec3_scale(b->positions[node], cell);
        b->positions[node] = glaise_vec3_scale(glaise_lattice_apply(cage, rest, NULL), 1 / cell);
    }
    deformation d = measure(b);
    TRY(check_deformation(&d, error));
    if (volume == GLAISE_VOLUME_SCALED) {
        *growth = d.growth;
    } else {
        restore_volume(b, &d);
    }
    return GLAISE_OK;
}

glaise_status glaise_clay_deform(const glaise_clay *rest, const glaise_lattice *cage,
                                 glaise_volume_rule volume, const glaise_monitor *monitor,
                                 glaise_clay **deformed, glaise_error *error) {
    *deformed = NULL;
    figure f;
    body b = {0};
    double growth = 1;
    glaise_status status = figure_create(&f, rest, error);
    if (status == GLAISE_OK) {
        status = figure_body(&f, &b) ? follow(&b, rest->now.cell, cage, volume, &growth, error)
                                     : fail_memory(error);
    }
    if (status == GLAISE_OK) {
        status = figure_cast(&f, &b, growth, monitor, deformed, error);
    }
    body_release(&b);
    figure_release(&f);
    return status;
}
