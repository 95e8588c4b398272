// Hand mode's settings and takes, and the clock that redraws the hand.
#pragma once

#include "window/studio.h"

void hand_panel_add(studio *app, GtkWidget *box);
