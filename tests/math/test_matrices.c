#include "math/mat3.h"
#include "math/skyline.h"
#include "support/check.h"

TEST(the_nearest_rotation_undoes_a_stretch) {
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        glaise_quat turn = random_rotation(&seed);
        mat3 stretch = mat3_scale(mat3_identity(), 0.4);
        for (int k = 0; k < 2; k++) {
            glaise_vec3 along = random_direction(&seed);
            stretch = mat3_add_outer(stretch, along, along);
        }
        mat3 m = {glaise_quat_rotate(turn, stretch.x), glaise_quat_rotate(turn, stretch.y),
                  glaise_quat_rotate(turn, stretch.z)};
        glaise_quat guess =
            glaise_quat_multiply(turn, glaise_quat_from_axis_angle(random_direction(&seed), 1.5));
        CHECK_BELOW(glaise_quat_angle(mat3_nearest_rotation(m, guess), turn), 1e-4);
    }
}

TEST(a_skyline_solves_what_it_multiplies) {
    enum { SIZE = 61, PADDED = 64 };
    static double dense[SIZE][SIZE];
    int first[SIZE];
    uint64_t seed = 2;
    for (int row = 0; row < SIZE; row++) {
        first[row] = (int)(random_bits(&seed) % (uint64_t)(row + 1));
    }
    skyline m;
    REQUIRE(skyline_create(&m, SIZE, first));
    for (int row = 0; row < SIZE; row++) {
        for (int column = first[row]; column <= row; column++) {
            dense[row][column] = dense[column][row] =
                row == column ? SIZE : random_between(&seed, -1, 1);
            skyline_add(&m, row, column, dense[row][column]);
        }
    }
    float sides[3 * PADDED] = {0};
    for (int i = 0; i < 3 * SIZE * SIZE; i++) {
        int side = i / (SIZE * SIZE);
        sides[side * PADDED + i / SIZE % SIZE] +=
            (float)(dense[i / SIZE % SIZE][i % SIZE] * sin(i % SIZE + side));
    }
    KERNEL_FOR(test_context, skyline_factor)(&m);
    KERNEL_FOR(test_context, skyline_solve)(&m, sides);
    for (int i = 0; i < 3 * SIZE; i++) {
        int side = i / SIZE;
        CHECK_NEAR(sides[side * PADDED + i % SIZE], sin(i % SIZE + side), 1e-5);
    }
    skyline_release(&m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_rotation_undoes_a_stretch),
        cmocka_unit_test(a_skyline_solves_what_it_multiplies),
    };
    return RUN_TESTS(tests);
}
