#include "clay/voxelise/columns.h"

#include "clay/voxelise/shadow.h"

enum {
    FACES_PER_COLUMN = 4,
    // Long faces enter many columns. A mesh gets this many entries for each face on average, and
    // a small one more, up to the spare entries.
    ENTRIES_PER_FACE = 4,
    MOST_ENTRIES_PER_FACE = 64,
    SPARE_ENTRIES = 1 << 22,
};

// The points with |y across_y + z across_z - middle| <= half_width. A column can hold hundreds of
// slivers, and this rules out nearly all of them without reading their corners.
typedef struct strip {
    float across_y, across_z, middle, half_width;
} strip;

static strip strip_around(const triangle *t, double slack) {
    glaise_vec3 longest = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        glaise_vec3 edge = triangle_edge(t, i);
        edge.x = 0;
        longest = glaise_vec3_dot(edge, edge) > glaise_vec3_dot(longest, longest) ? edge : longest;
    }
    longest = glaise_vec3_normalize(longest);
    strip made = {(float)-longest.z, (float)longest.y, 0, 0};
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = 0; i < 3; i++) {
        double across = t->corners[i].y * made.across_y + t->corners[i].z * made.across_z;
        low = across < low ? across : low;
        high = across > high ? across : high;
    }
    made.middle = (float)((low + high) / 2);
    made.half_width =
        (float)(((high - low) / 2 + fabs((low + high) / 2 - made.middle)) * 1.001 + slack);
    return made;
}

static double choose_side(const skin *s, glaise_vec3 size) {
    double lengths = 0;
    for (size_t f = 0; f < s->closed_count; f++) {
        triangle t = skin_triangle(s, f);
        glaise_bounds box = triangle_bounds(&t);
        lengths += box.max.y - box.min.y + box.max.z - box.min.z;
    }
    double count = (double)s->closed_count + 1;
    double by_count = sqrt(size.y * size.z * FACES_PER_COLUMN / count);
    double entries = fmin(ENTRIES_PER_FACE * count + SPARE_ENTRIES, MOST_ENTRIES_PER_FACE * count);
    double by_length = fmax(lengths, size.y + size.z) / entries;
    return fmax(fmax(by_count, by_length), s->quantum);
}

static size_t column_along(const columns *c, double offset, size_t across) {
    size_t index = offset > 0 ? (size_t)(offset / c->side) : 0;
    return index < across ? index : across - 1;
}

// Counts the face in each of its columns or, once `c->faces` exists, stores it there.
static void enter_face(columns *c, uint32_t f) {
    triangle t = skin_triangle(c->skin, f);
    if (shadow_is_empty(&t)) {
        return;
    }
    glaise_vec3 corner = c->bounds.min;
    glaise_bounds box = triangle_bounds(&t);
    size_t first_z = column_along(c, box.min.z - corner.z, c->across_z);
    size_t last_z = column_along(c, box.max.z - corner.z, c->across_z);
    for (size_t z = first_z; z <= last_z; z++) {
        span row = {box.min.y, box.max.y};
        if (last_z > first_z + 1) {
            double low = corner.z + (double)z * c->side;
            row = shadow_span(&t, low - c->skin->quantum, low + c->side + c->skin->quantum);
        }
        size_t last_y = column_along(c, row.high - corner.y, c->across_y);
        for (size_t y = column_along(c, row.low - corner.y, c->across_y); y <= last_y; y++) {
            size_t *start = &c->starts[y + c->across_y * z];
            if (c->faces) {
                c->faces[--*start] = f;
            } else {
                ++*start;
            }
        }
    }
}

bool columns_build(columns *c, const skin *s) {
    *c = (columns){.skin = s, .bounds = skin_bounds(s)};
    glaise_vec3 size = glaise_vec3_sub(c->bounds.max, c->bounds.min);
    c->side = choose_side(s, size);
    c->across_y = (size_t)(size.y / c->side) + 1;
    c->across_z = (size_t)(size.z / c->side) + 1;
    size_t count = c->across_y * c->across_z;
    c->starts = calloc(count + 1, sizeof *c->starts);
    c->strips = array_allocate(s->closed_count, sizeof *c->strips);
    if (!c->starts || !c->strips) {
        return false;
    }
    for (uint32_t f = 0; f < s->closed_count; f++) {
        triangle t = skin_triangle(s, f);
        c->strips[f] = strip_around(&t, s->quantum);
        enter_face(c, f);
    }
    for (size_t i = 0; i < count; i++) {
        c->starts[i + 1] += c->starts[i];
    }
    c->faces = array_allocate(c->starts[count], sizeof *c->faces);
    for (uint32_t f = 0; c->faces && f < s->closed_count; f++) {
        enter_face(c, f);
    }
    return c->faces != NULL;
}

int columns_winding(const columns *c, glaise_vec3 point, const int8_t *weights) {
    point = skin_snap(c->skin, point);
    if (!bounds_overlap((glaise_bounds){point, point}, c->bounds)) {
        return 0;
    }
    size_t column = column_along(c, point.y - c->bounds.min.y, c->across_y) +
                    column_along(c, point.z - c->bounds.min.z, c->across_z) * c->across_y;
    int winding = 0;
    for (size_t i = c->starts[column]; i < c->starts[column + 1]; i++) {
        strip near = c->strips[c->faces[i]];
        if (fabs(point.y * near.across_y + point.z * near.across_z - near.middle) >
            near.half_width) {
            continue;
        }
        triangle t = skin_triangle(c->skin, c->faces[i]);
        double x = 0;
        int crossing = shadow_crossing(&t, point.y, point.z, &x);
        if (crossing && x <= point.x) {
            winding += crossing * (weights ? weights[c->skin->faces.items[c->faces[i]].shell] : 1);
        }
    }
    return winding;
}

void columns_release(columns *c) {
    free(c->starts);
    free(c->strips);
    free(c->faces);
    *c = (columns){0};
}
