/// What the clay carries beside its shape: colour, painted fluidity and the freeze mask. Each fills
/// the clay's volume, travels with it, and costs nothing until it is used.
#ifndef GLAISE_COLOUR_H
#define GLAISE_COLOUR_H

#include <glaise/clay.h>

/// sRGB, from 0 to 1.
typedef struct glaise_colour {
    double r, g, b;
} glaise_colour;

/// From a number such as 0xff8000.
static inline glaise_colour glaise_colour_from_hex(uint32_t hex) {
    glaise_colour colour = {(hex >> 16 & 255) / 255.0, (hex >> 8 & 255) / 255.0,
                            (hex & 255) / 255.0};
    return colour;
}

/// Terracotta: the colour of clay that has been given none.
#define GLAISE_PLAIN_HEX 0xbc7657

typedef struct glaise_material {
    glaise_colour colour;
    double wetness; ///< from -1 to 1, and added to the piece's fluidity
    double frozen;  ///< from 0 to 1: the share of any change that is held back
} glaise_material;

static inline glaise_material glaise_plain_material(void) {
    glaise_material plain = {glaise_colour_from_hex(GLAISE_PLAIN_HEX), 0, 0};
    return plain;
}

/// The parts of a material. Combine them with `|`.
typedef enum glaise_layer {
    GLAISE_LAYER_COLOUR = 1,
    GLAISE_LAYER_WETNESS = 2,
    GLAISE_LAYER_FROZEN = 4,
} glaise_layer;

/// glaise_clay_add, in a colour. Across a fillet it blends with the clay's. Where the shape
/// overlaps the clay, it takes over.
GLAISE_API glaise_status glaise_clay_add_coloured(glaise_clay *clay, const glaise_shape *shape,
                                                  double blend, glaise_colour colour,
                                                  const glaise_monitor *monitor,
                                                  glaise_error *error);

/// Gives the whole piece the chosen `layers` of a material, as one undo step. Frozen clay keeps its
/// colour and wetness, unless `layers` replaces the mask too.
GLAISE_API glaise_status glaise_clay_fill(glaise_clay *clay, unsigned layers,
                                          glaise_material material, const glaise_monitor *monitor,
                                          glaise_error *error);

/// Fills the chosen `layers` with those of plain clay, which frees their memory.
GLAISE_API glaise_status glaise_clay_clear(glaise_clay *clay, unsigned layers,
                                           const glaise_monitor *monitor, glaise_error *error);

/// The layers that hold anything.
GLAISE_API unsigned glaise_clay_layers(const glaise_clay *clay);

/// The material at a point in the clay, or else at the surface nearest to it. Returns false for
/// empty clay, or a point that is not finite.
GLAISE_API bool glaise_clay_material(const glaise_clay *clay, glaise_vec3 point,
                                     glaise_material *material);

#endif
