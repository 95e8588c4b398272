// How the material moves under a pressing tool, for its layers to follow.
#pragma once

#include "clay/press/contact.h"

/// The site's first mask must hold the cells of other bodies, which stay.
site_flow press_flow(const contacts *tools);
