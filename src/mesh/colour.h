// Colours are sRGB, from 0 to 1, unless they are called linear.
#pragma once

#include <glaise/math.h>

/// Terracotta, #bc7657: whole bytes, so that plain clay is still plain after a trip through a file.
static const float PLAIN_COLOUR[3] = {188 / 255.0F, 118 / 255.0F, 87 / 255.0F};

/// NaN becomes 0.
static inline double colour_clamp(double value) {
    return value > 0 ? (value < 1 ? value : 1) : 0;
}

static inline uint8_t colour_to_byte(double value) {
    return (uint8_t)(colour_clamp(value) * 255 + 0.5);
}

/// The transfer function of IEC 61966-2-1.
static inline double colour_to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static inline glaise_vec3 colour_in_linear(const float colour[3]) {
    return (glaise_vec3){colour_to_linear(colour[0]), colour_to_linear(colour[1]),
                         colour_to_linear(colour[2])};
}

static inline double colour_from_linear(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}
