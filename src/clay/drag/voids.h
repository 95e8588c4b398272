#pragma once

#include "clay/site/site.h"

/// Fills the closed holes that tracing left where the warp was too crushed to invert. Unlike real
/// air, they have no band. Uses the site's first two masks.
void fill_voids(site *s);
