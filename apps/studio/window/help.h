#pragma once

#include "window/studio.h"

/// Made from the tables that the keys themselves are read from.
void help_show_shortcuts(studio *app);

void help_show_about(studio *app);
