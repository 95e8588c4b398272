// The viewport's renderer, for OpenGL 3.3 core. Every call that takes a view needs the context in
// which it was made to be current.
#pragma once

#include "view/scene.h"

#include <glaise/surface.h>

typedef struct view view;

typedef enum view_quality {
    VIEW_AUTOMATIC, ///< light if OpenGL runs on the processor, and otherwise full.
                    ///< GLAISE_VIEW=light or GLAISE_VIEW=full overrules that
    VIEW_LIGHT,
    VIEW_FULL,
} view_quality;

/// Fails, and says why, if the context is too old.
glaise_status view_create(view_quality quality, view **made, glaise_error *error);

void view_destroy(view *v);

/// For a menu, such as "Terracotta".
const char *view_material_name(view_material material);

/// Whether to give it warps. With no graphics card, the mesher moves a drag faster than a shader.
bool view_wants_warps(const view *v);

/// Uploads patches, in place of those with their keys. A new `id` starts a piece.
glaise_status view_update_piece(view *v, uint64_t id, const glaise_patch *patches, size_t count,
                                glaise_error *error);

/// Uploads the warp that bends a piece's anchored patches. A `count` of 0 leaves them at rest.
glaise_status view_warp_piece(view *v, uint64_t id, const glaise_warp_piece *warp, size_t count,
                              glaise_error *error);

/// Frees a piece's patches. An unknown `id` is ignored.
void view_remove_piece(view *v, uint64_t id);

/// Fills the bound framebuffer's viewport, which needs no depth buffer. The viewport's size over
/// the camera's is the display's scale.
glaise_status view_draw(view *v, const view_scene *scene, glaise_error *error);

/// Totals since the view was made.
typedef struct view_counts {
    size_t patches_uploaded, bytes_uploaded;
    size_t clay_passes; ///< frames in which more than the overlays had to be drawn
    size_t draw_calls;  ///< for meshes
} view_counts;

view_counts view_count(const view *v);
