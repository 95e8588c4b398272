#include "support/soup.h"

#include "clay/clay.h"

void soup_triangle(soup *s, glaise_vec3 a, glaise_vec3 b, glaise_vec3 c) {
    REQUIRE(ARRAY_PUSH(s, a) && ARRAY_PUSH(s, b) && ARRAY_PUSH(s, c));
}

void soup_quad(soup *s, glaise_vec3 a, glaise_vec3 b, glaise_vec3 c, glaise_vec3 d) {
    soup_triangle(s, a, b, c);
    soup_triangle(s, a, c, d);
}

void soup_box(soup *s, glaise_vec3 low, glaise_vec3 high) {
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    glaise_vec3 p[8];
    for (int i = 0; i < 8; i++) {
        p[i] = VEC(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    }
    for (int i = 0; i < 6; i++) {
        soup_quad(s, p[sides[i][0]], p[sides[i][1]], p[sides[i][2]], p[sides[i][3]]);
    }
}

static glaise_vec3 turned(const double point[2], int step, int sides) {
    double angle = 2 * GLAISE_PI * (step % sides) / sides;
    return VEC(point[0] * cos(angle), point[1], point[0] * sin(angle));
}

void soup_lathe(soup *s, const double profile[][2], size_t count, int sides) {
    for (size_t i = 1; i < count; i++) {
        for (int step = 0; step < sides; step++) {
            soup_quad(s, turned(profile[i - 1], step, sides), turned(profile[i], step, sides),
                      turned(profile[i], step + 1, sides), turned(profile[i - 1], step + 1, sides));
        }
    }
}

void soup_ball(soup *s, double radius, double degrees, int sides) {
    int rings = sides / 2;
    for (int ring = 0; ring < rings; ring++) {
        double upper = degrees * ring / rings * GLAISE_PI / 180;
        double lower = degrees * (ring + 1) / rings * GLAISE_PI / 180;
        double lower_radius = ring + 1 == rings && degrees == 180 ? 0 : radius * sin(lower);
        const double band[2][2] = {{lower_radius, radius * cos(lower)},
                                   {radius * sin(upper), radius * cos(upper)}};
        soup_lathe(s, band, 2, sides);
    }
}

void soup_flip(soup *s, size_t first) {
    for (size_t i = 3 * first; i < s->count; i += 3) {
        glaise_vec3 corner = s->items[i];
        s->items[i] = s->items[i + 1];
        s->items[i + 1] = corner;
    }
}

void soup_move(soup *s, size_t first, glaise_quat rotation, glaise_vec3 shift) {
    for (size_t i = 3 * first; i < s->count; i++) {
        s->items[i] = glaise_vec3_add(glaise_quat_rotate(rotation, s->items[i]), shift);
    }
}

void soup_remove(soup *s, size_t index) {
    s->count -= 3;
    for (size_t i = 0; i < 3; i++) {
        s->items[3 * index + i] = s->items[s->count + i];
    }
}

glaise_mesh *soup_to_mesh(soup *s) {
    float *positions = array_allocate(s->count, 3 * sizeof *positions);
    uint32_t *indices = array_allocate(s->count, sizeof *indices);
    REQUIRE(positions && indices);
    for (size_t i = 0; i < s->count; i++) {
        positions[3 * i] = (float)s->items[i].x;
        positions[3 * i + 1] = (float)s->items[i].y;
        positions[3 * i + 2] = (float)s->items[i].z;
        indices[i] = (uint32_t)i;
    }
    glaise_mesh *mesh;
    CHECK_OK(glaise_mesh_create(positions, s->count, indices, soup_count(s), &mesh, &test_error));
    free(positions);
    free(indices);
    free(s->items);
    *s = (soup){0};
    return mesh;
}

static void refuse_warning(void *user, const char *message) {
    (void)user;
    check_failed(__FILE__, __LINE__, "unexpected warning: %s", message);
}

glaise_clay *soup_to_clay(soup *s, double cell) {
    glaise_mesh *mesh = soup_to_mesh(s);
    glaise_voxelise_def def = glaise_voxelise_defaults();
    def.cell = cell;
    glaise_monitor monitor = {.warning = refuse_warning};
    glaise_clay *clay;
    CHECK_OK(glaise_clay_from_mesh(test_context, mesh, &def, &monitor, &clay, &test_error));
    glaise_mesh_destroy(mesh);
    return clay;
}

double worst_cell_error(const glaise_clay *clay, double reach, distance_function *truth,
                        const void *shape) {
    int_box box = int_box_grow((int_box){{0, 0, 0}, {0, 0, 0}}, (int32_t)(reach / clay->now.cell));
    int3 cell = box.min;
    double worst = 0;
    do {
        double expected = truth(shape, glaise_vec3_scale(int3_to_vec3(cell), clay->now.cell));
        expected = fmax(-BAND, fmin(BAND, expected / clay->now.cell));
        worst = fmax(worst, fabs((double)grid_cell(&clay->now.grid, cell) / CELL_UNIT - expected));
    } while (int_box_next(box, &cell));
    return worst;
}
