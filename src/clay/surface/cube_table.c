// The table is derived from two rules, which together make every mesh closed and manifold:
// inside corners that meet only across a face's diagonal are kept apart, and a triangle's edge
// lies in a face of the cube only where the surface crosses that face.
#include "clay/surface/cube_table.h"

#include <pthread.h>
#include <stdbool.h>

// Here an edge is the set of its two corners, as bits.
enum { CORNER_SETS = 256, CUBE_EDGES = 12 };

static cube_case cases[CORNER_SETS];

// Corner `turn` of a face, anticlockwise seen from outside the cube.
static int face_corner(int face, int turn) {
    static const int square[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    int axis = face / 2;
    int side = face % 2;
    const int *at = square[(side ? turn : -turn) & 3];
    return 1 << (side << axis | at[0] << (axis + 1) % 3 | at[1] << (axis + 2) % 3);
}

static bool share_a_face(int edge, int other) {
    for (int face = 0; face < 6; face++) {
        int corners = 0;
        for (int turn = 0; turn < 4; turn++) {
            corners |= face_corner(face, turn);
        }
        if (((edge | other) & ~corners) == 0) {
            return true;
        }
    }
    return false;
}

// Around each face, the surface runs from where a run of inside corners begins to where it ends.
static void link_edges(int inside, int following[CORNER_SETS]) {
    for (int face = 0; face < 6; face++) {
        for (int turn = 0; turn < 4; turn++) {
            if ((inside & face_corner(face, turn - 1)) || !(inside & face_corner(face, turn))) {
                continue;
            }
            int last = turn;
            while (inside & face_corner(face, last + 1)) {
                last++;
            }
            following[face_corner(face, turn - 1) | face_corner(face, turn)] =
                face_corner(face, last) | face_corner(face, last + 1);
        }
    }
}

static uint16_t number_of(int edge) {
    int low = __builtin_ctz((unsigned)edge);
    int high = __builtin_ctz((unsigned)(edge & (edge - 1)));
    int axis = __builtin_ctz((unsigned)(high - low));
    return (uint16_t)edge_number(low & 1, low >> 1 & 1, low >> 2, axis);
}

static bool can_fan_from(const int *loop, int length, int apex) {
    for (int step = 2; step < length - 1; step++) {
        if (share_a_face(loop[apex], loop[(apex + step) % length])) {
            return false;
        }
    }
    return true;
}

static void add_fan(cube_case *to, const int *loop, int length) {
    int apex = 0;
    while (apex + 1 < length && !can_fan_from(loop, length, apex)) {
        apex++;
    }
    for (int step = 1; step < length - 1; step++) {
        uint16_t *triangle = to->edges + 3 * to->triangle_count++;
        triangle[0] = number_of(loop[apex]);
        triangle[1] = number_of(loop[(apex + step) % length]);
        triangle[2] = number_of(loop[(apex + step + 1) % length]);
    }
}

static void derive_cases(void) {
    for (int inside = 0; inside < CORNER_SETS; inside++) {
        int following[CORNER_SETS] = {0};
        link_edges(inside, following);
        for (int start = 0; start < CORNER_SETS; start++) {
            int loop[CUBE_EDGES];
            int length = 0;
            for (int edge = start; following[edge];) {
                loop[length++] = edge;
                int next = following[edge];
                following[edge] = 0;
                edge = next;
            }
            add_fan(&cases[inside], loop, length);
        }
    }
}

const cube_case *cube_table(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, derive_cases);
    return cases;
}
