/// The whole public API of Glaise.
#ifndef GLAISE_H
#define GLAISE_H

#include <glaise/actors.h>
#include <glaise/base.h>
#include <glaise/bodies.h>
#include <glaise/bounds.h>
#include <glaise/broad_phase.h>
#include <glaise/calibration.h>
#include <glaise/cameras.h>
#include <glaise/clay.h>
#include <glaise/clay_field.h>
#include <glaise/collide.h>
#include <glaise/colour.h>
#include <glaise/curves.h>
#include <glaise/document.h>
#include <glaise/dynamics.h>
#include <glaise/field.h>
#include <glaise/files.h>
#include <glaise/geometry.h>
#include <glaise/grab.h>
#include <glaise/hand.h>
#include <glaise/hands.h>
#include <glaise/joints.h>
#include <glaise/lattice.h>
#include <glaise/mass.h>
#include <glaise/math.h>
#include <glaise/matrix.h>
#include <glaise/mesh.h>
#include <glaise/particles.h>
#include <glaise/pieces.h>
#include <glaise/pins.h>
#include <glaise/posing.h>
#include <glaise/rotation.h>
#include <glaise/shape.h>
#include <glaise/simplify.h>
#include <glaise/stroke.h>
#include <glaise/surface.h>
#include <glaise/symmetry.h>
#include <glaise/take.h>
#include <glaise/timing.h>
#include <glaise/transform.h>
#include <glaise/vector.h>
#include <glaise/voxelise.h>
#include <glaise/wheel.h>

#endif
