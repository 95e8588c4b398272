// A kneader's life, and its grips.
#include "clay/knead/knead.h"

#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/shapes/add_carve.h"

// Pressing carries the clay only a little at a time, so a coarse lattice does, and is far quicker.
enum { CARRYING_CHUNKS = 350 };

bool kneader_create(kneader *k, glaise_clay *clay, size_t tool_count) {
    *k = (kneader){.clay = clay,
                   .count = tool_count,
                   .trails = calloc(tool_count, sizeof *k->trails),
                   .frames = calloc(tool_count, sizeof *k->frames),
                   .poses = calloc(3 * tool_count, sizeof *k->poses)};
    bool made = drag_create(&k->carrying, clay, KNEAD_CARRIERS);
    k->carrying.chunk_budget = CARRYING_CHUNKS;
    return press_create(&k->press, clay, tool_count) && made && k->trails && k->frames && k->poses;
}

static void drop_grab(kneader *k) {
    if (k->grab) {
        GRAB_BRUSH.release(k->grab);
    }
    k->grab = NULL;
    k->grip_count = 0;
}

void kneader_release(kneader *k) {
    drop_grab(k);
    drag_release(&k->carrying);
    press_release(&k->press);
    free(k->trails);
    free(k->frames);
    free(k->poses);
}

drag *kneader_drag(kneader *k) {
    return k->grab ? grab_brush_drag(k->grab) : &k->carrying;
}

glaise_status kneader_commit(kneader *k, const glaise_monitor *monitor, glaise_error *error) {
    return k->grab ? GRAB_BRUSH.finish(k->grab, monitor, error)
                   : drag_commit(&k->carrying, monitor, error);
}

static glaise_status step_grab(kneader *k, const glaise_shape *from, const glaise_shape *to,
                               const glaise_monitor *monitor, glaise_error *error) {
    static const double full[KNEAD_GRIPS] = {1, 1};
    brush_step step = {.from = from,
                       .to = to,
                       .from_strengths = full,
                       .to_strengths = full,
                       .count = k->grip_count,
                       .monitor = monitor};
    bool blocked;
    TRY(GRAB_BRUSH.step(k->grab, &step, &blocked, error));
    memcpy(k->grips, to, k->grip_count * sizeof *to);
    return GLAISE_OK;
}

glaise_status kneader_grip(kneader *k, const glaise_shape *grips, size_t count, bool *held,
                           const glaise_monitor *monitor, glaise_error *error) {
    TRY(kneader_commit(k, monitor, error));
    drop_grab(k);
    if (count == 0) {
        return GLAISE_OK;
    }
    k->grip_count = count;
    glaise_stroke_def def = glaise_stroke_defaults();
    glaise_status status = GRAB_BRUSH.begin(k->clay, &def, count, &k->grab, error);
    status = status == GLAISE_OK ? step_grab(k, NULL, grips, NULL, error) : status;
    if (status != GLAISE_OK) {
        drop_grab(k);
        return status;
    }
    for (size_t i = 0; i < count; i++) {
        held[i] = kneader_drag(k)->holds[i].chunk != NO_CHUNK;
    }
    return GLAISE_OK;
}

glaise_status kneader_pull(kneader *k, const glaise_shape *grips, const glaise_monitor *monitor,
                           glaise_error *error) {
    double steps = 1;
    for (size_t i = 0; i < k->grip_count; i++) {
        steps = fmax(steps, tool_travel(&k->grips[i], &grips[i]) /
                                GRAB_BRUSH.step_length(k->grab, &grips[i]));
    }
    for (int left = (int)ceil(steps); left > 0; left--) {
        glaise_shape next[KNEAD_GRIPS];
        for (size_t i = 0; i < k->grip_count; i++) {
            next[i] = tool_between(&k->grips[i], &grips[i], 1.0 / left);
        }
        TRY(step_grab(k, k->grips, next, monitor, error));
    }
    return GLAISE_OK;
}

static double reach_of(const glaise_shape *capsule) {
    return capsule->radius + glaise_vec3_norm(capsule->half_axis);
}

glaise_status kneader_add(kneader *k, const glaise_shape *shape, const glaise_shape *tools,
                          size_t count, const glaise_monitor *monitor, glaise_error *error) {
    TRY(kneader_commit(k, monitor, error));
    TRY(clay_apply_plain(k->clay, shape, true, error));
    for (const glaise_shape *tool = tools; tool < tools + count; tool++) {
        solid in_millimetres = solid_from_shape(tool, 1);
        if (KERNEL_FOR(k->clay->now.grid.context, solid_distance)(&in_millimetres, shape->center) <
            reach_of(shape)) {
            TRY(clay_apply_plain(k->clay, tool, false, error));
        }
    }
    return GLAISE_OK;
}
