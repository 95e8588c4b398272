#include "clay/brushes/dabs/spots.h"

// The cosine at which the surface has turned wholly away. A limb is worked on its sides too, but
// the back of a wall is not.
static const double TURNED_AWAY = -0.7;

static int difference(const site_slot *own, ptrdiff_t slot_step, int cell, int place, int step) {
    int across = (BRICK_SIDE - 1) * step;
    return (place == BRICK_SIDE - 1 ? own[slot_step].cells[cell - across]
                                    : own->cells[cell + step]) -
           (place == 0 ? own[-slot_step].cells[cell + across] : own->cells[cell - step]);
}

size_t find_feet(const site *s, int3 at, cell_mask wanted, double depth, foot feet[BRICK_CELLS]) {
    const site_slot *own = s->slots + site_slot_at(s, at);
    int limit = (int)(depth * CELL_UNIT);
    size_t count = 0;
    for (int z = 0; z < MASK_SLICES; z++) {
        for (uint64_t bits = wanted.slices[z]; bits; bits &= bits - 1) {
            int cell = z * BRICK_ROWS + __builtin_ctzll(bits);
            if (abs(own->cells[cell]) >= limit) {
                continue;
            }
            int3 place = {cell & 7, cell >> 3 & 7, z};
            glaise_vec3 normal = glaise_vec3_normalize(
                (glaise_vec3){difference(own, s->strides[0], cell, place.x, 1),
                              difference(own, s->strides[1], cell, place.y, BRICK_SIDE),
                              difference(own, s->strides[2], cell, place.z, BRICK_ROWS)});
            double height = (double)own->cells[cell] / CELL_UNIT;
            glaise_vec3 point = int3_to_vec3(int3_add(brick_first_cell(at), place));
            feet[count++] = (foot){
                cell, height, glaise_vec3_sub(point, glaise_vec3_scale(normal, height)), normal};
        }
    }
    return count;
}

static double squared_distance(const solid *tool, glaise_vec3 offset) {
    if (tool->kind == GLAISE_ELLIPSOID) {
        double sum = 0;
        for (int i = 0; i < 3; i++) {
            double share = glaise_vec3_dot(offset, tool->axes[i]) / tool->half_size[i];
            sum += share * share;
        }
        return sum;
    }
    if (tool->kind == GLAISE_CAPSULE) {
        double along = clamped(glaise_vec3_dot(offset, tool->axes[1]), -tool->half_size[1],
                               tool->half_size[1]);
        offset = glaise_vec3_sub(offset, glaise_vec3_scale(tool->axes[1], along));
    }
    return glaise_vec3_dot(offset, offset) / (tool->radius * tool->radius);
}

static double rule_reach(const dab_rule *rule) {
    return rule->reach > 0 ? rule->reach : 1;
}

bool spot_of(const dab_rule *rule, const dab *d, const foot *f, spot *s) {
    glaise_vec3 offset = glaise_vec3_sub(f->point, d->tool.center);
    double squared = squared_distance(&d->tool, offset);
    if (squared >= rule_reach(rule) * rule_reach(rule)) {
        return false;
    }
    s->at = dab_from_grid(d, offset);
    s->normal = dab_from_grid(d, f->normal);
    s->distance = sqrt(squared);
    s->facing = eased(s->normal.z, TURNED_AWAY, 0);
    s->weight = squared < 1 ? s->facing * (1 - squared) * (1 - squared) : 0;
    return s->facing > 0;
}

double dab_extent(const dab *d) {
    const double *half = d->tool.half_size;
    return d->tool.radius + fmax(half[0], fmax(half[1], half[2]));
}

double dab_reach(const dab_rule *rule, const dab *d) {
    return rule_reach(rule) * dab_extent(d);
}

cell_mask cells_within(int3 at, glaise_vec3 center, double radius) {
    glaise_vec3 c = glaise_vec3_sub(center, int3_to_vec3(brick_first_cell(at)));
    cell_mask within = {{0}};
    for (int row = 0; row < BRICK_ROWS; row++) {
        double y = (row & 7) - c.y;
        double z = (row >> 3) - c.z;
        double squared = radius * radius - y * y - z * z;
        if (squared > 0) {
            double half = sqrt(squared);
            int first = (int)clamped(c.x - half + 1, 0, BRICK_SIDE);
            int end = (int)clamped(c.x + half + 1, 0, BRICK_SIDE);
            within.slices[row >> 3] |= (uint64_t)((1U << end) - (1U << first))
                                       << (row & 7) * BRICK_SIDE;
        }
    }
    return within;
}
