#include "support/strokes.h"

void press_together(glaise_clay *clay, const glaise_shape *tools, const glaise_path *paths,
                    size_t count) {
    glaise_stroke_def def = glaise_stroke_defaults();
    def.tools = tools;
    def.tool_count = count;
    CHECK_OK(glaise_clay_stroke(clay, &def, paths, NULL, &test_error));
}

void press_with(glaise_clay *clay, glaise_shape tool, const glaise_vec3 *points, size_t count) {
    press_together(clay, &tool, &(glaise_path){points, count, NULL}, 1);
}

void press_at_random(glaise_clay *clay, uint64_t *seed) {
    glaise_vec3 out = random_direction(seed);
    double radius = random_between(seed, 3, 8);
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, glaise_vec3_scale(out, 200), glaise_vec3_scale(out, -1), &hit));
    double depth = random_between(seed, 0.3, 1.2) * radius;
    glaise_vec3 sunk = glaise_vec3_add(hit.point, glaise_vec3_scale(out, radius - depth));
    glaise_vec3 aside = glaise_vec3_normalize(glaise_vec3_cross(out, random_direction(seed)));
    glaise_vec3 path[] = {
        glaise_vec3_add(hit.point, glaise_vec3_scale(out, 3 * radius)), sunk,
        glaise_vec3_add(sunk, glaise_vec3_scale(aside, random_between(seed, 0, 20)))};
    press_with(clay, glaise_sphere(VEC(0, 0, 0), radius), path, 3);
}
