#include "support/grabs.h"

#include "clay/clay.h"

void set_fluidity(glaise_clay *clay, double fluidity) {
    CHECK_OK(glaise_clay_set_fluidity(clay, fluidity, &test_error));
}

glaise_clay *make_bar(double cell, glaise_vec3 end) {
    glaise_clay *clay = make_clay(test_context, cell);
    add_shape(clay, glaise_capsule(VEC(0, 0, 0), end, 10));
    set_fluidity(clay, 0);
    return clay;
}

void pin_at(glaise_clay *clay, glaise_vec3 center, double radius) {
    CHECK_OK(glaise_clay_pin(clay, (glaise_pin){center, radius}, &test_error));
}

void grab_and_turn(glaise_clay *clay, glaise_vec3 at, double radius, glaise_vec3 move,
                   glaise_vec3 axis, double degrees) {
    glaise_grab grab = glaise_grab_at(at, radius);
    grab.move = move;
    grab.axis = axis;
    grab.angle = degrees * GLAISE_PI / 180;
    CHECK_OK(glaise_clay_grab(clay, &grab, 1, NULL, &test_error));
}

void push_along(glaise_clay *clay, double radius, glaise_vec3 from, glaise_vec3 to) {
    glaise_shape tool = glaise_sphere(from, radius);
    glaise_stroke_def def = glaise_stroke_defaults();
    def.brush = GLAISE_BRUSH_PUSH;
    def.tools = &tool;
    def.tool_count = 1;
    glaise_path path = {.points = (const glaise_vec3[]){from, to}, .count = 2};
    CHECK_OK(glaise_clay_stroke(clay, &def, &path, NULL, &test_error));
}

double distance_to(const glaise_clay *clay, glaise_vec3 point) {
    glaise_hit hit;
    REQUIRE(glaise_clay_nearest(clay, point, &hit));
    return hit.distance;
}

deviation deviation_between(const glaise_clay *clay, const glaise_clay *other) {
    enum { SAMPLES = 300 };
    glaise_mesh *mesh = make_mesh(clay);
    deviation found = {0, 0};
    for (size_t i = 0; i < SAMPLES; i++) {
        double apart = fabs(
            distance_to(other, position_of(mesh, i * glaise_mesh_vertex_count(mesh) / SAMPLES)));
        found = (deviation){found.rms + apart * apart / SAMPLES, fmax(found.most, apart)};
    }
    glaise_mesh_destroy(mesh);
    return (deviation){sqrt(found.rms), found.most};
}

void check_same_cells(const glaise_clay *clay, const glaise_clay *old, glaise_vec3 center,
                      double radius, double depth) {
    double cell = glaise_clay_cell(clay);
    int3 middle = int3_floor(glaise_vec3_scale(center, 1 / cell));
    int_box box = int_box_grow((int_box){middle, middle}, (int)(radius / cell) + 1);
    int3 at = box.min;
    int compared = 0;
    do {
        int32_t value = grid_cell(&old->now.grid, at);
        if (glaise_vec3_distance(glaise_vec3_scale(int3_to_vec3(at), cell), center) <= radius &&
            value <= depth * CELL_UNIT) {
            CHECK_NEAR(grid_cell(&clay->now.grid, at), value, 0);
            compared += abs(value) < CELL_UNIT;
        }
    } while (int_box_next(box, &at));
    REQUIRE(compared > 50);
}
