// The brushes that change a layer and leave the shape: paint, wet, dry, freeze and thaw.
//
// A cell goes from its value at the stroke's start towards the brush's, by the most that any pose
// has covered it. So neither the rate of input nor going over it again changes the result.
#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/layers/cover.h"
#include "clay/layers/material.h"
#include "clay/layers/places.h"
#include "clay/stroke.h"

// In cells. A harder edge would show the grid, and a mask's edge becomes a shape, which shows more.
static const double LEAST_EDGE = 1.5, LEAST_MASK_EDGE = 4;

typedef struct painter {
    glaise_clay *clay;
    layer_set layers;
    stored_material target;
    double softness;
    bool ignores_mask;
    place_list places;
    size_t count;
    cover tools[];
} painter;

static glaise_status choose_target(painter *p, const glaise_stroke_def *def, glaise_error *error) {
    glaise_material material = glaise_plain_material();
    if (def->brush == GLAISE_BRUSH_PAINT) {
        p->layers = COLOUR_LAYERS;
        material.colour = def->invert ? material.colour : def->colour;
    } else if (def->brush == GLAISE_BRUSH_WET || def->brush == GLAISE_BRUSH_DRY) {
        p->layers = 1U << LAYER_WETNESS;
        material.wetness = (def->brush == GLAISE_BRUSH_WET) != def->invert ? 1 : -1;
    } else {
        p->layers = 1U << LAYER_FROZEN;
        p->ignores_mask = true;
        material.frozen = (def->brush == GLAISE_BRUSH_FREEZE) != def->invert;
    }
    TRY(material_store(material, &p->target, error));
    p->layers &= layers_in_use(&p->clay->now) | material_layers(&p->target);
    return GLAISE_OK;
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    TRY(stroke_check_share(def->softness, "the softness", error));
    painter *p = *state = calloc(1, sizeof *p + tool_count * sizeof *p->tools);
    if (!p) {
        return fail_memory(error);
    }
    p->clay = clay;
    p->softness = def->softness;
    p->count = tool_count;
    return choose_target(p, def, error);
}

static double step_length(const void *state, const glaise_shape *tool) {
    const painter *p = state;
    return fmax(tool_least_radius(tool) / 2, p->clay->now.cell);
}

static float edge_width(const painter *p, const glaise_shape *tool) {
    double radius = tool_least_radius(tool) / p->clay->now.cell;
    double least = p->ignores_mask ? fmin(LEAST_MASK_EDGE, radius / 2) : 0;
    return (float)fmax(p->softness * radius, fmax(least, LEAST_EDGE));
}

static bool tool_touches(const painter *p, const cover *tool, int_box cube) {
    return KERNEL_FOR(p->clay->now.grid.context,
                      sweep_clearance)(&tool->sweep, bricks_center(cube)) < bricks_radius(cube);
}

static bool any_tool_touches(void *user, int_box cube) {
    const painter *p = user;
    bool any = false;
    for (size_t i = 0; i < p->count && !any; i++) {
        any = tool_touches(p, &p->tools[i], cube);
    }
    return any;
}

static void paint_brick(void *user, size_t index, layer_cells *here) {
    const painter *p = user;
    glaise_context *context = p->clay->now.grid.context;
    int3 at = p->places.items[index];
    float shares[BRICK_CELLS] = {0};
    for (size_t i = 0; i < p->count; i++) {
        if (tool_touches(p, &p->tools[i], (int_box){at, at})) {
            KERNEL_FOR(context, cover_add)(&p->tools[i], at, shares);
        }
    }
    const brick *mask = p->ignores_mask ? &brick_empty : here->old[LAYER_FROZEN];
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (layer_is_in(p->layers, layer)) {
            KERNEL_FOR(context, cover_apply)
            (shares, mask, grid_brick(&p->clay->before_edit.layers[layer], at),
             p->target.values[layer], layer_open(here, layer));
        }
    }
}

static glaise_status step(void *state, const brush_step *step, bool *blocked, glaise_error *error) {
    painter *p = state;
    clay_state *now = &p->clay->now;
    *blocked = false;
    int_box box = int_box_none();
    for (size_t i = 0; i < p->count; i++) {
        const glaise_shape *to = &step->to[i];
        p->tools[i] = (cover){sweep_between(step->from ? &step->from[i] : to, to, now->cell),
                              (float)step->from_strengths[i], (float)step->to_strengths[i],
                              edge_width(p, to)};
        box = int_box_join(box, bricks_near(sweep_bounds(&p->tools[i].sweep), 1));
    }
    p->places.count = 0;
    TRY(list_clay_places(&now->grid, box, any_tool_touches, p, p->layers, &p->places, error));
    clay_state before = state_share(now);
    glaise_status status = layers_rewrite(
        now, (layers_job){p->places.items, p->places.count, paint_brick, p}, step->monitor, error);
    if (status != GLAISE_OK) {
        state_assign(now, &before);
    }
    state_release(&before);
    return status;
}

static void release(void *state) {
    painter *p = state;
    free(p->places.items);
    free(p);
}

#define LAYER_BRUSH(its_name)                                                                      \
    {                                                                                              \
        .name = (its_name), .begin = begin, .step_length = step_length, .step = step,              \
        .release = release, .saturates = true, .inverts = true                                     \
    }

const brush_kind PAINT_BRUSH = LAYER_BRUSH("paint");
const brush_kind WET_BRUSH = LAYER_BRUSH("wet");
const brush_kind DRY_BRUSH = LAYER_BRUSH("dry");
const brush_kind FREEZE_BRUSH = LAYER_BRUSH("freeze");
const brush_kind THAW_BRUSH = LAYER_BRUSH("thaw");
