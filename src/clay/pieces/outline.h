// A drawn line as it is seen along the sight: a polyline in a plane. Lengths are in cells.
#pragma once

#include "base/array.h"

#include <glaise/pieces.h>

/// With those that close it.
enum { MOST_OUTLINE_POINTS = GLAISE_MAX_CUT_POINTS + 16 };

typedef struct outline_point {
    double x, y;
    double radius; ///< of the wire
} outline_point;

/// Zero-initialise one, and free its `points.items`.
typedef struct outline {
    ARRAY(outline_point) points;
} outline;

/// Makes a loop by coming straight back. False if memory ran out, as for the next.
bool outline_close(outline *line);

/// Makes a loop whose inside is the line's left side, as far as `reach` from the origin. The line
/// lies within that reach, and has no two equal points in a row.
bool outline_close_on_left(outline *line, double reach);

/// The line as it matters within a disc.
typedef struct outline_view {
    const outline *line;
    size_t near_count, level_count;
    uint16_t near[MOST_OUTLINE_POINTS];
    uint16_t level[MOST_OUTLINE_POINTS]; ///< those that a ray along x from the disc can cross
} outline_view;

/// Finds the segments whose wire comes within `reach` of a point.
void outline_look(outline_view *view, const outline *line, double x, double y, double reach);

typedef struct outline_gap {
    double distance; ///< to the line; infinite if no segment is near
    double radius;   ///< of the wire there
} outline_gap;

/// Where the wire comes nearest to a point.
outline_gap outline_measure(const outline_view *view, double x, double y);

/// Whether a loop holds a point of the disc, by the even-odd rule.
bool outline_contains(const outline_view *view, double x, double y);
