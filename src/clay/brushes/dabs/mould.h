// Moving the surface as some dabs ask.
#pragma once

#include "clay/brushes/dabs/aim.h"

/// Zero-initialise the rest. Its memory is reused from one dab to the next.
typedef struct mould {
    const dab_rule *rule;
    glaise_clay *clay;
    site site;
    survey survey;
} mould;

/// Applies dabs that have passed aim_touch, all at once, and reorders them. On failure the clay may
/// be partly written.
glaise_status mould_apply(mould *m, dab *dabs, aim *aims, size_t count,
                          const glaise_monitor *monitor, glaise_error *error);

void mould_release(mould *m);
