#include "hand/names.h"

const char *const SIDE_NAMES[SIDE_COUNT] = {"right", "left"};
const char *const FINGER_NAMES[GLAISE_FINGERS] = {"thumb", "index", "middle", "ring", "little"};
const char *const BUTTON_NAMES[BUTTON_COUNT] = {"clutch", "add", "remove", "pin", "gentle"};
const char *const WRIST_MODE_NAMES[WRIST_MODE_COUNT] = {"free", "turn", "plane", "carry"};
const char *const FORCE_MODE_NAMES[FORCE_MODE_COUNT] = {"index", "resultant", "fingers", "probe"};
