#pragma once

#include "clay/site/site.h"

/// Removes the loose bits of clay, and fills the closed bubbles, that lie wholly among the active
/// cells and have at most so many cells. The largest bit stays if it is all the clay there is.
/// Returns whether anything changed. Uses every mask of the site but the first.
bool site_gather_crumbs(site *s, int largest_crumb, int largest_bubble);
