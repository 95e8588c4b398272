// The kinds of value that scripts give. Each function refuses a value of another kind. For one that
// was left out, it leaves the result as it is and returns false.
#pragma once

#include "script/fields.h"

/// Finite. Text that spells a number will do, since a script's arguments are text.
bool read_number(value given, double *number);
bool read_positive(value given, double *number);
bool read_not_negative(value given, double *number);
bool read_share(value given, double *number); ///< from 0 to 1
bool read_whole(value given, size_t least, size_t most, size_t *number);

/// true or false.
bool read_flag(value given, bool *flag);

/// The text lasts until the binding returns.
bool read_text(value given, const char **text);

/// One of the names, as its position.
bool read_choice(value given, const char *const *names, size_t count, size_t *choice);

/// A number of bytes, or text such as "64M".
bool read_bytes(value given, size_t *bytes);

typedef bool number_reader(value given, double *number);

/// A few numbers, in order as in {1, 2} or by name as in {width = 1, height = 2}.
bool read_tuple(value given, const char *const *names, size_t count, number_reader *read,
                double *numbers);

bool read_point(value given, glaise_vec3 *point);

/// {x, y, z, pressure}, in order or by name. The pressure is 1 if it is left out.
void read_path_point(value given, glaise_vec3 *point, double *pressure);

/// A point other than {0, 0, 0}, made unit length.
bool read_direction(value given, glaise_vec3 *direction);

/// Three lengths above 0, or one for all three.
bool read_lengths(value given, glaise_vec3 *lengths);

/// {axis = {0, 0, 1}, degrees = 90}, or a glaise.rotation.
bool read_rotation(value given, glaise_quat *rotation);

/// The same, keeping whole turns. The angle is in radians.
bool read_turn(value given, glaise_vec3 *axis, double *angle);
