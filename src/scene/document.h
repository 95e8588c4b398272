#pragma once

#include "base/array.h"

#include <glaise/document.h>

typedef struct piece {
    char *name; ///< valid UTF-8
    glaise_clay *clay;
} piece;

struct glaise_document {
    glaise_context *context;
    ARRAY(piece) pieces;
    glaise_hand_pose hands[2]; ///< by side. An absent one has a size of 0
};
