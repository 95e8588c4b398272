// An OpenGL context with no window, through EGL, for tests and benchmarks.
#pragma once

#include <glaise/base.h>

typedef struct offscreen offscreen;

/// Makes the context current. With `wants_card` it tries each graphics card first; otherwise it
/// takes what Mesa offers without a display.
glaise_status offscreen_create(bool wants_card, offscreen **made, glaise_error *error);

void offscreen_destroy(offscreen *screen);

/// Binds a framebuffer of this size, and sets the viewport to it.
void offscreen_resize(offscreen *screen, int width, int height);

/// Three bytes for each pixel, from the top left.
void offscreen_read(const offscreen *screen, uint8_t *pixels);
