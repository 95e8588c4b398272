#include "support/brushes.h"

#include "clay/clay.h"
#include "clay/surface/field.h"

test_brush make_brush(glaise_brush brush, double radius) {
    static const float corner[] = {0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0};
    test_brush made = {glaise_stroke_defaults(), glaise_sphere(VEC(0, 0, 0), radius), NULL};
    made.def.brush = brush;
    made.def.stamp = (glaise_stamp){.heights = corner, .width = 4, .height = 4};
    return made;
}

glaise_status try_brush(glaise_clay *clay, test_brush brush, const glaise_vec3 *points,
                        size_t count, const glaise_monitor *monitor) {
    brush.def.tools = &brush.tool;
    brush.def.tool_count = 1;
    return glaise_clay_stroke(clay, &brush.def, &(glaise_path){points, count, brush.pressures},
                              monitor, &test_error);
}

glaise_clay *make_slab(double thickness) {
    glaise_clay *clay = make_clay(test_context, 1);
    add_shape(clay, glaise_box(VEC(0, SLAB_TOP - thickness / 2, 0), VEC(100, thickness, 60)));
    return clay;
}

double height_at(const glaise_clay *clay, double x, double z) {
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(x, 200, z), VEC(0, -1, 0), &hit));
    return hit.point.y - SLAB_TOP;
}

static double distance_to(const glaise_clay *clay, glaise_vec3 point) {
    double cell = glaise_clay_cell(clay);
    return cell * field_distance(&clay->now.grid, glaise_vec3_scale(point, 1 / cell));
}

double farthest_from(const glaise_clay *a, glaise_vec3 (*map)(glaise_vec3), const glaise_clay *b) {
    glaise_mesh *mesh = make_mesh(a);
    double farthest = 0;
    for (size_t i = 0; i < glaise_mesh_vertex_count(mesh); i++) {
        glaise_vec3 p = position_of(mesh, i);
        farthest = fmax(farthest, fabs(distance_to(b, map ? map(p) : p) - distance_to(a, p)));
    }
    glaise_mesh_destroy(mesh);
    return farthest;
}
