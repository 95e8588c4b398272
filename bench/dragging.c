// Pieces 256 cells across are dragged move by move, as by a mouse. A frame is one move and its
// remesh. The first one lays the lattice, and is reported apart as taking hold.
#include "bench.h"

#include <stdio.h>

enum { MOST_MOVES = 200 };

static const double ACROSS = 256;
static const double MOVE = 2;      // cells a frame
static const double RELEASE = 500; // milliseconds

typedef struct drag {
    const char *name;
    glaise_brush brush;
    double fluidity;
    glaise_shape tool;
    glaise_vec3 direction;
    int moves;
    size_t parts; // at its end
} drag;

typedef struct timings {
    double taking[RUNS], typical[RUNS], worst[RUNS], release[RUNS], late[RUNS];
} timings;

static size_t count_parts(const glaise_clay *clay) {
    glaise_mesh *mesh;
    size_t parts;
    size_t cavities;
    must(glaise_clay_mesh(clay, NULL, &mesh, &bench_error));
    must(glaise_mesh_count_parts(mesh, &parts, &cavities, &bench_error));
    glaise_mesh_destroy(mesh);
    return parts;
}

static void move_on(glaise_stroke *stroke, glaise_shape *tool, glaise_vec3 direction,
                    glaise_mesher *mesher, const glaise_clay *clay) {
    tool->center =
        glaise_vec3_add(tool->center, glaise_vec3_scale(glaise_vec3_normalize(direction), MOVE));
    must(glaise_stroke_move(stroke, tool, NULL, NULL, &bench_error));
    if (bench_remesh(mesher, clay) == 0) {
        bench_fail("a move of a drag changed nothing");
    }
}

static void time_drag(glaise_clay *clay, const drag *d, timings *times, int run) {
    glaise_shape tool = d->tool;
    glaise_stroke_def def = glaise_stroke_defaults();
    def.brush = d->brush;
    def.tools = &tool;
    def.tool_count = 1;
    glaise_mesher *mesher;
    glaise_stroke *stroke;
    must(glaise_clay_set_fluidity(clay, d->fluidity, &bench_error));
    must(glaise_mesher_create(&mesher, &bench_error));
    bench_remesh(mesher, clay);
    double start = now();
    must(glaise_stroke_begin(clay, &def, &stroke, &bench_error));
    move_on(stroke, &tool, d->direction, mesher, clay); // a push takes hold when it first touches
    times->taking[run] = now() - start;
    double frames[MOST_MOVES];
    for (int move = 0; move < d->moves; move++) {
        start = now();
        move_on(stroke, &tool, d->direction, mesher, clay);
        frames[move] = now() - start;
        times->late[run] += frames[move] > FRAME;
    }
    start = now();
    must(glaise_stroke_end(stroke, NULL, &bench_error));
    bench_remesh(mesher, clay);
    times->release[run] = now() - start;
    times->typical[run] = quantile(frames, (size_t)d->moves, 0.5);
    times->worst[run] = quantile(frames, (size_t)d->moves, 1);
    glaise_mesher_destroy(mesher);
    if (count_parts(clay) != d->parts || !glaise_clay_undo(clay)) {
        bench_fail("a drag left the wrong number of parts");
    }
}

static void report_drag(glaise_clay *clay, drag d) {
    timings times = {0};
    for (int run = 0; run < RUNS; run++) {
        time_drag(clay, &d, &times, run);
    }
    char name[64];
    snprintf(name, sizeof name, "%s: worst frame, ms", d.name);
    report(name, median(times.worst), AT_MOST, FRAME, "median %.1f ms; %.0f of %d late",
           median(times.typical), median(times.late), d.moves);
    snprintf(name, sizeof name, "%s: release, ms", d.name);
    report(name, median(times.release), AT_MOST, RELEASE, "taking hold %.0f ms",
           median(times.taking));
}

void bench_dragging(void) {
    const double radius = ACROSS / 2;
    const glaise_vec3 top = {0, radius, 0};
    const glaise_vec3 aslant = {3, 1, 2};
    const glaise_shape hand = glaise_sphere(top, 32);
    const glaise_shape thumb = glaise_sphere((glaise_vec3){0, radius + 16, 0}, 16);
    glaise_clay *ball = bench_ball(radius);
    must(glaise_clay_pin(ball, (glaise_pin){{0, -radius, 0}, 64}, &bench_error));
    report_drag(ball, (drag){"grab, fluidity 0", GLAISE_BRUSH_GRAB, 0, hand, aslant, 20, 1});
    report_drag(ball, (drag){"grab, fluidity 0.8", GLAISE_BRUSH_GRAB, 0.8, hand, aslant, 20, 1});
    report_drag(ball,
                (drag){"push, fluidity 0.5", GLAISE_BRUSH_PUSH, 0.5, thumb, {1, -2, 0.5}, 20, 1});
    glaise_clay_destroy(ball);

    const glaise_vec3 end = {ACROSS - 48, 0, 0};
    glaise_clay *bar = bench_clay(glaise_capsule((glaise_vec3){0, 0, 0}, end, 24));
    must(glaise_clay_pin(bar, (glaise_pin){{0, 0, 0}, 40}, &bench_error));
    report_drag(
        bar,
        (drag){"tear", GLAISE_BRUSH_GRAB, 0, glaise_sphere(end, 40), {10, 1, 0}, MOST_MOVES, 2});
    glaise_clay_destroy(bar);
}
