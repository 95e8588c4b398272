#include "clay/brushes/brush.h"

static const brush_kind *const BRUSHES[GLAISE_BRUSH_COUNT] = {
    [GLAISE_BRUSH_PRESS] = &PRESS_BRUSH,     [GLAISE_BRUSH_BUILD] = &BUILD_BRUSH,
    [GLAISE_BRUSH_CARVE] = &CARVE_BRUSH,     [GLAISE_BRUSH_SMOOTH] = &SMOOTH_BRUSH,
    [GLAISE_BRUSH_FLATTEN] = &FLATTEN_BRUSH, [GLAISE_BRUSH_CREASE] = &CREASE_BRUSH,
    [GLAISE_BRUSH_INFLATE] = &INFLATE_BRUSH, [GLAISE_BRUSH_SMEAR] = &SMEAR_BRUSH,
    [GLAISE_BRUSH_STAMP] = &STAMP_BRUSH,     [GLAISE_BRUSH_PAINT] = &PAINT_BRUSH,
    [GLAISE_BRUSH_WET] = &WET_BRUSH,         [GLAISE_BRUSH_DRY] = &DRY_BRUSH,
    [GLAISE_BRUSH_FREEZE] = &FREEZE_BRUSH,   [GLAISE_BRUSH_THAW] = &THAW_BRUSH,
    [GLAISE_BRUSH_PUSH] = &PUSH_BRUSH,       [GLAISE_BRUSH_GRAB] = &GRAB_BRUSH,
};

const brush_kind *brush_kind_of(glaise_brush brush) {
    return (unsigned)brush < GLAISE_BRUSH_COUNT ? BRUSHES[brush] : NULL;
}

const char *glaise_brush_name(glaise_brush brush) {
    return brush_kind_of(brush) ? brush_kind_of(brush)->name : NULL;
}
