#include "clay/brushes/dabs/quadric.h"

enum { CURVATURES = 6 };

// The term that holds each entry of A.
static const int TERM_OF[3][3] = {{0, 3, 4}, {3, 1, 5}, {4, 5, 2}};

// Of the size squared. A flat patch says nothing of how the gradient changes above it, and this
// makes the answer "not at all".
static const double DAMPING = 1e-5;

typedef struct equations {
    double rows[CURVATURES][CURVATURES + 1];
} equations;

// The matrix is positive definite, so no pivots are needed.
static void solve(equations *e, double *unknowns) {
    for (int pivot = 0; pivot < CURVATURES; pivot++) {
        for (int row = 0; row < CURVATURES; row++) {
            double factor = row == pivot ? 0 : e->rows[row][pivot] / e->rows[pivot][pivot];
            for (int column = pivot; column <= CURVATURES; column++) {
                e->rows[row][column] -= factor * e->rows[pivot][column];
            }
        }
    }
    for (int row = 0; row < CURVATURES; row++) {
        unknowns[row] = e->rows[row][CURVATURES] / e->rows[row][row];
    }
}

// Least squares for A (p - middle) = normal - mean normal.
static void fit_curvatures(const spot *spots, size_t count, const spot *mean, double size,
                           double *terms) {
    double spread[3][3] = {{0}};
    equations e = {{{0}}};
    for (const spot *s = spots; s < spots + count; s++) {
        glaise_vec3 offset = glaise_vec3_sub(s->at, mean->at);
        glaise_vec3 turn = glaise_vec3_scale(glaise_vec3_sub(s->normal, mean->normal), s->weight);
        const double p[3] = {offset.x, offset.y, offset.z};
        const double n[3] = {turn.x, turn.y, turn.z};
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 3; j++) {
                spread[i][j] += s->weight * p[i] * p[j];
                e.rows[TERM_OF[i][j]][CURVATURES] += n[i] * p[j];
            }
        }
    }
    for (int i = 0; i < 3; i++) {
        spread[i][i] += DAMPING * size * size * mean->weight;
    }
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            for (int k = 0; k < 3; k++) {
                e.rows[TERM_OF[i][j]][TERM_OF[i][k]] += spread[j][k];
            }
        }
    }
    solve(&e, terms);
}

bool quadric_fit(const spot *spots, size_t count, double size, double terms[QUADRIC_TERMS]) {
    spot mean = {0};
    for (const spot *s = spots; s < spots + count; s++) {
        mean.at = glaise_vec3_add(mean.at, glaise_vec3_scale(s->at, s->weight));
        mean.normal = glaise_vec3_add(mean.normal, glaise_vec3_scale(s->normal, s->weight));
        mean.weight += s->weight;
    }
    if (mean.weight < 1e-6) {
        return false;
    }
    mean.at = glaise_vec3_scale(mean.at, 1 / mean.weight);
    mean.normal = glaise_vec3_scale(mean.normal, 1 / mean.weight);
    fit_curvatures(spots, count, &mean, size, terms);
    glaise_vec3 gradient;
    terms[6] = terms[7] = terms[8] = terms[9] = 0;
    quadric_at(terms, mean.at, &gradient);
    terms[6] = mean.normal.x - gradient.x;
    terms[7] = mean.normal.y - gradient.y;
    terms[8] = mean.normal.z - gradient.z;
    double sum = 0;
    for (const spot *s = spots; s < spots + count; s++) {
        sum += s->weight * quadric_at(terms, s->at, &gradient);
    }
    terms[9] = -sum / mean.weight;
    return true;
}
