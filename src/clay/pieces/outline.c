#include "clay/pieces/outline.h"

bool outline_close(outline *line) {
    outline_point first = line->points.items[0];
    return ARRAY_PUSH(&line->points, first);
}

static outline_point beyond(outline_point end, outline_point before, double length) {
    double share = length / hypot(end.x - before.x, end.y - before.y);
    return (outline_point){end.x + (end.x - before.x) * share, end.y + (end.y - before.y) * share,
                           end.radius};
}

bool outline_close_on_left(outline *line, double reach) {
    const outline_point *p = line->points.items;
    size_t last = line->points.count - 1;
    // The way back is an arc of eight chords, all well outside the reach.
    const int chords = 8;
    double far = 4 * reach;
    outline_point out = beyond(p[last], p[last - 1], far);
    outline_point in = beyond(p[0], p[1], far);
    double start = atan2(out.y, out.x);
    double sweep = fmod(atan2(in.y, in.x) - start + 2 * GLAISE_PI, 2 * GLAISE_PI);
    bool closed = ARRAY_PUSH(&line->points, out);
    for (int i = 1; i < chords && closed; i++) {
        double angle = start + sweep * i / chords;
        closed = ARRAY_PUSH(&line->points, (outline_point){far * cos(angle), far * sin(angle), 0});
    }
    return closed && ARRAY_PUSH(&line->points, in) && outline_close(line);
}

static outline_gap measure_segment(const outline_point *p, double x, double y) {
    double run = p[1].x - p[0].x;
    double rise = p[1].y - p[0].y;
    double squared = run * run + rise * rise;
    x -= p->x;
    y -= p->y;
    double t = squared > 0 ? (x * run + y * rise) / squared : 0;
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    x -= t * run;
    y -= t * rise;
    return (outline_gap){sqrt(x * x + y * y), p->radius + t * (p[1].radius - p->radius)};
}

void outline_look(outline_view *view, const outline *line, double x, double y, double reach) {
    view->line = line;
    view->near_count = view->level_count = 0;
    for (size_t i = 0; i + 1 < line->points.count; i++) {
        const outline_point *p = line->points.items + i;
        double within = reach + (p[0].radius > p[1].radius ? p[0].radius : p[1].radius);
        if ((p[0].y > y + within && p[1].y > y + within) ||
            (p[0].y < y - within && p[1].y < y - within)) {
            continue;
        }
        view->level[view->level_count++] = (uint16_t)i;
        if (measure_segment(p, x, y).distance <= within) {
            view->near[view->near_count++] = (uint16_t)i;
        }
    }
}

outline_gap outline_measure(const outline_view *view, double x, double y) {
    outline_gap best = {INFINITY, 0};
    for (size_t i = 0; i < view->near_count; i++) {
        outline_gap gap = measure_segment(view->line->points.items + view->near[i], x, y);
        best = gap.distance - gap.radius < best.distance - best.radius ? gap : best;
    }
    return best;
}

bool outline_contains(const outline_view *view, double x, double y) {
    bool inside = false;
    for (size_t i = 0; i < view->level_count; i++) {
        const outline_point *p = view->line->points.items + view->level[i];
        if ((p[0].y > y) != (p[1].y > y)) {
            inside ^= x < p->x + (y - p->y) / (p[1].y - p->y) * (p[1].x - p->x);
        }
    }
    return inside;
}
