#include "clay/brushes/dabs/aim.h"

#include "clay/shapes/sweep.h"

#include <glaise/surface.h>

// In the tool's extents. Its work fades out between this far off the surface and 1.
static const double IN_TOUCH = 0.6;

// In radii: how far a dab may settle from its anchor.
static const double MOST_DRIFT = 0.5;

// The normal changes which spots face the tool, so the plane is fitted twice.
enum { SETTLINGS = 2 };

static bool find_seed_near(const glaise_clay *clay, glaise_vec3 point, bool *was_clay, int3 *seed) {
    *was_clay = false;
    for (int i = 0; i < 8; i++) {
        *seed = int3_add(int3_floor(point), (int3){i & 1, i >> 1 & 1, i >> 2});
        if (grid_cell(&clay->before_edit.grid, *seed) < 0) {
            *was_clay = true;
            if (grid_cell(&clay->now.grid, *seed) < 0) {
                return true;
            }
        }
    }
    return false;
}

// Goes down through what the stroke has removed. If that was all, what lies behind is not its own.
static bool find_seed(const glaise_clay *clay, glaise_vec3 point, glaise_vec3 normal, double depth,
                      int3 *seed) {
    bool was_clay = true;
    for (int step = 0; step <= depth && (was_clay || step < 2); step++) {
        if (find_seed_near(clay, glaise_vec3_sub(point, glaise_vec3_scale(normal, step)), &was_clay,
                           seed)) {
            return true;
        }
    }
    return false;
}

static void set_axes(dab *d, glaise_vec3 normal, glaise_vec3 heading) {
    glaise_vec3 across = glaise_vec3_cross(normal, heading);
    d->has_heading = glaise_vec3_norm(across) > 0.1;
    if (!d->has_heading) {
        across = glaise_vec3_cross(
            normal, glaise_axis_direction(fabs(normal.x) < 0.5 ? GLAISE_AXIS_X : GLAISE_AXIS_Y));
    }
    d->axes.y = glaise_vec3_normalize(across);
    d->axes.x = glaise_vec3_cross(d->axes.y, normal);
    d->axes.z = normal;
}

// The side of a thin wall is judged as the stroke found it, since new clay soon buries the tool.
bool aim_touch(const dab_rule *rule, const glaise_clay *clay, dab *d, aim *a) {
    double cell = clay->now.cell;
    a->tool_center = d->tool.center;
    glaise_vec3 center = glaise_vec3_scale(a->tool_center, cell);
    glaise_hit first;
    glaise_hit now;
    if (!glaise_clay_nearest(&(glaise_clay){.now = clay->before_edit}, center, &first) ||
        !glaise_clay_nearest(clay, center, &now)) {
        return false;
    }
    const glaise_hit *hit = glaise_vec3_dot(now.normal, first.normal) > -0.2 ? &now : &first;
    const solid *tool = &d->tool;
    double extent = tool->radius;
    for (int i = 0; i < 3; i++) {
        extent = hypot(extent, tool->half_size[i] * glaise_vec3_dot(tool->axes[i], first.normal));
    }
    d->dose *= eased(fabs(hit->distance) / cell, extent, IN_TOUCH * extent);
    d->tool.center = a->anchor = glaise_vec3_scale(hit->point, 1 / cell);
    set_axes(d, first.normal, a->heading);
    a->box = bricks_near((glaise_bounds){a->anchor, a->anchor},
                         dab_reach(rule, d) + MOST_DRIFT * d->radius + BAND);
    return d->dose > 0 && find_seed(clay, glaise_vec3_scale(first.point, 1 / cell), first.normal,
                                    fabs(first.distance) / cell + 2 * extent, &a->seed);
}

static bool gather_feet(const dab *d, const aim *a, survey *scratch) {
    const site *s = d->site;
    double radius = dab_extent(d) + MOST_DRIFT * d->radius / 2;
    scratch->feet.count = 0;
    int3 at = a->box.min;
    do {
        size_t slot = site_slot_at(s, at);
        if (brick_is_uniform(s->stored[slot]) ||
            bricks_distance((int_box){at, at}, a->anchor) > radius) {
            continue;
        }
        if (!ARRAY_RESERVE(&scratch->feet, scratch->feet.count + BRICK_CELLS)) {
            return false;
        }
        cell_mask wanted = mask_without(cells_within(at, a->anchor, radius), s->masks[0][slot]);
        scratch->feet.count +=
            find_feet(s, at, wanted, 1, scratch->feet.items + scratch->feet.count);
    } while (int_box_next(a->box, &at));
    return ARRAY_RESERVE(&scratch->spots, scratch->feet.count + 1);
}

// Weighting cells by a tent across the surface counts its area evenly, wherever it lies among them.
static void list_spots(const dab_rule *rule, const dab *d, survey *scratch) {
    scratch->spots.count = 0;
    for (size_t i = 0; i < scratch->feet.count; i++) {
        spot *s = &scratch->spots.items[scratch->spots.count];
        if (spot_of(rule, d, &scratch->feet.items[i], s) && s->weight > 0) {
            s->weight *= 1 - fabs(scratch->feet.items[i].height);
            scratch->spots.count++;
        }
    }
}

static void fit_plane(dab *d, const aim *a, const spot_list *spots) {
    glaise_vec3 middle = {0, 0, 0};
    glaise_vec3 normal = {0, 0, 0};
    double total = 0;
    for (const spot *s = spots->items; s < spots->items + spots->count; s++) {
        double weight = s->weight * eased(s->normal.z, -0.3, 0.3);
        middle = glaise_vec3_add(middle, glaise_vec3_scale(s->at, weight));
        normal = glaise_vec3_add(normal, glaise_vec3_scale(s->normal, weight));
        total += weight;
    }
    if (glaise_vec3_norm(normal) == 0) {
        return;
    }
    middle = glaise_vec3_add(d->tool.center, dab_to_grid(d, glaise_vec3_scale(middle, 1 / total)));
    normal = glaise_vec3_normalize(dab_to_grid(d, normal));
    double height = glaise_vec3_dot(glaise_vec3_sub(a->tool_center, middle), normal);
    glaise_vec3 center = glaise_vec3_sub(a->tool_center, glaise_vec3_scale(normal, height));
    double drift = glaise_vec3_distance(center, a->anchor);
    double most = MOST_DRIFT * d->radius;
    d->tool.center = drift > most ? glaise_vec3_lerp(a->anchor, center, most / drift) : center;
    set_axes(d, normal, a->heading);
}

bool aim_settle(const dab_rule *rule, dab *d, const aim *a, survey *scratch) {
    if (!gather_feet(d, a, scratch)) {
        return false;
    }
    for (int i = 0; i < SETTLINGS; i++) {
        list_spots(rule, d, scratch);
        fit_plane(d, a, &scratch->spots);
    }
    if (rule->study) {
        list_spots(rule, d, scratch);
        rule->study(d, scratch->spots.items, scratch->spots.count);
    }
    return true;
}
