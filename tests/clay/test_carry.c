#include "clay/clay.h"
#include "clay/layers/carry.h"
#include "clay/layers/layers.h"
#include "support/clay.h"

enum { SIDE = 12, PLACES = SIDE * SIDE * SIDE, STEEPNESS = 50, WET = 20000 };

static int3 places[PLACES];

static int3 cell_at(size_t place, int cell) {
    return int3_add(brick_first_cell(places[place]), (int3){cell & 7, cell >> 3 & 7, cell >> 6});
}

static double ramp(glaise_vec3 p) {
    return CELL_EMPTY + STEEPNESS * (p.x + 2 * p.y - p.z);
}

static void write_ramp(void *user, size_t index, layer_cells *here) {
    (void)user;
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        layer_open(here, LAYER_RED)[cell] = (int16_t)ramp(int3_to_vec3(cell_at(index, cell)));
        layer_open(here, LAYER_WETNESS)[cell] = WET;
    }
}

static clay_state ramp_state(void) {
    for (int i = 0; i < PLACES; i++) {
        places[i] = int3_offset((int3){i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE}, -SIDE / 2);
    }
    clay_state made = state_empty(test_context, 1);
    CHECK_OK(
        layers_rewrite(&made, (layers_job){places, PLACES, write_ramp, NULL}, NULL, &test_error));
    return made;
}

// Anywhere in the ramp, so that one brick's sources need many tiles. Odd cells stay.
static void scatter(void *user, size_t index, brick_sources *sources) {
    (void)user;
    uint64_t seed = index + 1;
    sources->origin = (int3){3, -2, 1};
    for (int cell = 0; cell < BRICK_CELLS; cell += 2) {
        sources->moved.slices[cell >> 6] |= UINT64_C(1) << (cell & 63);
        for (int axis = 0; axis < 3; axis++) {
            sources->points[cell][axis] = (float)random_between(&seed, -40, 40);
        }
    }
}

TEST(a_ramp_is_read_exactly_wherever_the_sources_lie) {
    const size_t count = 6;
    clay_state from = ramp_state();
    clay_state to = state_share(&from);
    CHECK_OK(layers_carry(&to, &from, places, count, scatter, NULL, NULL, &test_error));
    for (size_t i = 0; i < count; i++) {
        brick_sources sources = {0};
        scatter(NULL, i, &sources);
        for (int cell = 0; cell < BRICK_CELLS; cell++) {
            const float *p = sources.points[cell];
            glaise_vec3 source = glaise_vec3_add(VEC(p[0], p[1], p[2]), VEC(3, -2, 1));
            CHECK_NEAR(grid_cell(&to.layers[LAYER_RED], cell_at(i, cell)),
                       ramp(cell % 2 ? int3_to_vec3(cell_at(i, cell)) : source), 0.51);
        }
    }
    REQUIRE(to.layers[LAYER_WETNESS].root == from.layers[LAYER_WETNESS].root);
    REQUIRE(grid_is_empty(&to.layers[LAYER_BLUE]));
    state_release(&to);
    state_release(&from);
}

TEST(a_constant_layer_shares_one_brick) {
    clay_state made = ramp_state();
    const brick *first = grid_brick(&made.layers[LAYER_WETNESS], places[0]);
    assert_int_equal(first->cells[0], WET);
    for (size_t i = 0; i < PLACES; i++) {
        REQUIRE(grid_brick(&made.layers[LAYER_WETNESS], places[i]) == first);
    }
    state_release(&made);
}

TEST(a_mesh_has_the_colour_at_its_vertices) {
    glaise_clay *clay = make_ball(20);
    clay_state coloured = ramp_state();
    grid_assign(&clay->now.layers[LAYER_RED], &coloured.layers[LAYER_RED]);
    state_release(&coloured);
    glaise_mesh *mesh = into_mesh(clay);
    const float *colours = glaise_mesh_colours(mesh);
    REQUIRE(colours);
    for (size_t v = 0; v < glaise_mesh_vertex_count(mesh); v++) {
        CHECK_NEAR(colours[3 * v], 188 / 255.0 + layer_amount(ramp(position_of(mesh, v))), 1e-4);
        CHECK_NEAR(colours[3 * v + 1], 118 / 255.0, 1e-6);
    }
    glaise_mesh_destroy(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ramp_is_read_exactly_wherever_the_sources_lie),
        cmocka_unit_test(a_constant_layer_shares_one_brick),
        cmocka_unit_test(a_mesh_has_the_colour_at_its_vertices),
    };
    return RUN_TESTS(tests);
}
