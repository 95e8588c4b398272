#include "view/offscreen.h"

#include "base/error.h"

#include <epoxy/egl.h>
#include <stdlib.h>

enum { MOST_CARDS = 16 };

struct offscreen {
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer, colours;
    int width, height;
};

static bool open_display(offscreen *screen, EGLenum platform, void *device) {
    static const EGLint CORE[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                  EGL_NONE};
    screen->display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (!screen->display || !eglInitialize(screen->display, NULL, NULL)) {
        return false;
    }
    eglBindAPI(EGL_OPENGL_API);
    screen->context = eglCreateContext(screen->display, NULL, EGL_NO_CONTEXT, CORE);
    if (screen->context &&
        eglMakeCurrent(screen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, screen->context)) {
        return true;
    }
    eglTerminate(screen->display);
    return false;
}

static bool open_card(offscreen *screen) {
    EGLDeviceEXT cards[MOST_CARDS];
    EGLint count = 0;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_enumeration")) {
        eglQueryDevicesEXT(MOST_CARDS, cards, &count);
    }
    for (EGLint i = 0; i < count; i++) {
        if (open_display(screen, EGL_PLATFORM_DEVICE_EXT, cards[i])) {
            return true;
        }
    }
    return false;
}

static bool open_surfaceless(offscreen *screen) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
           open_display(screen, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
}

glaise_status offscreen_create(bool wants_card, offscreen **made, glaise_error *error) {
    *made = NULL;
    offscreen *screen = calloc(1, sizeof *screen);
    if (!screen) {
        return fail_memory(error);
    }
    if (!epoxy_has_egl() || !((wants_card && open_card(screen)) || open_surfaceless(screen))) {
        free(screen);
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "EGL offers no OpenGL 3.3 without a window: install Mesa's EGL driver");
    }
    glGenFramebuffers(1, &screen->framebuffer);
    glGenRenderbuffers(1, &screen->colours);
    *made = screen;
    return GLAISE_OK;
}

void offscreen_destroy(offscreen *screen) {
    if (screen) {
        glDeleteFramebuffers(1, &screen->framebuffer);
        glDeleteRenderbuffers(1, &screen->colours);
        eglMakeCurrent(screen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(screen->display, screen->context);
        // The display stays open: closing it unloads the driver, and what the driver keeps for the
        // life of the process then looks like a leak.
        free(screen);
    }
}

void offscreen_resize(offscreen *screen, int width, int height) {
    screen->width = width;
    screen->height = height;
    glBindRenderbuffer(GL_RENDERBUFFER, screen->colours);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, screen->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              screen->colours);
    glViewport(0, 0, width, height);
}

void offscreen_read(const offscreen *screen, uint8_t *pixels) {
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int y = 0; y < screen->height; y++) {
        glReadPixels(0, screen->height - 1 - y, screen->width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     pixels + 3 * (size_t)screen->width * (size_t)y);
    }
}
