#include "math/cholesky.h"
#include "support/check.h"

enum { MOST = 30 };

// Diagonally dominant, and so positive definite. Most of it is zeros if it is `sparse`.
static void fill_symmetric(double *matrix, size_t size, bool sparse, uint64_t *seed) {
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j < i; j++) {
            double value = sparse && random_bits(seed) % 4 ? 0 : random_between(seed, -1, 1);
            matrix[i * size + j] = matrix[j * size + i] = value;
        }
        matrix[i * size + i] = (double)size;
    }
}

TEST(a_known_solution_is_found_from_the_lower_triangle_alone) {
    uint64_t seed = 1;
    for (size_t round = 0; round < 120; round++) {
        size_t size = 1 + round / 4;
        double matrix[MOST * MOST], truth[MOST], vector[MOST] = {0};
        fill_symmetric(matrix, size, round % 2, &seed);
        for (size_t j = 0; j < size; j++) {
            truth[j] = random_between(&seed, -9, 9);
            for (size_t i = 0; i < size; i++) {
                vector[i] += matrix[i * size + j] * truth[j];
                matrix[i * size + j] = j > i ? (double)NAN : matrix[i * size + j];
            }
        }
        REQUIRE(cholesky_solve(matrix, vector, size));
        for (size_t i = 0; i < size; i++) {
            CHECK_NEAR(vector[i], truth[i], 1e-12);
        }
    }
}

TEST(a_matrix_that_is_not_positive_definite_is_refused) {
    double matrices[][4] = {{1, 2, 2, 1}, {1, 1, 1, 1}, {0, 0, 0, 1}, {1, NAN, NAN, 1}};
    for (int i = 0; i < 4; i++) {
        REQUIRE(!cholesky_solve(matrices[i], (double[]){1, 1}, 2));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_solution_is_found_from_the_lower_triangle_alone),
        cmocka_unit_test(a_matrix_that_is_not_positive_definite_is_refused),
    };
    return RUN_TESTS(tests);
}
