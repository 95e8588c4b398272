// Listing the bricks that hold clay, solid ones too, since layers fill the volume.
#pragma once

#include "base/array.h"
#include "clay/layers/layers.h"

typedef ARRAY(int3) place_list;

/// Whether a cube of bricks may matter.
typedef bool place_filter(void *user, int_box cube);

/// Appends the places in `box` where `shape` is not empty. `wanted` may be NULL. Refuses at once if
/// writing these `layers` there would pass the memory limit.
glaise_status list_clay_places(const grid *shape, int_box box, place_filter *wanted, void *user,
                               layer_set layers, place_list *places, glaise_error *error);
