// The cells that a mesh gives, against closed forms and brute force.
#include "support/soup.h"

#include <string.h>

static const double EXACT = 0.0005;   // cells: the stored value's rounding, and the mesh's floats
static const double AT_JOINTS = 0.02; // where parts meet, the surface is known to a hairline

/// Boxes, each added or cut away in turn, and then placed.
typedef struct box_model {
    glaise_bounds boxes[6];
    bool cut[6];
    int count;
    glaise_quat rotation;
    glaise_vec3 shift;
} box_model;

enum { MOST_PLANES = 14 };

/// The planes of a model's boxes divide space into rooms, each all clay or all air.
typedef struct rooms {
    box_model model;
    double planes[3][MOST_PLANES];
    int counts[3];
    bool clay[MOST_PLANES][MOST_PLANES][MOST_PLANES];
} rooms;

static void add_plane(rooms *r, int axis, double at) {
    double *planes = r->planes[axis];
    int i = 0;
    while (i < r->counts[axis] && planes[i] < at) {
        i++;
    }
    if (i == r->counts[axis] || planes[i] != at) {
        memmove(planes + i + 1, planes + i, (size_t)(r->counts[axis]++ - i) * sizeof *planes);
        planes[i] = at;
    }
}

static bool model_holds(const box_model *m, double x, double y, double z) {
    bool clay = false;
    for (int i = 0; i < m->count; i++) {
        glaise_bounds b = m->boxes[i];
        if (x >= b.min.x && x < b.max.x && y >= b.min.y && y < b.max.y && z >= b.min.z &&
            z < b.max.z) {
            clay = !m->cut[i];
        }
    }
    return clay;
}

static rooms rooms_of(const box_model *m) {
    rooms r = {.model = *m};
    for (int i = 0; i <= m->count; i++) {
        glaise_bounds b =
            i < m->count ? m->boxes[i] : (glaise_bounds){{-99, -99, -99}, {99, 99, 99}};
        const double at[6] = {b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z};
        for (int side = 0; side < 6; side++) {
            add_plane(&r, side % 3, at[side]);
        }
    }
    for (int x = 0; x < r.counts[0]; x++) {
        for (int y = 0; y < r.counts[1]; y++) {
            for (int z = 0; z < r.counts[2]; z++) {
                r.clay[x][y][z] = model_holds(m, r.planes[0][x], r.planes[1][y], r.planes[2][z]);
            }
        }
    }
    return r;
}

static double squared_gap(const double *planes, double at) {
    double gap = at < planes[0] ? planes[0] - at : at > planes[1] ? at - planes[1] : 0;
    return gap * gap;
}

static double rooms_distance(const void *shape, glaise_vec3 point) {
    const rooms *r = shape;
    glaise_vec3 p = glaise_quat_rotate(glaise_quat_inverse(r->model.rotation),
                                       glaise_vec3_sub(point, r->model.shift));
    bool inside = model_holds(&r->model, p.x, p.y, p.z);
    double nearest = 16;
    for (int x = 0; x + 1 < r->counts[0]; x++) {
        double along_x = squared_gap(r->planes[0] + x, p.x);
        for (int y = 0; along_x < nearest && y + 1 < r->counts[1]; y++) {
            double along_xy = along_x + squared_gap(r->planes[1] + y, p.y);
            for (int z = 0; along_xy < nearest && z + 1 < r->counts[2]; z++) {
                if (r->clay[x][y][z] != inside) {
                    nearest = fmin(nearest, along_xy + squared_gap(r->planes[2] + z, p.z));
                }
            }
        }
    }
    return inside ? -sqrt(nearest) : sqrt(nearest);
}

// Bit i of `flipped` turns box i inside out.
static double model_error(box_model m, unsigned flipped) {
    soup s = {0};
    for (int i = 0; i < m.count; i++) {
        soup_box(&s, m.boxes[i].min, m.boxes[i].max);
        if (m.cut[i] != (flipped >> i & 1)) {
            soup_flip(&s, soup_count(&s) - 12);
        }
    }
    m.rotation = glaise_quat_normalize(m.rotation);
    soup_move(&s, 0, m.rotation, m.shift);
    glaise_clay *clay = soup_to_clay(&s, 1);
    rooms truth = rooms_of(&m);
    double error = worst_cell_error(clay, 17, rooms_distance, &truth);
    glaise_clay_destroy(clay);
    return error;
}

TEST(a_box_with_its_faces_on_the_cell_planes_is_exact) {
    box_model m = {.boxes = {{{-8, -10, -12}, {8, 10, 12}}}, .count = 1};
    CHECK_BELOW(model_error(m, 0), EXACT);
    CHECK_BELOW(model_error(m, 1), EXACT);
}

TEST(a_turned_box_is_exact) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 4; trial++) {
        box_model m = {.boxes = {{{-5.3, -7, -9}, {6, 8.1, 9}}}, .count = 1};
        m.rotation = random_rotation(&seed);
        CHECK_BELOW(model_error(m, 0), EXACT);
    }
}

TEST(boxes_face_to_face_leave_no_trace_of_the_joint) {
    const glaise_bounds others[] = {
        {{0, -8, -8}, {8, 8, 8}},   // the same face
        {{0, -4, -4}, {8, 4, 4}},   // a smaller one
        {{0, -8, -8}, {8, 0, 0}},   // sharing a corner
        {{0, -8, -8}, {8, 8, 0}},   // sharing an edge
        {{0, 0, -2}, {8, 12, 10}},  // staggered
        {{-8, -8, -8}, {4, 8, 8}},  // overlapping from the same face
        {{-4, -8, -8}, {12, 8, 8}}, // overlapping, with four sides flush
    };
    uint64_t seed = 2;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        box_model m = {.boxes = {{{-8, -8, -8}, {0, 8, 8}}, others[i]}, .count = 2};
        CHECK_BELOW(model_error(m, 0), AT_JOINTS);
        m.rotation = random_rotation(&seed);
        CHECK_BELOW(model_error(m, 0), AT_JOINTS);
    }
}

TEST(a_hairline_on_a_cell_plane_is_closed) {
    soup s = {0};
    soup_box(&s, VEC(-8, -8, -8), VEC(8, -0.002, 8));
    soup_box(&s, VEC(-6, 0.002, -6), VEC(6, 8, 6));
    glaise_clay *clay = soup_to_clay(&s, 1);
    box_model m = {.boxes = {{{-8, -8, -8}, {8, 0, 8}}, {{-6, 0, -6}, {6, 8, 6}}},
                   .count = 2,
                   .rotation = glaise_quat_identity()};
    rooms truth = rooms_of(&m);
    CHECK_BELOW(worst_cell_error(clay, 12, rooms_distance, &truth), AT_JOINTS);
    glaise_clay_destroy(clay);
}

// On a coarse lattice, so that faces, edges and corners often coincide.
static glaise_bounds lattice_box(uint64_t *seed) {
    double low[3];
    double high[3];
    for (int axis = 0; axis < 3; axis++) {
        uint64_t from = random_bits(seed) % 4;
        low[axis] = 4 * (double)from - 8;
        high[axis] = low[axis] + 4 * (double)(1 + random_bits(seed) % (4 - from));
    }
    return (glaise_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

TEST(random_boxes_give_the_distance_to_their_union) {
    for (uint64_t trial = 0; trial < 24; trial++) {
        uint64_t seed = trial;
        box_model m = {.count = 2 + (int)(trial % 5)};
        for (int i = 0; i < m.count; i++) {
            m.boxes[i] = lattice_box(&seed);
        }
        if (trial % 2) {
            m.rotation = random_rotation(&seed);
            m.shift = random_direction(&seed);
        }
        CHECK_BELOW(model_error(m, 0), AT_JOINTS);
    }
}

TEST(an_inside_out_part_joins_the_part_it_crosses_or_touches) {
    box_model m = {.boxes = {{{-12, -8, -8}, {2, 8, 8}}, {{-4, -5, -5}, {12, 5, 5}}}, .count = 2};
    box_model touching = {.boxes = {{{-8, -8, -8}, {0, 8, 8}}, {{0, -8, -8}, {6, 8, 8}}},
                          .count = 2};
    for (unsigned flipped = 1; flipped < 4; flipped++) {
        CHECK_BELOW(model_error(m, flipped), AT_JOINTS);
        CHECK_BELOW(model_error(touching, flipped), AT_JOINTS);
    }
}

TEST(a_cavity_and_the_part_in_it_are_kept_even_inside_out) {
    box_model m = {
        .boxes = {{{-13, -13, -13}, {13, 13, 13}},
                  {{-9, -9, -9}, {9, 9, 9}},
                  {{-4, -4, -4}, {4, 4, 4}}},
        .cut = {false, true, false},
        .count = 3,
        .shift = {0.3, 0.2, 0.1},
    };
    CHECK_BELOW(model_error(m, 0), EXACT);
    CHECK_BELOW(model_error(m, 7), EXACT);
    CHECK_BELOW(model_error(m, 4), EXACT);
}

TEST(a_part_buried_in_another_leaves_no_trace) {
    box_model m = {.boxes = {{{-9, -9, -9}, {9, 9, 9}}, {{0.1, 0.1, 0.1}, {0.4, 0.4, 0.4}}},
                   .count = 2};
    CHECK_BELOW(model_error(m, 0), EXACT);
}

static double segment_distance(glaise_vec3 p, glaise_vec3 a, glaise_vec3 b) {
    glaise_vec3 along = glaise_vec3_sub(b, a);
    double t = glaise_vec3_dot(glaise_vec3_sub(p, a), along) / glaise_vec3_dot(along, along);
    return glaise_vec3_distance(p, glaise_vec3_lerp(a, b, t > 1 ? 1 : t > 0 ? t : 0));
}

// The nearest of all triangles, with the sign from their solid angles.
static double brute_force_distance(const void *shape, glaise_vec3 p) {
    const soup *s = shape;
    double nearest = INFINITY;
    double solid_angle = 0;
    for (const glaise_vec3 *c = s->items; c < s->items + s->count; c += 3) {
        glaise_vec3 normal = glaise_vec3_normalize(
            glaise_vec3_cross(glaise_vec3_sub(c[1], c[0]), glaise_vec3_sub(c[2], c[0])));
        glaise_vec3 to[3];
        for (int i = 0; i < 3; i++) {
            to[i] = glaise_vec3_normalize(glaise_vec3_sub(c[i], p));
        }
        bool above = true;
        double spread = 1;
        for (int i = 0; i < 3; i++) {
            nearest = fmin(nearest, segment_distance(p, c[i], c[(i + 1) % 3]));
            above &= glaise_vec3_dot(glaise_vec3_cross(to[i], to[(i + 1) % 3]), normal) > 0;
            spread += glaise_vec3_dot(to[i], to[(i + 1) % 3]);
        }
        if (above) {
            nearest = fmin(nearest, fabs(glaise_vec3_dot(glaise_vec3_sub(p, c[0]), normal)));
        }
        solid_angle += 2 * atan2(glaise_vec3_dot(to[0], glaise_vec3_cross(to[1], to[2])), spread);
    }
    return solid_angle > 2 * GLAISE_PI ? -nearest : nearest;
}

static double error_against_brute_force(const double profile[][2], size_t count, int sides,
                                        glaise_quat rotation) {
    soup copies[2] = {{0}, {0}};
    for (int i = 0; i < 2; i++) {
        soup_lathe(&copies[i], profile, count, sides);
        soup_move(&copies[i], 0, rotation, VEC(0, 0, 0));
    }
    glaise_clay *clay = soup_to_clay(&copies[0], 1);
    double error = worst_cell_error(clay, 12, brute_force_distance, &copies[1]);
    glaise_clay_destroy(clay);
    free(copies[1].items);
    return error;
}

TEST(rays_through_the_corners_and_edges_of_an_octahedron_are_counted_once) {
    const double profile[][2] = {{0, -8}, {8, 0}, {0, 8}};
    CHECK_BELOW(error_against_brute_force(profile, 3, 4, glaise_quat_identity()), EXACT);
}

TEST(a_vase_agrees_with_brute_force) {
    const double profile[][2] = {{0, -7}, {6, -7}, {8, -2}, {4, 3}, {7, 8}, {0, 5}};
    uint64_t seed = 3;
    CHECK_BELOW(error_against_brute_force(profile, 6, 7, random_rotation(&seed)), EXACT);
}

TEST(long_thin_triangles_agree_with_brute_force) {
    const double profile[][2] = {{0, -900}, {5, -900}, {5, 900}, {0, 900}};
    uint64_t seed = 4;
    CHECK_BELOW(error_against_brute_force(profile, 4, 16, random_rotation(&seed)), EXACT);
}

static double two_balls_distance(const void *shape, glaise_vec3 p) {
    (void)shape;
    double along = fabs(p.x);
    double out = hypot(p.y, p.z);
    // Radius 10 at x = +-6: they meet in a circle of radius 8.
    bool nearest_the_crease = along < 6 && out < 8 * (6 - along) / 6;
    return nearest_the_crease ? -hypot(along, out - 8) : hypot(along - 6, out) - 10;
}

TEST(crossing_balls_give_the_distance_to_their_union) {
    uint64_t seed = 5;
    soup s = {0};
    for (int side = -1; side <= 1; side += 2) {
        size_t first = soup_count(&s);
        soup_ball(&s, 10, 180, 96);
        soup_move(&s, first, random_rotation(&seed), VEC(6 * side, 0, 0));
    }
    glaise_clay *clay = soup_to_clay(&s, 1);
    const double facets = 0.011;
    CHECK_BELOW(worst_cell_error(clay, 21, two_balls_distance, NULL), AT_JOINTS + facets);
    double volume = 2 * GLAISE_PI * (4000.0 / 3 - 16 * (30 - 4) / 3.0);
    CHECK_NEAR(glaise_clay_volume(clay), volume, 0.003 * volume);
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_with_its_faces_on_the_cell_planes_is_exact),
        cmocka_unit_test(a_turned_box_is_exact),
        cmocka_unit_test(boxes_face_to_face_leave_no_trace_of_the_joint),
        cmocka_unit_test(a_hairline_on_a_cell_plane_is_closed),
        cmocka_unit_test(random_boxes_give_the_distance_to_their_union),
        cmocka_unit_test(an_inside_out_part_joins_the_part_it_crosses_or_touches),
        cmocka_unit_test(a_cavity_and_the_part_in_it_are_kept_even_inside_out),
        cmocka_unit_test(a_part_buried_in_another_leaves_no_trace),
        cmocka_unit_test(rays_through_the_corners_and_edges_of_an_octahedron_are_counted_once),
        cmocka_unit_test(a_vase_agrees_with_brute_force),
        cmocka_unit_test(long_thin_triangles_agree_with_brute_force),
        cmocka_unit_test(crossing_balls_give_the_distance_to_their_union),
    };
    return RUN_TESTS(tests);
}
