#pragma once

#include "window/studio.h"

/// Appends swatches and a chooser for the tool's colour.
void colours_add(studio *app, GtkWidget *box);
