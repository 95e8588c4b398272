// A light meter: casts rays from a spot to find how much of each light reaches it.
//
// The directions are one even spiral, dealt into METER_PHASES hands. Neighbouring spots play
// different hands, so the mean over a block of them has the whole spiral and no grain (Keller and
// Heidrich, "Interleaved sampling", 2001).
#pragma once

#include "render/look.h"

enum { METER_BLOCK = 3, METER_PHASES = METER_BLOCK * METER_BLOCK, METER_MAX_RAYS = 96 };

typedef struct meter {
    const stage *stage;
    lights lights;
    glaise_vec3 right, back; ///< the camera's, from which tangents turn smoothly with the normal
    int rays;                ///< to the key light, and as many to the sky
    bool bounces;
    glaise_vec3 guessed_bounce; ///< the share of the hidden sky's light that clay gives back
    glaise_vec3 to_key[METER_PHASES][METER_MAX_RAYS];
    glaise_vec3 to_sky[METER_PHASES][METER_MAX_RAYS]; ///< about a normal along Z
} meter;

/// Sums over rays, which may be weighted and added.
enum { KEY_FOUND, KEY_SOUGHT, SKY_RED, SKY_GREEN, SKY_BLUE, SKY_SOUGHT, READING_SUMS };
typedef struct reading {
    float sums[READING_SUMS];
} reading;

void meter_start(meter *m, const stage *s, const camera *c, int rays, bool bounces);

reading meter_read(const meter *m, const spot *at, int phase);

static inline void reading_add(reading *total, const reading *more, float weight) {
    for (int i = 0; i < READING_SUMS; i++) {
        total->sums[i] += weight * more->sums[i];
    }
}

/// An empty reading gives full light.
exposure reading_exposure(const reading *r);
