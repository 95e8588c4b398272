#pragma once

#include "window/studio.h"

/// Offers the newest work that a killed studio left behind, if there is any.
void recovery_dialog_offer(studio *app);
