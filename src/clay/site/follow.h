// Making the layers follow a site's work. Where the surface has risen, they rise with it.
#pragma once

#include "clay/site/site.h"

/// For site_commit, while the grid is still as it was.
glaise_status site_follow(site *s, glaise_error *error);
