#include "clay/drag/neck.h"

// A section starts to neck when it has lengthened this much between two lattices, and goes on while
// it lengthens by the second figure.
static const double STARTING_STRETCH = 1.3;
static const double LASTING_STRETCH = 1.12;

// It tears at this stretch in all, when its radius is down to under a half, or at a radius in cells
// that the grid can no longer hold.
static const double TEARING_STRETCH = 4.5;
static const double LEAST_RADIUS = 1.8;

static const double MOST_WEAKNESS = 0.94;

// The torn ends are blunt cones of this slope, this far apart at their tips.
static const double TIP_SLOPE = 0.7;
static const double TIP_GAP = 2;

static double fill_of(const body *b, int chunk_index) {
    return b->lattice->cut.chunks.items[chunk_index].fill;
}

static glaise_vec3 place_of(const body *b, int chunk_index) {
    return body_carry(b, chunk_index, b->lattice->cut.chunks.items[chunk_index].center);
}

// F F^T, whose largest eigenvector is the direction of most stretch.
static mat3 stretch_tensor(const body *b, int chunk_index) {
    mat3 f = body_deformation(b, chunk_index);
    mat3 zero = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    return mat3_add_outer(mat3_add_outer(mat3_add_outer(zero, f.x, f.x), f.y, f.y), f.z, f.z);
}

static glaise_vec3 main_axis(mat3 tensor) {
    glaise_vec3 axis = tensor.x.x > fmax(tensor.y.y, tensor.z.z) ? tensor.x
                       : tensor.y.y > tensor.z.z                 ? tensor.y
                                                                 : tensor.z;
    for (int i = 0; i < 12; i++) {
        axis = glaise_vec3_normalize(mat3_apply(tensor, axis));
    }
    return axis;
}

// Averaged over the chunks around, so that a twist's shear and a bend's two sides cancel.
static mat3 tension_around(const body *b, int chunk_index) {
    mat3 sum = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    double fill = 0;
    for (int i = 0; i < AROUND; i++) {
        int other = lattice_neighbour(b->lattice, chunk_index, i);
        if (other != NO_CHUNK) {
            sum = mat3_add_scaled(sum, stretch_tensor(b, other), fill_of(b, other));
            fill += fill_of(b, other);
        }
    }
    return mat3_scale(sum, 1 / fill);
}

// The stretched chunk nearest to the middle of all the stretch. `scores` has room for the elements.
static int find_seed(const body *b, double *scores) {
    glaise_vec3 middle = {0, 0, 0};
    double total = 0;
    for (int i = 0; i < b->element_count; i++) {
        int c = b->elements[i].chunk;
        scores[i] = 0;
        if (strain_of(body_deformation(b, c)) > LASTING_STRETCH - 1) {
            mat3 tensor = tension_around(b, c);
            scores[i] =
                pow(fmax(sqrt(glaise_vec3_norm(mat3_apply(tensor, main_axis(tensor)))) - 1, 0), 4);
        }
        middle = vec3_add_scaled(middle, place_of(b, c), scores[i] * fill_of(b, c));
        total += scores[i] * fill_of(b, c);
    }
    int seed = NO_CHUNK;
    double best = 0;
    for (int i = 0; total > 0 && i < b->element_count; i++) {
        int c = b->elements[i].chunk;
        double apart = glaise_vec3_distance(place_of(b, c), glaise_vec3_scale(middle, 1 / total)) /
                       b->lattice->cut.side;
        double score = scores[i] * sqrt(fill_of(b, c)) / (4 + apart * apart);
        seed = score > best ? c : seed;
        best = fmax(best, score);
    }
    return seed;
}

typedef struct section {
    glaise_vec3 center;
    mat3 tension;
    double radius;
} section;

// The clay that is connected to the seed within a slab across the axis, weighted by a tent so that
// the result does not jump with the lattice.
static section measure_section(const body *b, int seed, glaise_vec3 through, glaise_vec3 axis,
                               chunk_walk *walk) {
    double side = b->lattice->cut.side;
    double half_width =
        1.5 * side * glaise_vec3_norm(mat3_apply_transposed(body_deformation(b, seed), axis));
    // A wide section's centre can lie in a slab that misses the seed, and would pass for a thread.
    if (fabs(glaise_vec3_dot(glaise_vec3_sub(place_of(b, seed), through), axis)) > half_width / 2) {
        through = place_of(b, seed);
    }
    section s = {0};
    double total = 0;
    chunk_walk_start(walk, seed);
    for (int c; (c = chunk_walk_next(walk)) != NO_CHUNK;) {
        glaise_vec3 place = place_of(b, c);
        double nearness =
            1 - fabs(glaise_vec3_dot(glaise_vec3_sub(place, through), axis)) / half_width;
        double weight = fmax(nearness, 0) * fill_of(b, c);
        s.center = vec3_add_scaled(s.center, place, weight);
        s.tension = mat3_add_scaled(s.tension, stretch_tensor(b, c), weight);
        total += weight;
        if (weight > 0) {
            chunk_walk_spread(walk, b->lattice, c);
        }
    }
    return (section){glaise_vec3_scale(s.center, 1 / total), mat3_scale(s.tension, 1 / total),
                     sqrt(total * pow(side, 3) / half_width / GLAISE_PI)};
}

static void follow_from(neck *n, const body *b, int seed, chunk_walk *walk) {
    section s = {place_of(b, seed), tension_around(b, seed), 0};
    glaise_vec3 axis;
    for (int refinement = 0; refinement < 2; refinement++) {
        axis = main_axis(s.tension);
        s = measure_section(b, seed, s.center, axis, walk);
    }
    double stretch = sqrt(glaise_vec3_dot(axis, mat3_apply(s.tension, axis)));
    bool same = n->stretch > 0 &&
                glaise_vec3_distance(s.center, n->center) < 4 * (n->radius + b->lattice->cut.side);
    bool necking = stretch > (same ? LASTING_STRETCH : STARTING_STRETCH);
    *n = (neck){necking ? stretch * (same ? n->stretch : 1) : 0, s.center, axis, s.radius};
}

bool neck_follow(neck *n, const body *b, chunk_walk *walk) {
    double *scores = array_allocate((size_t)b->element_count, sizeof *scores);
    if (!scores) {
        return false;
    }
    int seed = find_seed(b, scores);
    free(scores);
    if (seed == NO_CHUNK) {
        n->stretch = 0;
    } else {
        follow_from(n, b, seed, walk);
    }
    return true;
}

bool neck_is_due_to_tear(const neck *n) {
    return n->stretch >= TEARING_STRETCH || (n->stretch > 0 && n->radius < LEAST_RADIUS);
}

void neck_weaken(const neck *n, lattice *l) {
    double width = fmax(0.8 * n->radius, 0.8 * l->cut.side);
    for (int c = 0; n->stretch > 0 && c < l->cell_count; c++) {
        glaise_vec3 offset =
            glaise_vec3_sub(cube_center(l->cut.side, l->cut.chunks.items[c].cube), n->center);
        double along = glaise_vec3_dot(offset, n->axis) / width;
        double aside =
            glaise_vec3_norm(glaise_vec3_cross(offset, n->axis)) / (2 * n->radius + l->cut.side);
        l->cells[c].weakness = MOST_WEAKNESS * exp(-along * along - pow(aside, 4));
    }
}

double neck_extent(const neck *n) {
    return 2.5 * n->radius + 2 * BAND;
}

double neck_gap_depth(const neck *n, glaise_vec3 point) {
    glaise_vec3 offset = glaise_vec3_sub(point, n->center);
    double aside = glaise_vec3_norm(glaise_vec3_cross(offset, n->axis));
    double blunt = n->radius / 2 + 1;
    double slant = hypot(aside, blunt);
    double depth =
        (TIP_GAP / 2 + TIP_SLOPE * (slant - blunt) - fabs(glaise_vec3_dot(offset, n->axis))) /
        hypot(1, TIP_SLOPE * aside / slant);
    return fmin(depth, neck_extent(n) - BAND - glaise_vec3_norm(offset));
}
