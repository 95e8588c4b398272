// The flaws that distance from the old surface does not show: flips, slivers and smeared shading.
#include "mesh/simplify/fan.h"

// A triangle may turn until this is the cosine between its old and new normals.
static const double LEAST_TURN_COSINE = 0.2;
// Twice a triangle's area over its longest side squared. Thinner ones have no trustworthy normal.
static const double LEAST_PLUMPNESS = 1e-4;
// A sliver standing on edge is near every plane, so quadrics do not mind it. Tipping one through
// a right angle costs as much as moving the whole fan by about an eighth of its width.
static const double LEAN_PENALTY = 0.1;
// A vertex has one normal, so a sharp edge between broad faces smears their shading. Faces that
// lean past this cosine from it are charged for, which keeps a narrow bevel while the count allows.
static const double UNSMEARED_COSINE = 0.94, SMEAR_PENALTY = 0.03;

static glaise_vec3 old_apex(const fan *f, int i) {
    return i < f->start_count ? (glaise_vec3){0, 0, 0} : f->end;
}

typedef struct face {
    glaise_vec3 normal;
    double area, plumpness;
} face;

static face face_at(const fan *f, int i, glaise_vec3 apex) {
    glaise_vec3 a = glaise_vec3_sub(f->rim[i], apex), b = glaise_vec3_sub(f->rim[i + 1], apex);
    glaise_vec3 c = glaise_vec3_sub(a, b), area = glaise_vec3_cross(a, b);
    double aa = glaise_vec3_dot(a, a), bb = glaise_vec3_dot(b, b), cc = glaise_vec3_dot(c, c);
    double longest = aa > bb ? (aa > cc ? aa : cc) : (bb > cc ? bb : cc);
    double twice = glaise_vec3_norm(area);
    return twice > 0 ? (face){glaise_vec3_scale(area, 1 / twice), twice / 2, twice / longest}
                     : (face){{0, 0, 0}, 0, 0};
}

// How far the worst triangle leans from the mean of its neighbours, two in the fan and one `beyond`
// it: 0 if not at all, 1 at a right angle. A bevel lies between its neighbours, and leans little.
static double worst_lean(const face *faces, const glaise_vec3 *beyond, int count) {
    double cosine = 1;
    for (int i = 0; i < count; i++) {
        glaise_vec3 beside = glaise_vec3_add(faces[i ? i - 1 : count - 1].normal,
                                             faces[i + 1 < count ? i + 1 : 0].normal);
        glaise_vec3 mean = glaise_vec3_normalize(glaise_vec3_add(beside, beyond[i]));
        double agreement = glaise_vec3_dot(faces[i].normal, mean);
        cosine = agreement < cosine ? agreement : cosine;
    }
    return (1 - cosine) * (1 - cosine);
}

static double lean_penalty(const fan *f, const simplifier *s, const face *before,
                           const face *after) {
    glaise_vec3 beyond[MAX_FAN];
    double area = 0;
    for (int i = 0; i < f->count; i++) {
        uint32_t triangle = s->twins[edge_next(f->spokes[i])] / 3;
        beyond[i] = glaise_vec3_normalize(mesh_area_vector(s->mesh, triangle));
        area += after[i].area;
    }
    double worse = worst_lean(after, beyond, f->count) - worst_lean(before, beyond, f->count);
    return worse > 0 ? LEAN_PENALTY * worse * area * area : 0;
}

// The area around a vertex that its normal would shade wrongly, weighted by how wrongly.
static double smeared_area(const face *faces, int count) {
    glaise_vec3 normal = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        normal = glaise_vec3_add(normal, glaise_vec3_scale(faces[i].normal, faces[i].area));
    }
    normal = glaise_vec3_normalize(normal);
    double smeared = 0;
    for (int i = 0; i < count; i++) {
        double excess = UNSMEARED_COSINE - glaise_vec3_dot(normal, faces[i].normal);
        smeared += excess > 0 ? excess * faces[i].area : 0;
    }
    return smeared;
}

static double smear_penalty(const fan *f, const face *before, const face *after) {
    double now = smeared_area(after, f->count);
    if (now == 0) {
        return 0;
    }
    double was = smeared_area(before, f->start_count) +
                 smeared_area(before + f->start_count, f->count - f->start_count);
    return now > was ? SMEAR_PENALTY * (now * now - was * was) : 0;
}

double fan_penalty(const fan *f, const simplifier *s, glaise_vec3 place) {
    face before[MAX_FAN] = {0}, after[MAX_FAN];
    for (int i = 0; i < f->count; i++) {
        before[i] = face_at(f, i, old_apex(f, i));
        after[i] = face_at(f, i, place);
        bool thinned =
            after[i].plumpness < LEAST_PLUMPNESS && after[i].plumpness <= before[i].plumpness;
        bool flipped = before[i].area > 0 &&
                       glaise_vec3_dot(before[i].normal, after[i].normal) < LEAST_TURN_COSINE;
        if (thinned || flipped) {
            return INFINITY;
        }
    }
    return lean_penalty(f, s, before, after) + smear_penalty(f, before, after);
}
