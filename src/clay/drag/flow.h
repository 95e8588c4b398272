// Carrying clay by contacts. The clay flows: it does not spring back from where a step left it.
// Lengths are in cells.
#pragma once

#include "clay/drag/drag.h"

/// Whether a pin or the freeze mask keeps a contact from carrying the clay. `anchor` is the
/// contact's place in the snapshot.
bool flow_is_held(const clay_state *state, glaise_vec3 shown, glaise_vec3 anchor);

/// Makes the connected clay within about `radius` of the anchor shift, on average, in the next
/// step.
void flow_constrain(drag *d, int chunk_index, glaise_vec3 anchor, double radius, glaise_vec3 shift);

/// Takes the step. `travel` is its longest shift.
void flow_advance(drag *d, double travel);

/// Whether the drag must be committed before the next step.
glaise_status flow_is_overdue(const drag *d, bool *overdue, glaise_error *error);
