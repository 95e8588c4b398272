// The words for a hand's parts and settings, in takes, scripts, commands and messages alike.
#pragma once

#include <glaise/hands.h>

enum { SIDE_COUNT = 2, BUTTON_COUNT = 5, WRIST_MODE_COUNT = 4, FORCE_MODE_COUNT = 4 };

extern const char *const SIDE_NAMES[SIDE_COUNT];
extern const char *const FINGER_NAMES[GLAISE_FINGERS];
extern const char *const BUTTON_NAMES[BUTTON_COUNT]; ///< from the lowest bit up
extern const char *const WRIST_MODE_NAMES[WRIST_MODE_COUNT];
extern const char *const FORCE_MODE_NAMES[FORCE_MODE_COUNT];
