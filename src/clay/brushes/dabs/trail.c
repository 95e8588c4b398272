// Spacing dabs along a stroke. They fall by the distance travelled, however it is cut into moves.
#include "base/error.h"
#include "base/memory.h"
#include "clay/brushes/dabs/mould.h"
#include "clay/shapes/sweep.h"

#include <string.h>

// In radii. Dabs this close add up evenly, to within a 2,000th of their depth.
static const double USUAL_SPACING = 1.0 / 6;

// In cells. A finer brush would fall between them.
static const double LEAST_RADIUS = 1.5;

// In cells. A drag is done in one round, which must stay inside the band.
static const double LONGEST_DRAG = 2;

// Of a spacing. Rounding must not put off a dab that is due at the very end of a step.
static const double DUE = 1e-6;

typedef struct tool_trail {
    glaise_shape pose;
    double strength, share;
    bool reflected;
    glaise_vec3 last_dab; // where the tool was then
    glaise_vec3 heading;
    double owed, given, advance; // doses
} tool_trail;

typedef struct trail {
    mould mould;
    dab_settings settings;
    double sign;
    double largest_radius; // depths follow the radius, and must not dwarf the piece
    double clock;          // the share of a spacing travelled since the last dabs
    size_t count;
    tool_trail *tools, *tools_before;
    dab *dabs;
    aim *aims;
} trail;

glaise_status dabs_begin(const dab_rule *rule, glaise_clay *clay, const glaise_stroke_def *def,
                         size_t tool_count, void **state, glaise_error *error) {
    trail *t = malloc(sizeof *t);
    *state = t;
    if (!t) {
        return fail_memory(error);
    }
    int3 size = int_box_size(grid_bounds(&clay->now.grid, grid_extent()));
    double bricks = grid_is_empty(&clay->now.grid) ? 1 : int_max(size.x, int_max(size.y, size.z));
    *t = (trail){.mould = {.rule = rule, .clay = clay},
                 .settings = {.spacing = USUAL_SPACING},
                 .sign = def->invert ? -1 : 1,
                 .largest_radius = bricks * BRICK_SIDE * clay->now.cell,
                 .count = tool_count,
                 .tools = calloc(tool_count, sizeof *t->tools),
                 .tools_before = calloc(tool_count, sizeof *t->tools),
                 .dabs = calloc(tool_count, sizeof *t->dabs),
                 .aims = calloc(tool_count, sizeof *t->aims)};
    return t->tools && t->tools_before && t->dabs && t->aims ? GLAISE_OK : fail_memory(error);
}

dab_settings *dabs_settings(void *state) {
    return &((trail *)state)->settings;
}

void dabs_release(void *state) {
    trail *t = state;
    if (t->settings.data) {
        memory_return(t->mould.clay->now.grid.context, t->settings.data, t->settings.size);
    }
    mould_release(&t->mould);
    free(t->tools);
    free(t->tools_before);
    free(t->dabs);
    free(t->aims);
    free(t);
}

static glaise_shape working_shape(const trail *t, const glaise_shape *pose) {
    glaise_shape shape = *pose;
    double least = LEAST_RADIUS * t->mould.clay->now.cell;
    if (t->mould.rule->is_stamp) {
        shape = glaise_sphere(pose->center, tool_mean_radius(pose));
    }
    shape = tool_scaled(&shape, fmin(t->largest_radius / tool_mean_radius(&shape), 1));
    shape.radius = fmax(shape.radius, least);
    shape.half_size = glaise_vec3_max(shape.half_size, (glaise_vec3){least, least, least});
    return shape;
}

double dabs_step_length(const void *state, const glaise_shape *tool) {
    const trail *t = state;
    glaise_shape shape = working_shape(t, tool);
    double spacing = t->settings.spacing * tool_least_radius(&shape);
    return t->mould.rule->drag ? fmin(spacing, LONGEST_DRAG * t->mould.clay->now.cell) : spacing;
}

// Images that overlap share a dose only as far as they run together. Two that leave a mirror in
// opposite directions each have their own stretch to do: for them this is 1.
static double parting_of(const trail *t, const tool_trail *tool) {
    double nearest = INFINITY;
    double parting = 0;
    for (const tool_trail *other = t->tools; tool->share < 1 && other < t->tools + t->count;
         other++) {
        double distance = glaise_vec3_distance(other->pose.center, tool->pose.center);
        if (other != tool && distance < nearest) {
            nearest = distance;
            parting = pow(glaise_vec3_distance(other->heading, tool->heading) / 2, 2);
        }
    }
    return parting * fmin(1 / tool->share - 1, 1);
}

// Gives each tool the dose that it is owed.
static glaise_status make_dabs(trail *t, const glaise_monitor *monitor, glaise_error *error) {
    const glaise_clay *clay = t->mould.clay;
    size_t count = 0;
    for (tool_trail *tool = t->tools; tool < t->tools + t->count; tool++) {
        glaise_shape shape = working_shape(t, &tool->pose);
        double dose = t->mould.rule->is_stamp && tool->owed > 0 ? 1 : tool->owed;
        double parting = parting_of(t, tool);
        if (tool->advance > 0 && dose > 0) {
            dose += 1.5 * parting *
                    tool->advance; // the line runs on through its start, which needs it all
            tool->advance = 0;
        }
        t->dabs[count] = (dab){.tool = solid_from_shape(&shape, clay->now.cell),
                               .reflected = tool->reflected,
                               .rotation = tool->pose.rotation,
                               .radius = tool_least_radius(&shape) / clay->now.cell,
                               .strength = t->sign * tool->strength,
                               .dose = dose * tool->share * (1 + parting),
                               .settings = t->settings.data};
        t->aims[count].heading = tool->heading;
        count += dose > 0 && tool->strength > 0 &&
                 aim_touch(t->mould.rule, clay, &t->dabs[count], &t->aims[count]);
        tool->given += fmax(dose, 0);
        tool->owed = 0;
        tool->last_dab = tool->pose.center;
    }
    return mould_apply(&t->mould, t->dabs, t->aims, count, monitor, error);
}

// Takes the tools to `time`, from 0 to 1, within the step.
static void advance(trail *t, const brush_step *step, double time) {
    for (size_t i = 0; i < t->count; i++) {
        tool_trail *tool = &t->tools[i];
        glaise_shape pose = tool_between(&step->from[i], &step->to[i], time);
        glaise_vec3 since = glaise_vec3_sub(pose.center, tool->last_dab);
        if (glaise_vec3_norm(since) > 0) {
            tool->heading = glaise_vec3_normalize(since);
            glaise_shape shape = working_shape(t, &pose);
            tool->owed += glaise_vec3_distance(tool->pose.center, pose.center) /
                          tool_extent(&shape, tool->heading);
        }
        tool->pose = pose;
        tool->strength =
            step->from_strengths[i] + time * (step->to_strengths[i] - step->from_strengths[i]);
        tool->share = step->shares[i];
    }
}

static glaise_status place(trail *t, const brush_step *step, glaise_error *error) {
    for (size_t i = 0; i < t->count; i++) {
        t->tools[i] = (tool_trail){.pose = step->to[i],
                                   .strength = step->to_strengths[i],
                                   .share = step->shares[i],
                                   .reflected = step->reflected[i],
                                   .last_dab = step->to[i].center,
                                   .owed = t->mould.rule->drag ? 0 : USUAL_SPACING / 2};
    }
    if (t->settings.needs_heading) {
        return GLAISE_OK;
    }
    TRY(make_dabs(t, step->monitor, error));
    // That dab was an advance, so that a closed loop has no seam.
    for (size_t i = 0; !t->mould.rule->is_stamp && i < t->count; i++) {
        t->tools[i].advance = t->tools[i].given;
        t->tools[i].owed = -t->tools[i].given;
    }
    return GLAISE_OK;
}

static glaise_status travel(trail *t, const brush_step *step, glaise_error *error) {
    double spacings = 0;
    for (size_t i = 0; i < t->count; i++) {
        spacings = fmax(spacings, glaise_vec3_distance(step->from[i].center, step->to[i].center) /
                                      dabs_step_length(t, &step->to[i]));
    }
    if (t->settings.needs_heading && t->tools[0].given == 0 && spacings > 0) {
        for (size_t i = 0; i < t->count; i++) {
            t->tools[i].heading =
                glaise_vec3_normalize(glaise_vec3_sub(step->to[i].center, step->from[i].center));
        }
        TRY(make_dabs(t, step->monitor, error));
    }
    int due = 1;
    for (; t->clock + spacings >= due - DUE; due++) {
        advance(t, step, fmin((due - t->clock) / spacings, 1));
        TRY(make_dabs(t, step->monitor, error));
    }
    advance(t, step, 1);
    t->clock += spacings - (due - 1);
    return GLAISE_OK;
}

glaise_status dabs_step(void *state, const brush_step *step, bool *blocked, glaise_error *error) {
    trail *t = state;
    *blocked = false;
    clay_state before = state_share(&t->mould.clay->now);
    memcpy(t->tools_before, t->tools, t->count * sizeof *t->tools);
    glaise_status status = step->from ? travel(t, step, error) : place(t, step, error);
    if (status != GLAISE_OK) {
        state_assign(&t->mould.clay->now, &before);
        memcpy(t->tools, t->tools_before, t->count * sizeof *t->tools);
    }
    state_release(&before);
    return status;
}

// A stroke too short to give one whole dose is made up to one: that is how a point makes a dab.
glaise_status dabs_finish(void *state, const glaise_monitor *monitor, glaise_error *error) {
    trail *t = state;
    const dab_rule *rule = t->mould.rule;
    for (tool_trail *tool = t->tools; !rule->drag && tool < t->tools + t->count; tool++) {
        tool->owed = fmax(rule->is_stamp ? 0 : tool->owed, 1 - tool->given);
    }
    return make_dabs(t, monitor, error);
}
