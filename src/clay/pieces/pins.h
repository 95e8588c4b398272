#pragma once

#include "clay/clay.h"

/// Gives a new piece those pins of `from` that touch it. False if memory ran out.
bool piece_keep_touching_pins(glaise_clay *piece, const clay_state *from);
