#include "physics/collide/gather.h"

// Normals within 18 degrees count as one direction.
static const double SAME_DIRECTION = 0.95;

// As a share of the size: a point that widens the others by less adds nothing.
static const double SAME_PLACE = 1e-3;

void gather_add(gather *g, glaise_vec3 on_a, glaise_vec3 normal, double distance) {
    if (!(distance <= g->limit) || isinf(distance)) {
        return;
    }
    if (g->nearest_only) {
        g->count = 0;
        g->limit = distance;
    } else if (g->count == GATHER_ROOM) {
        gather_reduce(g);
    }
    g->contacts[g->count++] =
        (glaise_contact){on_a, glaise_vec3_add_scaled(on_a, normal, distance), normal, distance};
}

// How much a point adds to those chosen: its distance from one, its height over two, and the area
// that it adds to three, over the first side's length.
static double widening(const glaise_contact *chosen, size_t count, glaise_vec3 point) {
    glaise_vec3 normal = chosen[0].normal;
    if (count == 1) {
        return glaise_vec3_norm(glaise_vec3_cross(glaise_vec3_sub(point, chosen[0].on_a), normal));
    }
    double signed_sum = 0, sum = 0;
    for (size_t i = 0; i < (count == 2 ? 1 : 3); i++) {
        glaise_vec3 from = glaise_vec3_sub(chosen[i].on_a, point);
        glaise_vec3 to = glaise_vec3_sub(chosen[(i + 1) % count].on_a, point);
        double area = glaise_vec3_dot(glaise_vec3_cross(from, to), normal);
        signed_sum += area;
        sum += fabs(area);
    }
    return (count == 2 ? sum : (sum - fabs(signed_sum)) / 2) /
           glaise_vec3_distance(chosen[0].on_a, chosen[1].on_a);
}

// Takes the deepest contact and all of its direction out of `g`, and gives up to `room` of them.
static size_t take_direction(gather *g, glaise_contact *chosen, size_t room) {
    chosen[0] = g->contacts[0];
    for (size_t i = 1; i < g->count; i++) {
        chosen[0] = g->contacts[i].distance < chosen[0].distance ? g->contacts[i] : chosen[0];
    }
    size_t count = 1;
    for (bool found = true; found && count < room && count < 4; count += found) {
        double most = SAME_PLACE * g->size;
        found = false;
        for (const glaise_contact *c = g->contacts; c < g->contacts + g->count; c++) {
            bool alike = glaise_vec3_dot(c->normal, chosen[0].normal) >= SAME_DIRECTION;
            double gain = alike ? widening(chosen, count, c->on_a) : 0;
            if (gain > most) {
                most = gain;
                chosen[count] = *c;
                found = true;
            }
        }
    }
    size_t left = 0;
    for (size_t i = 0; i < g->count; i++) {
        if (glaise_vec3_dot(g->contacts[i].normal, chosen[0].normal) < SAME_DIRECTION) {
            g->contacts[left++] = g->contacts[i];
        }
    }
    g->count = left;
    return count;
}

void gather_reduce(gather *g) {
    glaise_contact kept[GLAISE_MAX_CONTACTS];
    size_t count = 0;
    while (g->count && count < GLAISE_MAX_CONTACTS) {
        count += take_direction(g, kept + count, GLAISE_MAX_CONTACTS - count);
    }
    for (g->count = 0; g->count < count; g->count++) {
        size_t i = g->count;
        for (; i > 0 && g->contacts[i - 1].distance > kept[g->count].distance; i--) {
            g->contacts[i] = g->contacts[i - 1];
        }
        g->contacts[i] = kept[g->count];
    }
}

void gather_move(gather *g, const placing *by, bool swap) {
    for (glaise_contact *c = g->contacts; c < g->contacts + g->count; c++) {
        *c = (glaise_contact){placing_apply(by, swap ? c->on_b : c->on_a),
                              placing_apply(by, swap ? c->on_a : c->on_b),
                              glaise_mat3_apply(by->axes, swap ? reversed(c->normal) : c->normal),
                              c->distance};
    }
}
