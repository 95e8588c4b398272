// Where two convex forms lie together: one's face is clipped to the other's outline, as seen along
// the contact's normal (Sutherland and Hodgman, 1974).
#include "physics/collide/gather.h"

// Cosines: a face that leans more is no guide, and edges that differ more meet at one point.
static const double FACING = 0.7, PARALLEL = 0.999;

// Keeps what lies on the side of the plane that `inward` points to.
static void clip(face *f, glaise_vec3 origin, glaise_vec3 inward) {
    glaise_vec3 kept[2 * FACE_POINTS];
    int count = 0;
    for (int i = 0; i < f->count && count + 2 <= 2 * FACE_POINTS; i++) {
        glaise_vec3 from = f->points[i], to = f->points[(i + 1) % f->count];
        double here = glaise_vec3_dot(glaise_vec3_sub(from, origin), inward);
        double next = glaise_vec3_dot(glaise_vec3_sub(to, origin), inward);
        if (here >= 0) {
            kept[count++] = from;
        }
        if ((here >= 0) != (next >= 0) && (f->count > 2 || i == 0)) {
            kept[count++] = glaise_vec3_lerp(from, to, here / (here - next));
        }
    }
    for (f->count = 0; f->count < count; f->count++) {
        f->points[f->count] = kept[f->count];
    }
}

// `out` leaves the guide's form. Gives an edge a normal too. False if it is no guide.
static bool clip_to_guide(face *other, face *guide, glaise_vec3 out) {
    if (guide->count == 2 && other->count == 2) {
        glaise_vec3 along =
            glaise_vec3_normalize(glaise_vec3_sub(guide->points[1], guide->points[0]));
        glaise_vec3 theirs =
            glaise_vec3_normalize(glaise_vec3_sub(other->points[1], other->points[0]));
        guide->normal = glaise_vec3_add_scaled(out, along, -glaise_vec3_dot(out, along));
        clip(other, guide->points[0], along);
        clip(other, guide->points[1], reversed(along));
        return fabs(glaise_vec3_dot(along, theirs)) > PARALLEL &&
               glaise_vec3_dot(guide->normal, out) > FACING;
    }
    if (guide->count < 3 || glaise_vec3_dot(guide->normal, out) < FACING) {
        return false;
    }
    for (int i = 0; i < guide->count; i++) {
        glaise_vec3 edge = glaise_vec3_sub(guide->points[(i + 1) % guide->count], guide->points[i]);
        clip(other, guide->points[i], glaise_vec3_cross(out, edge));
    }
    return true;
}

void gather_faces(gather *g, const convex *a, const convex *b, const glaise_contact *nearest) {
    glaise_vec3 normal = nearest->normal;
    double deepest = INFINITY, slack = 1e-6 * g->size;
    if (!g->nearest_only && a->count != 1 && b->count != 1) {
        face of_a, of_b;
        convex_face(a, normal, &of_a);
        convex_face(b, reversed(normal), &of_b);
        bool a_guides =
            glaise_vec3_dot(of_a.normal, normal) > -glaise_vec3_dot(of_b.normal, normal);
        face *guide = a_guides ? &of_a : &of_b, *other = a_guides ? &of_b : &of_a;
        glaise_vec3 out = a_guides ? normal : reversed(normal);
        bool clipped = other->count > 1 && clip_to_guide(other, guide, out);
        for (int i = 0; clipped && i < other->count; i++) {
            glaise_vec3 point = other->points[i];
            double gap = glaise_vec3_dot(glaise_vec3_sub(point, guide->points[0]), guide->normal) /
                         glaise_vec3_dot(out, guide->normal);
            double distance = fmax(gap - a->radius - b->radius, nearest->distance);
            gather_add(g, glaise_vec3_add_scaled(point, normal, a->radius - (a_guides ? gap : 0)),
                       normal, distance);
            deepest = fmin(deepest, distance);
        }
    }
    if (deepest > fmin(nearest->distance + slack, g->limit)) {
        gather_add(g, nearest->on_a, normal, nearest->distance);
    }
}

bool convex_flat_overlap(const convex *a, const convex *b, glaise_vec3 normal,
                         glaise_vec3 shared[2]) {
    face guide, other;
    normal = glaise_vec3_normalize(normal);
    convex_face(a, normal, &guide);
    convex_face(b, normal, &other);
    if (!clip_to_guide(&other, &guide, normal) || other.count == 0) {
        return false;
    }
    shared[0] = other.points[0];
    shared[1] = other.points[other.count / 2];
    return true;
}
