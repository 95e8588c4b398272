// What passes between a program and its import helper, which are always built together.
//
// The helper is run as `glaise-import PATH UP MEMORY`, with a glaise_up_axis and a count of bytes.
#pragma once

#include <glaise/base.h>

#define HELPER_NAME "glaise-import"

/// The reply has a descriptor of its own, since assimp prints to the standard ones.
enum { REPLY_DESCRIPTOR = 3 };

/// On success, the mesh's positions, indices and any colours follow.
typedef struct import_reply {
    glaise_error outcome; ///< a failure's message does not yet name the file
    uint64_t vertex_count, triangle_count;
    uint64_t has_colours;
} import_reply;
