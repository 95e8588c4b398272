// Push: where a tool meets the clay, the clay is carried by 1 - fluidity of the motion, and the
// rest is pressed in. The press works on the drag's snapshot, with each tool moved to where the
// clay beside it used to be.
#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/drag/flow.h"
#include "clay/drag/plan.h"
#include "clay/drag/touch.h"
#include "clay/press/press.h"
#include "clay/shapes/sweep.h"

typedef struct pusher {
    glaise_quat turn;   // of the clay beside it since the snapshot
    glaise_vec3 anchor; // a point of that clay in the snapshot, in cells
    glaise_vec3 shown;  // where that point is now
    int chunk;          // the anchor's; NO_CHUNK while the tool is away from the clay
    touch touch;        // in the snapshot
    double carried;     // how far it carries the clay in this step
} pusher;

typedef struct pushing {
    drag drag;
    press press;
    glaise_shape *poses; // in the snapshot
    pusher tools[];
} pushing;

static void reset_frames(pushing *p) {
    for (size_t i = 0; i < p->drag.count; i++) {
        p->tools[i] = (pusher){.turn = glaise_quat_identity(), .chunk = NO_CHUNK};
    }
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    (void)def;
    pushing *p = calloc(1, sizeof *p + tool_count * sizeof *p->tools);
    *state = p;
    if (!p) {
        return fail_memory(error);
    }
    p->poses = calloc(tool_count, sizeof *p->poses);
    bool made = drag_create(&p->drag, clay, tool_count) &&
                press_create(&p->press, clay, tool_count) && p->poses;
    reset_frames(p);
    return made ? GLAISE_OK : fail_memory(error);
}

static void release(void *state) {
    pushing *p = state;
    press_release(&p->press);
    drag_release(&p->drag);
    free(p->poses);
    free(p);
}

static double step_length(const void *state, const glaise_shape *tool) {
    return press_step_length(&((const pushing *)state)->press, tool);
}

static glaise_shape moved(const glaise_shape *pose, glaise_quat turn, glaise_vec3 from,
                          glaise_vec3 to, double cell) {
    glaise_shape result = *pose;
    result.center = vec3_add_scaled(
        glaise_quat_rotate(turn, vec3_add_scaled(pose->center, from, -cell)), to, cell);
    result.rotation = glaise_quat_multiply(turn, pose->rotation);
    return result;
}

static glaise_shape to_snapshot(const pushing *p, size_t i, const glaise_shape *pose) {
    const pusher *tool = &p->tools[i];
    return moved(pose, glaise_quat_inverse(tool->turn), tool->shown, tool->anchor,
                 p->drag.clay->now.cell);
}

static void follow_anchor(const pushing *p, pusher *tool) {
    if (tool->chunk != NO_CHUNK) {
        mat3 derivative;
        tool->shown = drag_carry(&p->drag, tool->chunk, tool->anchor, &derivative);
        tool->turn = mat3_nearest_rotation(derivative, tool->turn);
    }
}

// A tool that is not touching goes by the nearest clay. If that moved otherwise than the last, the
// tool jumps in the snapshot, and must not plough through it on the way.
static void anchor_nearby(pushing *p, size_t i, const glaise_shape *pose) {
    const drag *d = &p->drag;
    double cell = d->clay->now.cell;
    solid shape = solid_from_shape(pose, cell);
    glaise_shape before = to_snapshot(p, i, pose);
    pusher *tool = &p->tools[i];
    *tool = (pusher){.turn = glaise_quat_identity(), .chunk = NO_CHUNK};
    // Over the snapshot's own place, it must not meet clay that has since moved away.
    bool over_snapshot =
        int_box_overlaps(bricks_near(solid_bounds(&shape), 1), warp_bricks(&d->warp));
    double nearest = over_snapshot ? INFINITY : 2.0 * d->lattice.cut.side;
    for (int c = 0; c < d->lattice.cell_count; c++) {
        glaise_vec3 center = d->lattice.cut.chunks.items[c].center;
        double gap =
            KERNEL_FOR(d->body.context, solid_distance)(&shape, body_carry(&d->body, c, center));
        if (gap < nearest) {
            nearest = gap;
            tool->chunk = c;
            tool->anchor = center;
        }
    }
    follow_anchor(p, tool);
    glaise_shape after = to_snapshot(p, i, pose);
    p->press.tools[i].wake.count *= tool_travel(&before, &after) < cell;
}

static glaise_status commit(pushing *p, const glaise_monitor *monitor, glaise_error *error) {
    TRY(drag_commit(&p->drag, monitor, error));
    for (size_t i = 0; i < p->drag.count; i++) {
        const pusher *tool = &p->tools[i];
        wake *w = &p->press.tools[i].wake;
        for (int k = 0; k < w->count; k++) {
            w->poses[k] =
                moved(&w->poses[k], tool->turn, tool->anchor, tool->shown, p->drag.clay->now.cell);
        }
    }
    reset_frames(p);
    return GLAISE_OK;
}

// Returns whether any tool carries clay.
static bool feel(pushing *p, const brush_step *step) {
    const glaise_clay *clay = p->drag.clay;
    bool any = false;
    for (size_t i = 0; i < step->count; i++) {
        pusher *tool = &p->tools[i];
        if (p->drag.laid && tool->touch.depth == 0) {
            anchor_nearby(p, i, &step->to[i]);
        }
        glaise_shape pose = to_snapshot(p, i, &step->to[i]);
        solid shape = solid_from_shape(&pose, clay->now.cell);
        tool->touch = touch_measure(&clay->now.grid, &shape);
        double depth = fmin(tool->touch.depth,
                            1.5 * tool_travel(&step->from[i], &step->to[i]) / clay->now.cell);
        tool->carried = depth * step->to_strengths[i] *
                        (1 - local_fluidity(&clay->now, clay->fluidity, tool->touch.point));
        any |= tool->carried > 0;
    }
    return any;
}

// Anchors each tool at its contact. Returns false if one lies where this lattice cannot follow it.
static bool anchor_contacts(pushing *p) {
    const lattice *l = &p->drag.lattice;
    bool all = true;
    for (pusher *tool = p->tools; tool < p->tools + p->drag.count; tool++) {
        int c = NO_CHUNK;
        for (int depth = 0; tool->carried > 0 && c == NO_CHUNK && depth < l->cut.side; depth++) {
            c = chunk_near_point(&l->cut,
                                 vec3_add_scaled(tool->touch.point, tool->touch.inward, depth));
        }
        if (c != NO_CHUNK && l->cells[c].remoteness < 1) {
            tool->chunk = c;
            tool->anchor = tool->touch.point;
            follow_anchor(p, tool);
        } else {
            all &= tool->carried == 0;
        }
    }
    return all;
}

static glaise_status lay(pushing *p, const brush_step *step, glaise_error *error) {
    drag *d = &p->drag;
    for (size_t i = 0; i < d->count; i++) {
        // It feels a little beyond its surface, since it has barely entered the clay.
        double radius = tool_mean_radius(&step->to[i]) / d->clay->now.cell;
        glaise_shape feeler =
            tool_scaled(&step->to[i], 1 + 3 * d->clay->now.cell / tool_least_radius(&step->to[i]));
        d->holds[i] =
            (hold){solid_from_shape(&feeler, d->clay->now.cell),
                   p->tools[i].carried > 0 ? radius : 0, p->tools[i].touch.point, NO_CHUNK};
    }

    return drag_lay(d, false, error);
}

static void carry(pushing *p, const brush_step *step) {
    drag *d = &p->drag;
    solver_free_constraints(&d->solver);
    double travel = 0;
    for (size_t i = 0; i < d->count; i++) {
        const pusher *tool = &p->tools[i];
        if (tool->carried > 0 && tool->chunk != NO_CHUNK &&
            !flow_is_held(&d->clay->now, tool->shown, tool->anchor)) {
            glaise_vec3 inward = glaise_quat_rotate(tool->turn, tool->touch.inward);
            flow_constrain(d, tool->chunk, tool->anchor,
                           tool_mean_radius(&step->to[i]) / d->clay->now.cell,
                           glaise_vec3_scale(inward, tool->carried));
            travel = fmax(travel, tool->carried);
        }
    }
    if (travel == 0) {
        return;
    }
    flow_advance(d, travel);
    for (size_t i = 0; i < d->count; i++) {
        follow_anchor(p, &p->tools[i]);
    }
}

static glaise_status step(void *state, const brush_step *step, bool *blocked, glaise_error *error) {
    pushing *p = state;
    bool overdue;
    TRY(flow_is_overdue(&p->drag, &overdue, error));
    if (overdue) {
        TRY(commit(p, step->monitor, error));
    }
    if (step->from && feel(p, step)) {
        if (p->drag.laid && !anchor_contacts(p)) {
            TRY(commit(p, step->monitor, error));
            feel(p, step);
        }
        if (!p->drag.laid) {
            TRY(lay(p, step, error));
            anchor_contacts(p);
        }
        carry(p, step);
    }
    for (size_t i = 0; i < step->count; i++) {
        p->poses[i] = to_snapshot(p, i, &step->to[i]);
    }
    return press_step(&p->press, p->poses, blocked, step->monitor, error);
}

static glaise_status finish(void *state, const glaise_monitor *monitor, glaise_error *error) {
    return commit(state, monitor, error);
}

const brush_kind PUSH_BRUSH = {.name = "push",
                               .begin = begin,
                               .step_length = step_length,
                               .step = step,
                               .finish = finish,
                               .release = release,
                               .solid = true};
