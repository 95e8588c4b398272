// Curves against their textbook bases, and arc length against closed forms and brute force.
#include "motion/close.h"

enum { MOST = 7 };

typedef struct sketch {
    glaise_curve_def def;
    glaise_vec3 points[MOST], tangents[MOST];
    glaise_tcb tcb[MOST];
} sketch;

static glaise_curve *create(glaise_curve_def def) {
    glaise_curve *curve;
    CHECK_OK(glaise_curve_create(&def, &curve, &test_error));
    return curve;
}

static glaise_curve_def def_of(glaise_curve_kind kind, const glaise_vec3 *points, size_t count) {
    glaise_curve_def def = glaise_curve_defaults();
    def.kind = kind;
    def.points = points;
    def.count = count;
    return def;
}

// The variants are each kind, open and then closed, and then the same again but centripetal.
static void draw_sketch(sketch *s, int variant, uint64_t *seed) {
    s->def = def_of((glaise_curve_kind)(variant % GLAISE_CURVE_KIND_COUNT), s->points, MOST);
    s->def.closed = variant / GLAISE_CURVE_KIND_COUNT % 2;
    s->def.centripetal = variant / GLAISE_CURVE_KIND_COUNT / 2 % 2;
    s->def.count -= s->def.closed;
    s->def.tangents = s->tangents;
    s->def.tcb = s->tcb;
    for (int i = 0; i < MOST; i++) {
        s->points[i] = glaise_vec3_scale(random_direction(seed), 10.0 + 7 * (i % 4));
        s->tangents[i] = glaise_vec3_scale(random_direction(seed), 30);
        s->tcb[i].tension = random_between(seed, -0.8, 0.8);
        s->tcb[i].continuity = random_between(seed, -0.8, 0.8);
        s->tcb[i].bias = random_between(seed, -0.8, 0.8);
    }
}

static glaise_vec3 control(const sketch *s, int i) {
    int n = (int)s->def.count;
    if (s->def.closed || (i >= 0 && i < n)) {
        return s->points[(i + n) % n];
    }
    return i < 0 ? glaise_vec3_lerp(s->points[1], s->points[0], 2)
                 : glaise_vec3_lerp(s->points[n - 2], s->points[n - 1], 2);
}

static glaise_vec3 weigh(const glaise_vec3 *p, double a, double b, double c, double d) {
    return glaise_vec3_add(glaise_vec3_add(glaise_vec3_scale(p[0], a), glaise_vec3_scale(p[1], b)),
                           glaise_vec3_add(glaise_vec3_scale(p[2], c), glaise_vec3_scale(p[3], d)));
}

// Barry and Goldman's pyramid of straight lines.
static glaise_vec3 pyramid(glaise_vec3 *p, double power, double t) {
    double knots[4] = {0};
    for (int i = 1; i < 4; i++) {
        knots[i] = knots[i - 1] + pow(glaise_vec3_distance(p[i], p[i - 1]), power);
    }
    double at = knots[1] + t * (knots[2] - knots[1]);
    for (int level = 1; level < 3; level++) {
        for (int i = 0; i + level < 4; i++) {
            p[i] =
                glaise_vec3_lerp(p[i], p[i + 1], (at - knots[i]) / (knots[i + level] - knots[i]));
        }
    }
    return glaise_vec3_lerp(p[0], p[1], t);
}

static glaise_vec3 textbook(const sketch *s, int i, double t) {
    bool bezier = s->def.kind == GLAISE_CURVE_BEZIER;
    int first = bezier ? 3 * i : i - 1, next = (i + 1) % (int)s->def.count;
    glaise_vec3 p[4] = {control(s, first), control(s, first + 1), control(s, first + 2),
                        control(s, first + 3)};
    glaise_vec3 ends[4] = {p[1], p[2], s->tangents[i], s->tangents[next]};
    double r = 1 - t, t2 = t * t, t3 = t2 * t;
    switch (s->def.kind) {
    case GLAISE_CURVE_CATMULL_ROM:
        return pyramid(p, s->def.centripetal ? 0.5 : 0, t);
    case GLAISE_CURVE_BEZIER:
        return weigh(p, r * r * r, 3 * r * r * t, 3 * r * t2, t3);
    case GLAISE_CURVE_B_SPLINE:
        return weigh(p, r * r * r / 6, (3 * t3 - 6 * t2 + 4) / 6,
                     (-3 * t3 + 3 * t2 + 3 * t + 1) / 6, t3 / 6);
    case GLAISE_CURVE_POLYLINE:
        return weigh(p, 0, r, t, 0);
    case GLAISE_CURVE_TCB: {
        glaise_tcb j = s->tcb[i], k = s->tcb[next];
        double a = (1 - j.tension) * (1 + j.bias) * (1 + j.continuity) / 2;
        double b = (1 - j.tension) * (1 - j.bias) * (1 - j.continuity) / 2;
        double c = (1 - k.tension) * (1 + k.bias) * (1 - k.continuity) / 2;
        double d = (1 - k.tension) * (1 - k.bias) * (1 + k.continuity) / 2;
        ends[2] = weigh(p, -a, a - b, b, 0);
        ends[3] = weigh(p, 0, -c, c - d, d);
        break;
    }
    default:
        break;
    }
    return weigh(ends, 2 * t3 - 3 * t2 + 1, 3 * t2 - 2 * t3, t3 - 2 * t2 + t, t3 - t2);
}

static glaise_vec3 slope(glaise_vec3 (*f)(const glaise_curve *, double), const glaise_curve *curve,
                         double u) {
    return glaise_vec3_scale(glaise_vec3_sub(f(curve, u + 1e-6), f(curve, u - 1e-6)), 5e5);
}

static void check_join(const sketch *s, const glaise_curve *curve, double u) {
    double before = u - 1e-10, after = u + 1e-10;
    glaise_curve_kind kind = s->def.kind;
    CHECK_CLOSE(glaise_curve_point(curve, before), glaise_curve_point(curve, after), 1e-6);
    if (kind == GLAISE_CURVE_CATMULL_ROM && s->def.centripetal) {
        CHECK_CLOSE(glaise_curve_direction(curve, before), glaise_curve_direction(curve, after),
                    1e-6);
    } else if (kind <= GLAISE_CURVE_HERMITE || kind == GLAISE_CURVE_B_SPLINE) {
        CHECK_CLOSE(glaise_curve_velocity(curve, before), glaise_curve_velocity(curve, after),
                    1e-5);
    }
    if (kind == GLAISE_CURVE_B_SPLINE) {
        CHECK_CLOSE(glaise_curve_acceleration(curve, before),
                    glaise_curve_acceleration(curve, after), 1e-4);
    }
}

TEST(each_kind_is_its_textbook_curve_and_joins_as_stated) {
    uint64_t seed = 1;
    for (int variant = 0; variant < 48; variant++) {
        sketch s;
        draw_sketch(&s, variant, &seed);
        glaise_curve *curve = create(s.def);
        int segments = s.def.kind == GLAISE_CURVE_BEZIER ? 2 : 6;
        assert_int_equal(glaise_curve_segments(curve), segments);
        for (int i = 0; i < 10 * segments; i++) {
            int segment = i / 10;
            double t = random_between(&seed, 0.01, 0.99), u = (segment + t) / segments;
            CHECK_CLOSE(glaise_curve_point(curve, u), textbook(&s, segment, t), 1e-11);
            CHECK_CLOSE(glaise_curve_velocity(curve, u), slope(glaise_curve_point, curve, u), 1e-5);
            CHECK_CLOSE(glaise_curve_acceleration(curve, u), slope(glaise_curve_velocity, curve, u),
                        1e-4);
        }
        for (int i = !s.def.closed; i < segments; i++) {
            check_join(&s, curve, (double)i / segments);
        }
        glaise_curve_destroy(curve);
    }
}

TEST(lengths_match_closed_forms_even_across_a_cusp) {
    // The parabola (t, t^2), and (s^2, s^3) for s from -1 to 2, which has a cusp at 0.
    const glaise_vec3 parabola[] = {{0, 0, 0}, {1.0 / 3, 0, 0}, {2.0 / 3, 1.0 / 3, 0}, {1, 1, 0}};
    const glaise_vec3 cusp[] = {{1, -1, 0}, {-1, 2, 0}, {0, -4, 0}, {4, 8, 0}};
    glaise_curve *smooth = create(def_of(GLAISE_CURVE_BEZIER, parabola, 4));
    glaise_curve_def def = def_of(GLAISE_CURVE_BEZIER, cusp, 4);
    def.chords = 1;
    glaise_curve *sharp = create(def);
    for (int i = 0; i <= 300; i++) {
        double t = i / 300.0, s = 3 * t - 1;
        double arc = t * sqrt(1 + 4 * t * t) / 2 + asinh(2 * t) / 4;
        CHECK_NEAR(glaise_curve_distance(smooth, t), arc, 1e-12);
        CHECK_NEAR(glaise_curve_parameter(smooth, arc), t, 1e-11);
        // A straight look-up strays by at most h^2 / 8 of the greatest second derivative.
        CHECK_NEAR(glaise_curve_distance_fast(smooth, t), arc, 2.0 / 8 / 32 / 32);
        CHECK_NEAR(glaise_curve_parameter_fast(smooth, glaise_curve_distance_fast(smooth, t)), t,
                   1e-14);
        arc = (pow(13, 1.5) - 8 + copysign(pow(4 + 9 * s * s, 1.5) - 8, s)) / 27;
        CHECK_NEAR(glaise_curve_distance(sharp, t), arc, 1e-10);
        CHECK_CLOSE(glaise_curve_along(sharp, arc), VEC(s * s, s * s * s, 0), 1e-10);
    }
    glaise_curve_destroy(smooth);
    glaise_curve_destroy(sharp);
}

TEST(equal_steps_of_distance_keep_the_speed_within_a_thousandth) {
    uint64_t seed = 2;
    for (int variant = 0; variant < 24; variant++) {
        sketch s;
        draw_sketch(&s, variant, &seed);
        s.points[3] = variant % 5 ? s.points[3] : s.points[2];
        glaise_curve *curve = create(s.def);
        double step = 1e-6 * glaise_curve_length(curve);
        for (int i = 0; i < 300; i++) {
            double at = (i + 0.37) / 300 * glaise_curve_length(curve);
            double gone = glaise_vec3_distance(glaise_curve_along(curve, at),
                                               glaise_curve_along(curve, at + step));
            CHECK_NEAR(gone / step, 1, 1e-3);
        }
        glaise_curve_destroy(curve);
    }
}

TEST(nearest_points_and_polylines_agree_with_brute_force) {
    uint64_t seed = 3;
    for (int variant = 0; variant < 24; variant++) {
        sketch s;
        draw_sketch(&s, variant, &seed);
        s.points[1] = variant % 5 ? s.points[1] : s.points[0];
        glaise_curve *curve = create(s.def);
        for (int trial = 0; trial < 20; trial++) {
            glaise_vec3 point = glaise_vec3_scale(random_direction(&seed), 2 * trial);
            double least = INFINITY, u = glaise_curve_nearest(curve, point);
            for (int i = 0; i <= 1200; i++) {
                least =
                    fmin(least, glaise_vec3_distance(point, glaise_curve_point(curve, i / 1200.0)));
            }
            CHECK_CLOSE(glaise_curve_point(curve, u), point, least + 1e-9);
        }
        double u[1000];
        size_t count = glaise_curve_flatten(curve, 0.05, u, 1000);
        REQUIRE(count <= 1000 && count == glaise_curve_flatten(curve, 0.05, NULL, 0));
        REQUIRE(u[0] == 0 && u[count - 1] == 1);
        for (size_t i = 1; i < count; i++) {
            glaise_vec3 chord = glaise_vec3_lerp(glaise_curve_point(curve, u[i - 1]),
                                                 glaise_curve_point(curve, u[i]), 0.5);
            CHECK_CLOSE(glaise_curve_point(curve, (u[i - 1] + u[i]) / 2), chord, 0.05);
        }
        glaise_curve_destroy(curve);
    }
}

TEST(repeated_points_and_wild_parameters_have_plain_answers) {
    const glaise_vec3 a = {1, 2, 3}, b = {1, 2, 13}, line[] = {a, a, a, b, b, b},
                      dot[] = {a, a, a, a};
    for (glaise_curve_kind kind = 0; kind < GLAISE_CURVE_KIND_COUNT; kind++) {
        const glaise_vec3 tangents[6] = {{0, 0, 0}};
        const glaise_tcb tcb[6] = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0},
                                   {1, 0, 0}, {1, 0, 0}, {1, 0, 0}};
        bool bezier = kind == GLAISE_CURVE_BEZIER;
        glaise_curve_def def = def_of(kind, line + bezier, bezier ? 4 : 6);
        def.tangents = tangents;
        def.tcb = tcb;
        def.centripetal = true;
        glaise_curve *curve = create(def);
        def.points = dot;
        def.count = kind % 2 ? 4 : 1;
        glaise_curve *still = create(def);
        CHECK_NEAR(glaise_curve_length(curve), 10, 1e-12);
        REQUIRE(glaise_curve_length(still) == 0);
        const double wild[] = {-INFINITY, -1, NAN, 0, 0.1, 0.5, 1, 5, 10, INFINITY};
        for (size_t i = 0; i < sizeof wild / sizeof *wild; i++) {
            double x = wild[i];
            CHECK_CLOSE(glaise_curve_along(curve, x), VEC(1, 2, 3 + fmin(fmax(x, 0), 10)), 1e-9);
            CHECK_CLOSE(glaise_curve_direction(curve, x), VEC(0, 0, 1), 1e-12);
            CHECK_CLOSE(glaise_curve_along(still, x), a, 1e-15);
            CHECK_CLOSE(glaise_curve_direction(still, x), VEC(0, 0, 0), 1e-15);
            REQUIRE(glaise_curve_nearest(still, VEC(x, 0, 0)) == 0);
        }
        glaise_curve_destroy(curve);
        glaise_curve_destroy(still);
    }
}

TEST(bad_curves_are_refused) {
    const glaise_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {NAN, 0, 0}};
    const struct {
        glaise_curve_kind kind;
        size_t count;
        const char *words;
    } cases[] = {{GLAISE_CURVE_B_SPLINE, 0, "at least one"}, {GLAISE_CURVE_POLYLINE, 3, "point 3"},
                 {GLAISE_CURVE_BEZIER, 2, "4, 7, 10"},       {GLAISE_CURVE_HERMITE, 2, "tangent"},
                 {GLAISE_CURVE_TCB, 2, "tension"},           {GLAISE_CURVE_KIND_COUNT, 2, "kind"}};
    glaise_curve *curve;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        glaise_curve_def def = def_of(cases[i].kind, points, cases[i].count);
        CHECK_FAILS(glaise_curve_create(&def, &curve, &test_error), GLAISE_ERROR_ARGUMENT,
                    cases[i].words);
    }
    glaise_curve_def def = def_of(GLAISE_CURVE_POLYLINE, points, GLAISE_MAX_CURVE_POINTS + 1);
    CHECK_FAILS(glaise_curve_create(&def, &curve, &test_error), GLAISE_ERROR_LIMIT, "100000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_its_textbook_curve_and_joins_as_stated),
        cmocka_unit_test(lengths_match_closed_forms_even_across_a_cusp),
        cmocka_unit_test(equal_steps_of_distance_keep_the_speed_within_a_thousandth),
        cmocka_unit_test(nearest_points_and_polylines_agree_with_brute_force),
        cmocka_unit_test(repeated_points_and_wild_parameters_have_plain_answers),
        cmocka_unit_test(bad_curves_are_refused),
    };
    return RUN_TESTS(tests);
}
