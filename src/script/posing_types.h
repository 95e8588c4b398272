#pragma once

#include "script/object_type.h"

extern const object_type LATTICE_TYPE, RIG_TYPE;
