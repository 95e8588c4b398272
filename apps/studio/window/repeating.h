// The controls that repeat a stroke: symmetry, and the potter's wheel.
#pragma once

#include "window/studio.h"

void repeating_add_symmetry(studio *app, GtkWidget *box);
void repeating_add_wheel(studio *app, GtkWidget *box);
