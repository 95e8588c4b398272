#include "render/paint.h"

#include "base/pool.h"
#include "mesh/colour.h"

// A tile is sampled one pixel past each side, to find the edges that run along its border.
enum { TILE = 48, APRON_TILE = TILE + 2 };
// Rays in a pixel on an edge, on a lattice where no two share a row or a column.
enum { EDGE_RAYS = 13, EDGE_LATTICE_STEP = 5 };
// Steps of the table that encodes sRGB. Its darkest step is under one level of 255.
enum { SRGB_STEPS = 4096 };

// Rounding up or down by this pattern of Bayer's keeps contour lines out of the backdrop. It moves
// no pixel by a whole level.
enum { DITHER_STEPS = 4 };
static const uint8_t DITHER[2][2] = {{0, 2}, {3, 1}};

// A pixel is on an edge if it differs this much, in linear light, from the mean of the two beside
// it. A gradient, however steep, needs no more rays.
static const double EDGE_CONTRAST = 0.02;

typedef struct painter {
    const probes *on_clay, *on_floor;
    render_picture *picture;
    int tiles_across;
    uint16_t srgb[SRGB_STEPS + 1]; ///< in steps of the dither
} painter;

static double clamp(double value, double most) {
    return value < 0 ? 0 : value > most ? most : value;
}

static glaise_vec3 colour_at(const painter *p, double x, double y) {
    const meter *m = p->on_clay->meter;
    x = clamp(x, p->picture->width);
    y = clamp(y, p->picture->height);
    ray r = camera_ray(p->on_clay->camera, x, y);
    spot at;
    if (stage_hit_clay(m->stage, &r, &at)) {
        exposure e = probes_exposure(p->on_clay, &at, x, y);
        return look_clay(&m->lights, &at, r.direction, &e);
    }
    glaise_vec3 backdrop = look_backdrop(1 - y / p->picture->height);
    if (!stage_hit_floor(m->stage, &r, &at)) {
        return backdrop;
    }
    exposure e = probes_exposure(p->on_floor, &at, x, y);
    return colour_multiply(backdrop, look_floor_shade(&e));
}

static glaise_vec3 edge_colour(const painter *p, int x, int y) {
    glaise_vec3 sum = {0, 0, 0};
    for (int i = 0; i < EDGE_RAYS; i++) {
        double across = (i + 0.5) / EDGE_RAYS;
        double down = ((i * EDGE_LATTICE_STEP + 2) % EDGE_RAYS + 0.5) / EDGE_RAYS;
        sum = glaise_vec3_add(sum, colour_at(p, x + across, y + down));
    }
    return glaise_vec3_scale(sum, 1.0 / EDGE_RAYS);
}

static bool breaks_gradient(const glaise_vec3 *middle, int stride) {
    glaise_vec3 expected = glaise_vec3_lerp(middle[-stride], middle[stride], 0.5);
    glaise_vec3 off = glaise_vec3_sub(*middle, expected);
    return glaise_vec3_dot(off, off) > EDGE_CONTRAST * EDGE_CONTRAST;
}

static void store(const painter *p, int x, int y, glaise_vec3 colour) {
    uint8_t *pixel = p->picture->pixels + 3 * ((size_t)y * (size_t)p->picture->width + (size_t)x);
    const double channels[3] = {colour.x, colour.y, colour.z};
    for (int i = 0; i < 3; i++) {
        int fine = p->srgb[(int)clamp(channels[i] * SRGB_STEPS, SRGB_STEPS)];
        pixel[i] = (uint8_t)((fine + DITHER[y % 2][x % 2]) / DITHER_STEPS);
    }
}

static void paint_tile(const painter *p, int left, int top) {
    int width = p->picture->width - left < TILE ? p->picture->width - left : TILE;
    int height = p->picture->height - top < TILE ? p->picture->height - top : TILE;
    glaise_vec3 centres[APRON_TILE * APRON_TILE] = {0};
    for (int y = 0; y < height + 2; y++) {
        for (int x = 0; x < width + 2; x++) {
            centres[y * APRON_TILE + x] = colour_at(p, left + x - 0.5, top + y - 0.5);
        }
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const glaise_vec3 *centre = &centres[(y + 1) * APRON_TILE + x + 1];
            bool edge = breaks_gradient(centre, 1) || breaks_gradient(centre, APRON_TILE);
            store(p, left + x, top + y, edge ? edge_colour(p, left + x, top + y) : *centre);
        }
    }
}

static void paint_tiles(void *job, size_t begin, size_t end, int worker) {
    (void)worker;
    const painter *p = job;
    for (int tile = (int)begin; tile < (int)end; tile++) {
        paint_tile(p, tile % p->tiles_across * TILE, tile / p->tiles_across * TILE);
    }
}

static uint16_t encode_srgb(double linear) {
    return (uint16_t)lround(255 * DITHER_STEPS * clamp(colour_from_linear(linear), 1));
}

glaise_status paint_picture(glaise_context *context, const probes *on_clay, const probes *on_floor,
                            render_picture *picture, const glaise_monitor *monitor,
                            glaise_error *error) {
    painter p = {on_clay, on_floor, picture, (picture->width + TILE - 1) / TILE, {0}};
    for (int step = 0; step <= SRGB_STEPS; step++) {
        p.srgb[step] = encode_srgb((step + 0.5) / SRGB_STEPS);
    }
    size_t tiles = (size_t)p.tiles_across * (size_t)((picture->height + TILE - 1) / TILE);
    return parallel_for_monitored(context, tiles, 1, paint_tiles, &p, "drawing", monitor, error);
}
