// The mouse and the pen over the viewport.
#pragma once

#include "window/studio.h"

/// GDK's modifiers, as input_modifier values.
unsigned pointer_modifiers(GdkModifierType state);

/// Tells of a change of modifiers while the pointer rests, since the ring shows them.
void pointer_set_modifiers(studio *app, unsigned modifiers);
