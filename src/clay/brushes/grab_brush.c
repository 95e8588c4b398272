// Grab: each tool holds the clay inside it, which follows it fully. The fluidity sets how far the
// rest follows.
#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/drag/drag.h"
#include "clay/shapes/sweep.h"

// Resampling takes many frames, so a lattice is kept until this strain. It is given up sooner where
// a neck starts, and while one forms.
static const double MOST_STRAIN = 4;
static const double STARTING_NECK_STRAIN = 1.6;
static const double MOST_NECK_STRAIN = 2;

// In cubes: how closely a step is solved, and how closely the shape that will be kept.
static const double STEP_TOLERANCE = 0.005;
static const double FINAL_TOLERANCE = 0.0005;
enum { FINAL_ROUNDS = 8, ITERATIONS_PER_ROUND = 25, PASSING_ROUNDS = 2 };

typedef struct gripper {
    glaise_shape pose, laid_pose; // now, and when the lattice was laid
    glaise_vec3 lead; // how far ahead it pulls, so that its own clay is not left behind by the give
} gripper;

typedef struct grabbing {
    drag drag;
    double *influence; // for each tool and free node, how far it would follow that tool alone
    gripper tools[];
} grabbing;

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    (void)def;
    grabbing *g = calloc(1, sizeof *g + tool_count * sizeof *g->tools);
    *state = g;
    return g && drag_create(&g->drag, clay, tool_count) ? GLAISE_OK : fail_memory(error);
}

static void release(void *state) {
    grabbing *g = state;
    drag_release(&g->drag);
    free(g->influence);
    free(g);
}

// Half a cube: short enough for a collision or a strain to be noticed in time.
static double step_length(const void *state, const glaise_shape *tool) {
    (void)tool;
    const drag *d = &((const grabbing *)state)->drag;
    return fmax(d->lattice.cut.side / 2.0, 2) * d->clay->now.cell;
}

// Harmonic weights: the soft Voronoi regions of the tools and the pins.
static bool find_influence(grabbing *g) {
    drag *d = &g->drag;
    size_t nodes = (size_t)d->lattice.free_count;
    free(g->influence);
    g->influence = array_allocate(d->count * nodes, sizeof *g->influence);
    glaise_vec3 *forces = d->solver.direction;
    for (size_t tool = 0; g->influence && tool < d->count; tool++) {
        memset(forces, 0, nodes * sizeof *forces);
        for (size_t i = 0; i < d->grips.count; i++) {
            const grip *held = &d->grips.items[i];
            for (int pair = 0; held->hand == (int)tool && pair < 64; pair++) {
                int node = d->lattice.cells[held->chunk].nodes[pair / 8];
                if (node < (int)nodes) {
                    forces[node].x += held->springs[pair / 8][pair % 8];
                }
            }
        }
        body_respond(&d->body, forces);
        for (size_t node = 0; node < nodes; node++) {
            g->influence[tool * nodes + node] = forces[node].x;
        }
    }
    return g->influence != NULL;
}

static glaise_status lay(grabbing *g, glaise_error *error) {
    drag *d = &g->drag;
    for (size_t i = 0; i < d->count; i++) {
        g->tools[i].laid_pose = g->tools[i].pose;
        g->tools[i].lead = (glaise_vec3){0, 0, 0};
        d->holds[i].shape = solid_from_shape(&g->tools[i].pose, d->clay->now.cell);
    }
    TRY(drag_lay(d, true, error));
    if (!find_influence(g)) {
        TRY(drag_commit(d, NULL, error)); // nothing has moved yet, so this only takes it up
        return fail_memory(error);
    }
    for (size_t i = 0; i < d->count; i++) {
        d->holds[i].radius *= d->holds[i].chunk != NO_CHUNK; // an empty hand picks nothing up later
    }
    return GLAISE_OK;
}

static glaise_status take_hold(grabbing *g, const brush_step *step, glaise_error *error) {
    drag *d = &g->drag;
    double cell = d->clay->now.cell;
    for (size_t i = 0; i < d->count; i++) {
        g->tools[i].pose = step->to[i];
        d->holds[i].radius = tool_mean_radius(&step->to[i]) / cell;
        d->holds[i].seed = glaise_vec3_scale(step->to[i].center, 1 / cell);
    }
    TRY(lay(g, error));
    bool any = false;
    for (size_t i = 0; i < d->count; i++) {
        any |= d->holds[i].chunk != NO_CHUNK;
    }
    if (!any) {
        glaise_vec3 at = step->to->center;
        monitor_warn(step->monitor,
                     "the grab at {%g, %g, %g} holds nothing: there is no clay in it, or all of it "
                     "is pinned or frozen",
                     at.x, at.y, at.z);
    }
    return GLAISE_OK;
}

static rigid_motion motion_between(const glaise_shape *from, const glaise_shape *to, double cell) {
    return (rigid_motion){
        mat3_from_quat(glaise_quat_multiply(to->rotation, glaise_quat_inverse(from->rotation))),
        glaise_vec3_scale(from->center, 1 / cell),
        glaise_vec3_scale(glaise_vec3_sub(to->center, from->center), 1 / cell)};
}

// Moves one tool on, and guesses that each node follows it as far as its influence says. Returns
// how far the tool went, in cells.
static double advance(grabbing *g, const brush_step *step, size_t i, glaise_vec3 *guess) {
    drag *d = &g->drag;
    glaise_shape before = g->tools[i].pose;
    glaise_shape eased = tool_between(&step->from[i], &step->to[i], step->to_strengths[i]);
    glaise_quat turn =
        glaise_quat_multiply(eased.rotation, glaise_quat_inverse(step->from[i].rotation));
    g->tools[i].pose.center =
        glaise_vec3_add(before.center, glaise_vec3_sub(eased.center, step->from[i].center));
    g->tools[i].pose.rotation = glaise_quat_normalize(glaise_quat_multiply(turn, before.rotation));
    rigid_motion motion = motion_between(&before, &g->tools[i].pose, d->clay->now.cell);
    for (int node = 0; node < d->lattice.free_count; node++) {
        glaise_vec3 at = d->body.positions[node];
        guess[node] =
            vec3_add_scaled(guess[node], glaise_vec3_sub(rigid_apply(&motion, at), at),
                            g->influence[i * (size_t)d->lattice.free_count + (size_t)node]);
    }
    return glaise_vec3_norm(motion.shift) +
           glaise_quat_angle(before.rotation, g->tools[i].pose.rotation) * d->holds[i].radius;
}

// Returns how far any node moved, in cubes.
static double relax(grabbing *g, int iterations, double tolerance) {
    drag *d = &g->drag;
    for (size_t i = 0; i < d->count; i++) {
        d->hands[i] = motion_between(&g->tools[i].laid_pose, &g->tools[i].pose, d->clay->now.cell);
        d->hands[i].shift = glaise_vec3_add(d->hands[i].shift, g->tools[i].lead);
    }
    double moved = solver_relax(&d->solver, iterations, tolerance * d->lattice.cut.side);
    body_update_pressure(&d->body);
    drag_show(d);
    for (size_t i = 0; i < d->count; i++) {
        const hold *held = &d->holds[i];
        if (held->chunk != NO_CHUNK) {
            glaise_vec3 lead = glaise_vec3_sub(rigid_apply(&d->hands[i], held->seed),
                                               drag_carry(d, held->chunk, held->seed, NULL));
            g->tools[i].lead = glaise_vec3_scale(
                lead, fmin(1, d->lattice.cut.side / (glaise_vec3_norm(lead) + 1e-9)));
        }
    }
    return moved / d->lattice.cut.side;
}

static glaise_status commit(grabbing *g, int rounds, const glaise_monitor *monitor,
                            glaise_error *error) {
    drag *d = &g->drag;
    for (int round = 0; round < rounds; round++) {
        if (relax(g, ITERATIONS_PER_ROUND, FINAL_TOLERANCE) < 4 * FINAL_TOLERANCE) {
            break;
        }
    }
    TRY(drag_commit(d, monitor, error));
    for (size_t i = 0; i < d->count; i++) {
        rigid_motion motion =
            motion_between(&g->tools[i].laid_pose, &g->tools[i].pose, d->clay->now.cell);
        d->holds[i].seed = rigid_apply(&motion, d->holds[i].seed);
    }
    return GLAISE_OK;
}

static glaise_status is_overdue(drag *d, bool *overdue, glaise_error *error) {
    double strain = drag_strain(d);
    *overdue = strain > (d->neck.stretch > 0 ? MOST_NECK_STRAIN : MOST_STRAIN);
    if (!*overdue && strain > STARTING_NECK_STRAIN) {
        neck trial = {0};
        if (!neck_follow(&trial, &d->body, &d->walk)) {
            return fail_memory(error);
        }
        *overdue = trial.stretch > 0;
    }
    return *overdue ? GLAISE_OK : drag_has_collided(d, overdue, error);
}

static glaise_status step(void *state, const brush_step *step, bool *blocked, glaise_error *error) {
    grabbing *g = state;
    drag *d = &g->drag;
    *blocked = false;
    if (!step->from) {
        return take_hold(g, step, error);
    }
    // What can fail comes first, so that a failed step leaves the tools where they were.
    bool overdue = false;
    TRY(is_overdue(d, &overdue, error));
    if (overdue) {
        TRY(commit(g, PASSING_ROUNDS, step->monitor, error));
    }
    if (!d->laid) {
        TRY(lay(g, error));
    }
    glaise_vec3 *guess = d->solver.direction;
    memcpy(guess, d->body.positions, (size_t)d->lattice.free_count * sizeof *guess);
    double travel = 0;
    for (size_t i = 0; i < d->count; i++) {
        travel = fmax(travel, advance(g, step, i, guess));
    }
    memcpy(d->body.positions, guess, (size_t)d->lattice.free_count * sizeof *guess);
    relax(g, drag_effort(d, travel), STEP_TOLERANCE);
    return GLAISE_OK;
}

static glaise_status finish(void *state, const glaise_monitor *monitor, glaise_error *error) {
    grabbing *g = state;
    return g->drag.laid ? commit(g, FINAL_ROUNDS, monitor, error) : GLAISE_OK;
}

drag *grab_brush_drag(void *state) {
    return &((grabbing *)state)->drag;
}

const brush_kind GRAB_BRUSH = {.name = "grab",
                               .begin = begin,
                               .step_length = step_length,
                               .step = step,
                               .finish = finish,
                               .release = release,
                               .grips = true};
