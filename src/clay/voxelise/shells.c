#include "clay/voxelise/shells.h"

#include "base/sets.h"

enum {
    EXTREMES = 6,        // a shell's farthest faces along each axis, both ways
    SPREAD_SAMPLES = 64, // and this many others are tested for lying within other shells
};

static const uint32_t NO_FACE = UINT32_MAX;

typedef struct shell {
    double volume;
    uint32_t number;
    uint32_t first_face; ///< of a chain of those that are not caps
    uint32_t face_count;
    bool one_sided;
} shell;

typedef struct turner {
    skin *skin;
    const columns *columns;
    shell *shells;
    uint32_t *next_face;
    int8_t *as_given; ///< 1 for the outer shells found so far, otherwise 0
    int8_t *outward;  ///< the same, but -1 for those that are inside out
    bool *flip;
} turner;

bool skin_number_shells(skin *s, size_t *count) {
    uint32_t *sets = array_allocate(s->points.count, sizeof *sets);
    uint32_t *numbers = calloc(s->points.count, sizeof *numbers);
    bool ok = sets && numbers;
    *count = 0;
    if (ok) {
        sets_start(sets, s->points.count);
        for (size_t f = 0; f < s->faces.count; f++) {
            const uint32_t *corners = s->faces.items[f].corners;
            sets_join(sets, corners[0], corners[1]);
            sets_join(sets, corners[1], corners[2]);
        }
        for (size_t f = 0; f < s->faces.count; f++) {
            uint32_t *number = &numbers[sets_find(sets, s->faces.items[f].corners[0])];
            *number = *number ? *number : (uint32_t)(++*count);
            s->faces.items[f].shell = *number - 1;
        }
    }
    free(sets);
    free(numbers);
    return ok;
}

bool skin_drop_flat_shells(skin *s, size_t *count, double tolerance) {
    struct sheet {
        glaise_vec3 point, area_vector; ///< of the largest face of its caps
        bool bent;
    } *sheets = calloc(*count + 1, sizeof *sheets);
    if (!sheets) {
        return false;
    }
    for (size_t f = 0; f < s->faces.count; f++) {
        struct sheet *sheet = &sheets[s->faces.items[f].shell];
        if (s->faces.items[f].cap &&
            2 * skin_face_area(s, f) > glaise_vec3_norm(sheet->area_vector)) {
            triangle t = skin_triangle(s, f);
            *sheet = (struct sheet){t.corners[0], triangle_area_vector(&t), false};
        }
    }
    for (size_t i = 0; i < 3 * s->faces.count; i++) {
        const face *f = &s->faces.items[i / 3];
        struct sheet *sheet = &sheets[f->shell];
        if (!sheet->bent) {
            glaise_vec3 out = glaise_vec3_sub(s->points.items[f->corners[i % 3]], sheet->point);
            sheet->bent = fabs(glaise_vec3_dot(out, sheet->area_vector)) >=
                          tolerance * glaise_vec3_norm(sheet->area_vector);
        }
    }
    for (face *f = s->faces.items; f < s->faces.items + s->faces.count; f++) {
        if (!sheets[f->shell].bent) {
            face_collapse(f);
        }
    }
    free(sheets);
    return !skin_drop_collapsed(s) || skin_number_shells(s, count);
}

static void measure_shells(turner *t, size_t count) {
    for (uint32_t i = 0; i < count; i++) {
        t->shells[i] = (shell){.number = i, .first_face = NO_FACE};
    }
    for (uint32_t f = 0; f < t->skin->faces.count; f++) {
        const face *at = &t->skin->faces.items[f];
        shell *owner = &t->shells[at->shell];
        owner->volume += skin_face_volume(t->skin, f, t->skin->points.items[0]);
        if (!at->cap) {
            t->next_face[f] = owner->first_face;
            owner->first_face = f;
            owner->face_count++;
            owner->one_sided |= !at->two_sided;
        }
    }
}

static int compare_larger_first(const void *left, const void *right) {
    const shell *a = left;
    const shell *b = right;
    if (fabs(a->volume) != fabs(b->volume)) {
        return fabs(a->volume) > fabs(b->volume) ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

// Just short of the corner, which may lie on a rim that it shares with the shell around it.
static glaise_vec3 near_corner(const skin *s, uint32_t f, int corner) {
    triangle t = skin_triangle(s, f);
    return glaise_vec3_lerp(t.corners[corner], triangle_centre(&t), 0.01);
}

static bool is_held(const turner *t, glaise_vec3 point) {
    return columns_winding(t->columns, point, t->outward) != 0;
}

static void note_extremes(glaise_vec3 extremes[EXTREMES], glaise_vec3 p) {
    const bool farther[EXTREMES] = {extremes[0].x > p.x, p.x > extremes[1].x, extremes[2].y > p.y,
                                    p.y > extremes[3].y, extremes[4].z > p.z, p.z > extremes[5].z};
    for (int i = 0; i < EXTREMES; i++) {
        extremes[i] = farther[i] ? p : extremes[i];
    }
}

static bool lies_within_others(const turner *t, const shell *s) {
    glaise_vec3 extremes[EXTREMES];
    for (int i = 0; i < EXTREMES; i++) {
        extremes[i] = near_corner(t->skin, s->first_face, 0);
    }
    uint32_t stride = s->face_count / SPREAD_SAMPLES + 1;
    for (uint32_t f = s->first_face, seen = 0; f != NO_FACE; f = t->next_face[f], seen++) {
        if (seen % stride == 0 && !is_held(t, near_corner(t->skin, f, (int)(seen % 3)))) {
            return false;
        }
        for (int corner = 0; corner < 3; corner++) {
            note_extremes(extremes, near_corner(t->skin, f, corner));
        }
    }
    for (int i = 0; i < EXTREMES; i++) {
        if (!is_held(t, extremes[i])) {
            return false;
        }
    }
    return true;
}

static void turn_shells(turner *t, size_t count) {
    measure_shells(t, count);
    qsort(t->shells, count, sizeof *t->shells, compare_larger_first);
    for (size_t i = 0; i < count; i++) {
        const shell *s = &t->shells[i];
        if (s->one_sided && lies_within_others(t, s)) {
            glaise_vec3 point = near_corner(t->skin, s->first_face, 0);
            t->flip[s->number] = columns_winding(t->columns, point, t->as_given) < 0;
        } else {
            t->flip[s->number] = s->volume < 0;
            t->as_given[s->number] = 1;
            t->outward[s->number] = s->volume < 0 ? -1 : 1;
        }
    }
    for (size_t f = 0; f < t->skin->faces.count; f++) {
        if (t->flip[t->skin->faces.items[f].shell]) {
            face_flip(&t->skin->faces.items[f]);
        }
    }
}

bool skin_turn_shells(skin *s, size_t count, const columns *c) {
    turner t = {
        .skin = s,
        .columns = c,
        .shells = array_allocate(count, sizeof *t.shells),
        .next_face = array_allocate(s->faces.count, sizeof *t.next_face),
        .as_given = calloc(count, sizeof *t.as_given),
        .outward = calloc(count, sizeof *t.outward),
        .flip = calloc(count, sizeof *t.flip),
    };
    bool ok = t.shells && t.next_face && t.as_given && t.outward && t.flip;
    if (ok) {
        turn_shells(&t, count);
    }
    free(t.shells);
    free(t.next_face);
    free(t.as_given);
    free(t.outward);
    free(t.flip);
    return ok;
}

glaise_bounds *skin_shell_bounds(const skin *s, size_t face_count, size_t shell_count) {
    glaise_bounds *boxes = array_allocate(shell_count, sizeof *boxes);
    for (size_t i = 0; boxes && i < shell_count; i++) {
        boxes[i] =
            (glaise_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    }
    for (size_t f = 0; boxes && f < face_count; f++) {
        triangle t = skin_triangle(s, f);
        glaise_bounds box = triangle_bounds(&t);
        glaise_bounds *whole = &boxes[s->faces.items[f].shell];
        *whole = (glaise_bounds){glaise_vec3_min(whole->min, box.min),
                                 glaise_vec3_max(whole->max, box.max)};
    }
    return boxes;
}
