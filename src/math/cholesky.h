// Small, dense, positive definite systems.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// Reads the lower triangle of a `size` x `size` matrix, and overwrites it with its factor. Turns
/// `vector` into the solution. False if the matrix is not positive definite.
bool cholesky_solve(double *matrix, double *vector, size_t size);
