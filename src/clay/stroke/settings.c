// Checking what a caller gives a stroke.
#include "base/def.h"
#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/shapes/solid.h"
#include "clay/stroke.h"

glaise_status stroke_read_def(const glaise_stroke_def *given, glaise_stroke_def *def,
                              glaise_error *error) {
    *def = glaise_stroke_defaults();
    TRY(DEF_READ(def, given, error));
    if (!glaise_brush_name(def->brush)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "%d is not a brush", (int)def->brush);
    }
    if (!def->tools || def->tool_count == 0) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a stroke needs at least one tool");
    }
    const brush_kind *brush = brush_kind_of(def->brush);
    if (def->invert && !brush->inverts) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the brush \"%s\" has no opposite to invert to",
                    brush->name);
    }
    if (!isfinite(def->depth)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the stroke's depth is not finite");
    }
    if (def->strength == GLAISE_USUAL_STRENGTH) {
        def->strength = brush->usual_strength > 0 ? brush->usual_strength : 1;
    }
    return stroke_check_share(def->strength, "the strength", error);
}

glaise_status stroke_check_share(double share, const char *what, glaise_error *error) {
    return share >= 0 && share <= 1
               ? GLAISE_OK
               : FAIL(error, GLAISE_ERROR_ARGUMENT, "%s must be from 0 to 1, not %g", what, share);
}

glaise_status stroke_read_tools(const glaise_shape *given, size_t count, glaise_shape *tools,
                                glaise_error *error) {
    for (size_t i = 0; i < count; i++) {
        // The caller's shapes may be of an earlier, smaller kind.
        TRY(shape_read((const glaise_shape *)((const char *)given + i * given->struct_size),
                       &tools[i], error));
        glaise_shape_kind kind = tools[i].kind;
        if (kind != GLAISE_SPHERE && kind != GLAISE_CAPSULE && kind != GLAISE_ELLIPSOID) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "a stroke's tool must be a sphere, a capsule or an ellipsoid");
        }
    }
    return GLAISE_OK;
}
