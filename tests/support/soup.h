// Building meshes as loose triangles, the way an STL file holds them, and making clay of them.
#pragma once

#include "base/array.h"
#include "support/check.h"

typedef ARRAY(glaise_vec3) soup; ///< three corners for each triangle. Zero-initialise one

void soup_triangle(soup *s, glaise_vec3 a, glaise_vec3 b, glaise_vec3 c);
void soup_quad(soup *s, glaise_vec3 a, glaise_vec3 b, glaise_vec3 c, glaise_vec3 d);

/// Twelve triangles, two each for -x, +x, -y, +y, -z and +z.
void soup_box(soup *s, glaise_vec3 low, glaise_vec3 high);

/// Turns a profile of (radius, y) points, listed from the bottom up, about the y axis.
void soup_lathe(soup *s, const double profile[][2], size_t count, int sides);

/// A ball about the origin, without what lies more than `degrees` from its top.
void soup_ball(soup *s, double radius, double degrees, int sides);

/// These act on the triangles from `first` on.
void soup_flip(soup *s, size_t first);
void soup_move(soup *s, size_t first, glaise_quat rotation, glaise_vec3 shift);

/// Takes a triangle out. The last one takes its place.
void soup_remove(soup *s, size_t index);

static inline size_t soup_count(const soup *s) {
    return s->count / 3;
}

/// Empties the soup.
glaise_mesh *soup_to_mesh(soup *s);

/// Empties the soup. Fails the test on an error or a warning.
glaise_clay *soup_to_clay(soup *s, double cell);

/// The signed distance to a shape, in millimetres.
typedef double distance_function(const void *shape, glaise_vec3 point);

/// The largest error, in cells, of any cell within `reach` millimetres of the origin on each axis.
double worst_cell_error(const glaise_clay *clay, double reach, distance_function *truth,
                        const void *shape);
