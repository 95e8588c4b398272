#include "math/cholesky.h"

#include <math.h>

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

// The diagonal holds its reciprocals. A row's leading zeros stay zero, so they are skipped.
bool cholesky_solve(double *matrix, double *vector, size_t size) {
    for (size_t i = 0; i < size; i++) {
        double *row = matrix + i * size;
        size_t first = 0;
        while (first < i && row[first] == 0) {
            first++;
        }
        for (size_t j = first; j < i; j++) {
            const double *above = matrix + j * size;
            row[j] = (row[j] - dot(row + first, above + first, j - first)) * above[j];
        }
        double left = row[i] - dot(row + first, row + first, i - first);
        if (!(left > 0)) {
            return false;
        }
        row[i] = 1 / sqrt(left);
        vector[i] = (vector[i] - dot(row + first, vector + first, i - first)) * row[i];
    }
    for (size_t i = size; i-- > 0;) {
        vector[i] *= matrix[i * size + i];
        for (size_t j = 0; j < i; j++) {
            vector[j] -= matrix[i * size + j] * vector[i];
        }
    }
    return true;
}
