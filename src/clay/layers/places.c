#include "clay/layers/places.h"

#include "base/error.h"
#include "base/memory.h"

// A place's entry in the list, and its outcome within layers_rewrite.
static const double WORKING_BYTES = 80;
// A place's link in a layer's tree, with its share of the nodes above.
static const double LINK_BYTES = 9;

typedef struct listing {
    int_box box;
    place_filter *wanted;
    void *user;
    ARRAY(int_box) parts;
    double count;
} listing;

// Solid clay is counted in cubes of this many bricks a side, so that far too much is refused
// quickly.
enum { COARSEST_LEAF = 16 };

static grid_step list_region(void *user, grid_region region) {
    listing *job = user;
    if (region.content == &brick_empty || (job->wanted && !job->wanted(job->user, region.box))) {
        return GRID_SKIP;
    }
    if (!region.content || (job->wanted && int_box_size(region.box).x > COARSEST_LEAF)) {
        return GRID_ENTER;
    }
    int_box part = int_box_intersect(region.box, job->box);
    int3 size = int_box_size(part);
    job->count += (double)size.x * size.y * size.z;
    return ARRAY_PUSH(&job->parts, part) ? GRID_SKIP : GRID_STOP;
}

static glaise_status list(listing *job, const grid *shape, layer_set layers, place_list *places,
                          glaise_error *error) {
    if (!grid_walk(shape, job->box, list_region, job)) {
        return fail_memory(error);
    }
    double bytes = job->count * (WORKING_BYTES + LINK_BYTES * __builtin_popcount(layers));
    TRY(memory_check(shape->context, bytes, "filling this much clay at this cell size", error));
    if (!ARRAY_RESERVE(places, places->count + (size_t)job->count + 1)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < job->parts.count; i++) {
        const int_box *part = &job->parts.items[i];
        int3 at = part->min;
        do {
            if (!job->wanted || job->wanted(job->user, (int_box){at, at})) {
                places->items[places->count++] = at;
            }
        } while (int_box_next(*part, &at));
    }
    return GLAISE_OK;
}

glaise_status list_clay_places(const grid *shape, int_box box, place_filter *wanted, void *user,
                               layer_set layers, place_list *places, glaise_error *error) {
    listing job = {.box = int_box_intersect(box, grid_extent()), .wanted = wanted, .user = user};
    glaise_status status = list(&job, shape, layers, places, error);
    free(job.parts.items);
    return status;
}
