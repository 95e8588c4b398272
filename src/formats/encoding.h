// Text as Windows and its editors save it: in UTF-16, or behind a byte order mark.
#pragma once

#include "formats/input.h"

/// Turns UTF-16 into UTF-8, and drops a byte order mark. Leaves any other content as it is.
glaise_status encoding_to_utf8(input *file, glaise_error *error);
