// Making model files in memory, and judging what is read from them.
#pragma once

#include "base/array.h"
#include "formats/formats.h"
#include "support/watertight.h"
#include "support/workspace.h"

/// A file's content, followed by a zero. Zero-initialise one. A call that takes one by value frees
/// it.
typedef ARRAY(char) sample;

void sample_bytes(sample *s, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) void sample_print(sample *s, const char *format, ...);
void sample_whole(sample *s, uint64_t value, size_t size, bool big_endian);
void sample_float(sample *s, double value, size_t size, bool big_endian);

sample sample_of(const char *text);
sample sample_read(const char *path);
void sample_write(const char *path, sample s);

/// Replaces every `from`, of which there must be one at least.
sample sample_replace(sample s, const char *from, const char *to);
sample sample_utf16(sample s, bool big_endian, bool with_mark);
sample sample_cut(sample s, size_t lost_bytes);

/// A box of 20 x 30 x 40 along a file's own axes, from 1.5 on each.
enum { BOX_CORNERS = 8, BOX_SIDES = 6, BOX_VOLUME = 24000 };
glaise_vec3 box_corner(int corner);
extern const int BOX_QUADS[BOX_SIDES][4];

/// Which corner of the box is the `i`th of its 36, as 12 triangles.
int box_triangle_corner(int i);

/// How the calls below read a mesh: glaise_mesh_load at first.
extern mesh_loader *sample_loader;

/// Keeps the latest warning in `last_warning`.
extern const glaise_monitor warning_monitor;
extern char last_warning[sizeof test_error.message];

extern const glaise_monitor cancelling_monitor;

/// Writes the file, clears `last_warning` and loads it.
glaise_status sample_try(const char *path, sample s, glaise_up_axis up, glaise_mesh **mesh);
glaise_mesh *sample_load(const char *path, sample s);

/// The mesh is watertight, with this volume and these bounds. Destroys it.
void expect_solid(glaise_mesh *mesh, double volume, glaise_vec3 min, glaise_vec3 max);

/// Taken as Y up, the file gives the box, with no warning.
void expect_box(const char *path, sample s);

/// Loading fails with a message that starts with the file's name and holds `words`.
void expect_refusal(const char *path, sample s, glaise_status status, const char *words);

/// Text gives the box with any line ending, in UTF-16, and behind a byte order mark.
void expect_box_however_saved(const char *path, sample s);

/// Cut at every `step`th byte, the file is refused, or is still the whole box.
void expect_cuts_are_noticed(const char *path, sample s, size_t step);

/// With random bytes changed, the file is refused clearly or gives a valid mesh.
void expect_damage_is_survived(const char *path, sample s, int rounds);

/// Runs another program, whose command is the test's own text, and gives what it printed.
sample output_of(const char *command);
