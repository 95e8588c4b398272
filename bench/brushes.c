// Each brush, at a radius of 16 cells, is drawn briskly round a bumpy ball. A frame is one move and
// its remesh.
#include "bench.h"

#include <stdio.h>

enum { MOVES = 50, STAMP_SIDE = 256, BUMPS = 30 };

static const double BALL = 100;
static const double TOOL = 16;
static const double MOVE = 5; // cells a frame: 300 a second, or nine widths of the tool

static glaise_vec3 on_circle(double distance, double radius) {
    glaise_vec3 point = {cos(distance / BALL), sin(distance / BALL), 0};
    return glaise_quat_rotate(glaise_quat_from_axis_angle((glaise_vec3){3, 1, 2}, 0.9),
                              glaise_vec3_scale(point, radius));
}

static glaise_clay *bumpy_ball(void) {
    glaise_clay *clay = bench_ball(BALL);
    for (int i = 0; i < BUMPS; i++) {
        glaise_shape bump = glaise_sphere(on_circle(i * MOVES * MOVE / BUMPS, BALL - 2), 5);
        bump.center.z += 8 * sin(2.4 * i);
        must(glaise_clay_add(clay, &bump, 0, NULL, &bench_error));
    }
    return clay;
}

static void time_moves(glaise_clay *clay, glaise_stroke_def def, double times[MOVES]) {
    double height = def.brush == GLAISE_BRUSH_PRESS ? BALL + TOOL - 5 : BALL;
    glaise_shape tool = glaise_sphere(on_circle(0, height), TOOL);
    def.tools = &tool;
    def.tool_count = 1;
    glaise_mesher *mesher;
    glaise_stroke *stroke;
    must(glaise_mesher_create(&mesher, &bench_error));
    must(glaise_stroke_begin(clay, &def, &stroke, &bench_error));
    bench_remesh(mesher, clay);
    uint64_t hash = glaise_clay_hash(clay);
    for (int move = 0; move < MOVES; move++) {
        tool.center = on_circle((move + 1) * MOVE, height);
        double start = now();
        must(glaise_stroke_move(stroke, &tool, NULL, NULL, &bench_error));
        size_t patches = bench_remesh(mesher, clay);
        times[move] = now() - start;
        if (patches == 0) { // a mesh does not show every layer
            uint64_t before = hash;
            hash = glaise_clay_hash(clay);
            if (hash == before) {
                bench_fail("a move of a brush changed nothing");
            }
        }
    }
    glaise_stroke_cancel(stroke);
    glaise_mesher_destroy(mesher);
}

void bench_brushes(void) {
    static float ridges[STAMP_SIDE * STAMP_SIDE];
    for (int i = 0; i < STAMP_SIDE * STAMP_SIDE; i++) {
        ridges[i] = (float)(0.5 + 0.5 * sin(0.15 * (i % STAMP_SIDE)));
    }
    glaise_clay *clay = bumpy_ball();
    glaise_stroke_def def = glaise_stroke_defaults();
    double spacing = 0.999 * MOVE / TOOL; // a print in every frame
    def.stamp = (glaise_stamp){ridges, STAMP_SIDE, STAMP_SIDE, spacing, true};
    def.colour = (glaise_colour){0.1, 0.3, 0.8};
    for (def.brush = GLAISE_BRUSH_PRESS; def.brush < GLAISE_BRUSH_COUNT; def.brush++) {
        if (def.brush == GLAISE_BRUSH_PUSH || def.brush == GLAISE_BRUSH_GRAB) {
            continue; // they move the whole piece, and are timed as drags
        }
        glaise_material material = {.frozen = def.brush == GLAISE_BRUSH_THAW};
        must(glaise_clay_fill(clay, GLAISE_LAYER_FROZEN, material, NULL, &bench_error));
        double medians[RUNS];
        double worsts[RUNS];
        for (int run = 0; run < RUNS; run++) {
            double times[MOVES];
            time_moves(clay, def, times);
            medians[run] = quantile(times, MOVES, 0.5);
            worsts[run] = quantile(times, MOVES, 1);
        }
        char name[64];
        snprintf(name, sizeof name, "%s, radius 16: worst frame, ms", glaise_brush_name(def.brush));
        report(name, median(worsts), AT_MOST, FRAME, "median %.2f ms", median(medians));
    }
    glaise_clay_destroy(clay);
}
