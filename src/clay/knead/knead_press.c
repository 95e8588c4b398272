// One step of a kneader's tools. They carry the clay, and then press the rest of their motion into
// the drag's snapshot, each moved to where the clay beside it used to be.
#include "base/error.h"
#include "clay/drag/flow.h"
#include "clay/drag/plan.h"
#include "clay/knead/knead.h"
#include "clay/shapes/add_carve.h"

// In tool radii.
static const double LATTICE_AROUND = 4; // a contact, so that the next finger finds it laid
static const double LONGEST_WAKE = 2;
static const double LONGEST_GAP = 1; // from its last place, that a groove still bridges

// In cells: a tool that rests is shrunk until it is this clear of the clay. It needs more during a
// drag, since it is moved into the snapshot rigidly.
static const double PLAY = 0.1, MOVED_PLAY = 0.25;

static const double LEAST_CARRY = 0.02; // cells

enum { FROM, TO, OLDER };

static glaise_vec3 in_cells(const kneader *k, glaise_vec3 v) {
    return glaise_vec3_scale(v, 1 / k->clay->now.cell);
}

static void follow_anchor(const drag *d, knead_frame *frame) {
    if (frame->chunk != NO_CHUNK) {
        mat3 derivative;
        frame->shown = drag_carry(d, frame->chunk, frame->anchor, &derivative);
        frame->turn = mat3_nearest_rotation(derivative, frame->turn);
    }
}

// Inverts the warp at a point, by Newton's method from the middle of the nearest chunk.
static void find_anchor(const drag *d, glaise_vec3 point, knead_frame *frame) {
    const chunk_set *cut = &d->lattice.cut;
    frame->anchor = cut->chunks.items[frame->chunk].center;
    for (int i = 0; i < 3; i++) {
        mat3 derivative;
        glaise_vec3 miss =
            glaise_vec3_sub(point, drag_carry(d, frame->chunk, frame->anchor, &derivative));
        glaise_vec3 step =
            mat3_determinant(derivative) > 0.05 ? mat3_solve(derivative, miss) : miss;
        frame->anchor = vec3_add_scaled(frame->anchor, step,
                                        fmin(1, cut->side / (glaise_vec3_norm(step) + 1e-9)));
        int holder = chunk_near_point(cut, frame->anchor);
        frame->chunk = holder != NO_CHUNK ? holder : frame->chunk;
    }
    follow_anchor(d, frame);
}

static void find_frames(kneader *k, const knead_tool *tools) {
    const drag *d = kneader_drag(k);
    double reach = 1.5 * d->lattice.cut.side;
    for (size_t i = 0; i < k->count; i++) {
        k->frames[i] = (knead_frame){.chunk = NO_CHUNK, .turn = glaise_quat_identity()};
    }
    for (int c = 0; d->laid && c < d->lattice.cell_count; c++) {
        glaise_vec3 shown = body_carry(&d->body, c, d->lattice.cut.chunks.items[c].center);
        for (size_t i = 0; i < k->count; i++) {
            knead_frame *frame = &k->frames[i];
            glaise_vec3 point = in_cells(k, tools[i].contact);
            if (tools[i].near &&
                glaise_vec3_distance(shown, point) <
                    (frame->chunk == NO_CHUNK ? reach
                                              : glaise_vec3_distance(frame->shown, point))) {
                frame->chunk = c;
                frame->shown = shown;
            }
        }
    }
    for (size_t i = 0; i < k->count; i++) {
        if (k->frames[i].chunk != NO_CHUNK) {
            find_anchor(d, in_cells(k, tools[i].contact), &k->frames[i]);
        }
    }
}

static glaise_shape to_snapshot(const kneader *k, size_t i, const glaise_shape *pose) {
    const knead_frame *frame = &k->frames[i];
    glaise_quat back = glaise_quat_inverse(frame->turn);
    double cell = k->clay->now.cell;
    glaise_shape moved = *pose;
    moved.center = vec3_add_scaled(
        glaise_quat_rotate(back, vec3_add_scaled(pose->center, frame->shown, -cell)), frame->anchor,
        cell);
    moved.half_axis = glaise_quat_rotate(back, pose->half_axis);
    return moved;
}

// In cells.
static glaise_vec3 carry_of(const kneader *k, const knead_tool *tools, size_t i) {
    const knead_frame *frame = &k->frames[i];
    glaise_vec3 shown = in_cells(k, tools[i].contact);
    glaise_vec3 anchor = frame->chunk == NO_CHUNK ? shown : frame->anchor;
    glaise_vec3 carry = glaise_vec3_scale(
        in_cells(k, tools[i].push), 1 - local_fluidity(&k->clay->now, k->clay->fluidity, anchor));
    bool carries = tools[i].works && !tools[i].removes && !k->grab &&
                   glaise_vec3_norm(carry) > LEAST_CARRY &&
                   !flow_is_held(&k->clay->now, shown, anchor);
    return glaise_vec3_scale(carry, carries);
}

static bool can_carry(const kneader *k, size_t i) {
    int c = k->frames[i].chunk;
    return c != NO_CHUNK && k->carrying.lattice.cells[c].live &&
           k->carrying.lattice.cells[c].remoteness < REACHES_TO_REST - 1;
}

// Lays a lattice if a tool carries clay that the present one does not reach.
static glaise_status lay(kneader *k, const knead_tool *tools, const glaise_monitor *monitor,
                         glaise_error *error) {
    drag *d = &k->carrying;
    hold holds[KNEAD_CARRIERS] = {0};
    size_t count = 0;
    bool needed = false;
    for (size_t i = 0; i < k->count && count < KNEAD_CARRIERS; i++) {
        if (glaise_vec3_norm(carry_of(k, tools, i)) > 0) {
            double radius = tools[i].to.radius;
            glaise_shape around = glaise_sphere(tools[i].contact, LATTICE_AROUND * radius);
            holds[count++] =
                (hold){solid_from_shape(&around, k->clay->now.cell), radius / k->clay->now.cell,
                       in_cells(k, tools[i].contact), NO_CHUNK};
            needed |= !can_carry(k, i);
        }
    }
    if (needed) {
        TRY(drag_commit(d, monitor, error));
        memcpy(d->holds, holds, sizeof holds);
        TRY(drag_lay(d, false, error));
        find_frames(k, tools);
    }
    return GLAISE_OK;
}

static void carry(kneader *k, const knead_tool *tools) {
    drag *d = &k->carrying;
    if (!d->laid) {
        return;
    }
    solver_free_constraints(&d->solver);
    double travel = 0;
    for (size_t i = 0; i < k->count && d->solver.constraint_count < KNEAD_CARRIERS; i++) {
        glaise_vec3 shift = carry_of(k, tools, i);
        if (glaise_vec3_norm(shift) > 0 && can_carry(k, i)) {
            flow_constrain(d, k->frames[i].chunk, k->frames[i].anchor,
                           tools[i].to.radius / k->clay->now.cell, shift);
            travel = fmax(travel, glaise_vec3_norm(shift));
        }
    }
    if (travel > 0) {
        flow_advance(d, travel);
        for (size_t i = 0; i < k->count; i++) {
            follow_anchor(d, &k->frames[i]);
        }
    }
}

// A wake of one long sweep is enough to keep a groove open, and a hand has many tools.
static void start_sweep(kneader *k, size_t i, const knead_tool *tool) {
    knead_trail *trail = &k->trails[i];
    double radius = tool->to.radius;
    if (!trail->any || !tool->works ||
        tool_travel(&trail->last, &tool->from) > LONGEST_GAP * radius) {
        *trail = (knead_trail){false, tool->from, tool->from, trail->spread};
    }
    double length = tool_travel(&trail->older, &trail->last);
    trail->older =
        tool_between(&trail->last, &trail->older, LONGEST_WAKE * radius / (length + 1e-9));
    k->poses[3 * i + FROM] = to_snapshot(k, i, &trail->last);
    k->poses[3 * i + OLDER] = to_snapshot(k, i, &trail->older);
    trail->last = tool->to;
    trail->any = tool->works;
}

// Lists the tools that press, and returns the number of steps that they need.
static int load_press(kneader *k, const knead_tool *tools) {
    double steps = 1;
    k->press.count = 0;
    for (size_t i = 0; i < k->count; i++) {
        glaise_shape *poses = k->poses + 3 * i;
        if (!tools[i].near) {
            continue;
        }
        poses[TO] = to_snapshot(k, i, &tools[i].to);
        if (!tools[i].works || tools[i].removes) {
            double play = (kneader_drag(k)->moving ? MOVED_PLAY : PLAY) * k->clay->now.cell;
            poses[TO].radius += fmin(tools[i].gap - play, 0);
            poses[TO].radius = fmax(poses[TO].radius, tools[i].to.radius / 2);
            poses[FROM] = poses[TO];
        }
        press_tool *own = &k->press.tools[k->press.count++];
        own->spread = k->trails[i].spread;
        own->wake.count = 0;
        if (tools[i].works && tool_travel(&poses[OLDER], &poses[FROM]) > poses[TO].radius / 2) {
            own->wake.poses[own->wake.count++] = poses[OLDER];
        }
        own->wake.poses[own->wake.count++] = poses[FROM];
        steps = fmax(steps, tool_travel(&poses[FROM], &poses[TO]) / (3.5 * k->clay->now.cell));
    }
    return (int)ceil(steps);
}

static glaise_shape plate_edge(const kneader *k, size_t i, const knead_tool *tool,
                               glaise_shape middle, double side) {
    glaise_quat back = glaise_quat_inverse(k->frames[i].turn);
    middle.center = vec3_add_scaled(middle.center, glaise_quat_rotate(back, tool->across), side);
    middle.half_axis = vec3_add_scaled(middle.half_axis, glaise_quat_rotate(back, tool->fan), side);
    return middle;
}

// To the press, a plate is a capsule that sweeps from one of its edges to the other.
static glaise_shape next_pose(const kneader *k, size_t i, const knead_tool *tool, double t,
                              wake *w) {
    glaise_shape pose = tool_between(&k->poses[3 * i + FROM], &k->poses[3 * i + TO], t);
    if (glaise_vec3_norm(tool->across) == 0) {
        return pose;
    }
    w->poses[0] = plate_edge(k, i, tool, pose, -1);
    w->count = 1;
    return plate_edge(k, i, tool, pose, 1);
}

static glaise_status press_in(kneader *k, const knead_tool *tools, const glaise_monitor *monitor,
                              glaise_error *error) {
    int steps = load_press(k, tools);
    glaise_shape *next = array_allocate(k->count, sizeof *next);
    glaise_status status = next ? GLAISE_OK : fail_memory(error);
    bool blocked = false;
    for (int step = 1; step <= steps && !blocked && status == GLAISE_OK; step++) {
        for (size_t i = 0, at = 0; i < k->count; i++) {
            if (tools[i].near) {
                next[at] =
                    next_pose(k, i, &tools[i], (double)step / steps, &k->press.tools[at].wake);
                at++;
            }
        }
        status = press_step(&k->press, next, &blocked, monitor, error);
    }
    for (size_t i = 0, at = 0; i < k->count; i++) {
        k->trails[i].spread = tools[i].near ? k->press.tools[at++].spread : 1;
    }
    free(next);
    return status;
}

// A scoop is a little larger than its tool, so that what follows it passes freely.
static glaise_status scoop(kneader *k, const knead_tool *tools, glaise_error *error) {
    for (size_t i = 0; i < k->count; i++) {
        if (tools[i].works && tools[i].removes) {
            glaise_shape wider = to_snapshot(k, i, &tools[i].to);
            wider.radius *= 1.15;
            TRY(clay_apply_plain(k->clay, &wider, false, error));
        }
    }
    return GLAISE_OK;
}

glaise_status kneader_press(kneader *k, const knead_tool *tools, const glaise_monitor *monitor,
                            glaise_error *error) {
    bool overdue = k->grab && drag_is_outgrown(kneader_drag(k));
    if (!k->grab) {
        TRY(flow_is_overdue(&k->carrying, &overdue, error));
    }
    if (overdue) {
        TRY(kneader_commit(k, monitor, error));
    }
    find_frames(k, tools);
    TRY(lay(k, tools, monitor, error));
    for (size_t i = 0; i < k->count; i++) {
        k->trails[i].any &= tools[i].near;
        if (tools[i].near) {
            start_sweep(k, i, &tools[i]);
        }
    }
    carry(k, tools);
    TRY(scoop(k, tools, error));
    return press_in(k, tools, monitor, error);
}
