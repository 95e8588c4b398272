// What one frame of the viewport shows. Plain data, with no OpenGL: zero shows nothing.
#pragma once

#include "view/camera.h"

#include <glaise/hand.h>
#include <glaise/pins.h>
#include <glaise/symmetry.h>
#include <glaise/wheel.h>

/// How unpainted clay looks, and how glossy all of it is.
typedef enum view_material {
    VIEW_TERRACOTTA,
    VIEW_PLASTICINE,
    VIEW_PORCELAIN,
    VIEW_WAX,
    VIEW_MATERIAL_COUNT,
} view_material;

typedef struct view_piece {
    uint64_t id;      ///< as given to view_update_piece
    glaise_pose pose; ///< from the clay's frame to the room's, with the wheel's turn
    bool dimmed;
} view_piece;

enum { VIEW_MAX_HANDS = 2 };

typedef struct view_hand {
    const glaise_skin *skin; ///< of the pose's side and size; NULL for no hand
    glaise_hand_pose pose;   ///< in the room
    bool see_through;
} view_hand;

/// Where a ball meets the surface. It is repeated by the overlays' symmetry.
typedef struct view_ring {
    glaise_vec3 center; ///< in the room
    double radius;      ///< 0 for no ring
    bool inverted;      ///< the tool takes away, or does its opposite
    bool pressed;       ///< a stroke is under way: the ring fades, to show the work
} view_ring;

/// Changing only these is cheap: the clay is not drawn again.
typedef struct view_overlays {
    view_ring ring;

    /// The pose of the piece being worked. The pins and the symmetry are in its frame.
    glaise_pose frame;
    const glaise_pin *pins;
    size_t pin_count;
    bool has_chosen_pin;
    size_t chosen_pin;
    glaise_symmetry symmetry;
    bool shows_planes; ///< of the symmetry, and its axis

    const glaise_vec3 *wire; ///< a line in the room, drawn in front of the clay
    size_t wire_count;

    bool has_grab;
    glaise_vec3 grab_from, grab_to; ///< in the room
} view_overlays;

typedef struct view_scene {
    view_camera camera;
    view_material material;
    bool dark;          ///< the backdrop
    bool shows_wetness; ///< tints wet and dry paint. It is always glossier or duller
    const view_piece *pieces;
    size_t piece_count;
    glaise_wheel wheel; ///< in the room
    view_hand hands[VIEW_MAX_HANDS];
    view_overlays overlays;
} view_scene;
