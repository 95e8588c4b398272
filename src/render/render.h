// Pictures of clay.
#pragma once

#include <glaise/document.h>

typedef enum render_quality { RENDER_PREVIEW, RENDER_FINAL } render_quality;

enum { RENDER_MAX_SIDE = 16384 };

typedef struct render_settings {
    int width, height;
    render_quality quality;
    double azimuth;   ///< radians about Y; 0 looks from +Z, and a quarter turn from +X
    double elevation; ///< radians above the horizon
} render_settings;

render_settings render_defaults(void);

/// Writes a PNG of the document's pieces, framed to fit.
glaise_status render_still(glaise_context *context, const glaise_document *document,
                           const render_settings *settings, const char *path,
                           const glaise_monitor *monitor, glaise_error *error);
