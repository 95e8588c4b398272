// The content of a HAND chunk: one hand's pose.
#pragma once

#include "formats/document/chunk.h"

#include <glaise/document.h>

/// The side; then the size, the wrist's position and rotation, and the angles.
enum { CODED_HAND_SIZE = sizeof(uint32_t) + (8 + GLAISE_HAND_JOINTS) * sizeof(double) };

void hand_encode(const glaise_hand_pose *pose, char content[CODED_HAND_SIZE]);

glaise_status hand_decode(const chunk *c, const char *content, glaise_document *document,
                          glaise_error *error);
