// Saving by a file's name: a picture, a mesh or a document. Scripts and commands share these rules.
#pragma once

#include "render/render.h"

typedef enum save_kind { SAVE_PICTURE, SAVE_MESH, SAVE_DOCUMENT } save_kind;

typedef struct save_options {
    size_t triangles; ///< 0 keeps them all
    render_settings picture;
    bool picture_given; ///< the user chose some of the picture's settings
} save_options;

enum { SAVE_LEAST_TRIANGLES = 4 }; // a tetrahedron
enum { SAVE_QUALITY_COUNT = RENDER_FINAL + 1 };

extern const char *const SAVE_QUALITY_NAMES[SAVE_QUALITY_COUNT];

save_options save_defaults(void);

/// Refuses an extension that nothing writes, with GLAISE_ERROR_ARGUMENT.
glaise_status save_kind_of(const char *path, save_kind *kind, glaise_error *error);

/// Turns the camera to these degrees. False for an elevation past straight up or down.
bool save_set_view(save_options *options, double azimuth, double elevation);

/// Finds what would go wrong, before the work starts. A wrong extension, or an option that none of
/// the files would use, gives GLAISE_ERROR_ARGUMENT.
glaise_status save_check(const char *const *paths, size_t count, const save_options *options,
                         glaise_error *error);

/// Makes the checks on new clay leave room for saving it to this file.
void save_plan(glaise_context *context, const char *path, const save_options *options);

/// A run of four or more '#' in the file's name becomes the frame's number.
glaise_status save_file(glaise_context *context, const glaise_document *document, const char *path,
                        const save_options *options, const glaise_monitor *monitor,
                        glaise_error *error);
