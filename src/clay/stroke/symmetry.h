// The images of a shape under the clay's symmetry. Image 0 is the shape itself.
#pragma once

#include <glaise/symmetry.h>

size_t symmetry_count(const glaise_symmetry *symmetry);

/// Every shape is its own mirror image along its own x, which is how a reflection is held as a
/// rotation. Whatever else the shape carries, such as a stamp, must be reversed along that x.
glaise_shape symmetry_image(const glaise_symmetry *symmetry, size_t index,
                            const glaise_shape *shape);

bool symmetry_is_reflection(const glaise_symmetry *symmetry, size_t index);

/// Whether an earlier image fills the same space. `shape` has passed shape_read.
bool symmetry_repeats(const glaise_context *context, const glaise_symmetry *symmetry, size_t index,
                      const glaise_shape *shape);

/// The part of the work that falls to each image of a brush, so that where they overlap they do
/// the work of one.
double symmetry_share(const glaise_symmetry *symmetry, const glaise_shape *tool);

/// The pose for a tool that took hold at `grip` and is now sent to `tool`. Images that hold the
/// same clay agree on one motion, or they would pinch or tear it.
glaise_shape symmetry_agree(const glaise_symmetry *symmetry, const glaise_shape *grip,
                            const glaise_shape *tool);
