#include "clay/drag/lattice.h"

#include "base/sets.h"

// Each chunk has width^3 places of its own, and linked chunks share those that coincide. Returns
// each place's number, counted in `*count`; NULL if memory ran out.
static uint32_t *share_places(const chunk_set *cut, int width, int *count) {
    int each = width * width * width;
    size_t total = cut->chunks.count * (size_t)each;
    uint32_t *places = array_allocate(total, sizeof *places);
    if (!places) {
        return NULL;
    }
    sets_start(places, total);
    for (size_t i = 0; i < cut->links.count; i++) {
        chunk_link link = cut->links.items[i];
        int stride = link.axis == 0 ? 1 : link.axis == 1 ? width : width * width;
        for (int place = 0; place < each; place++) {
            if (place / stride % width > 0) {
                sets_join(places, (uint32_t)(link.low * each + place),
                          (uint32_t)(link.high * each + place - stride));
            }
        }
    }
    // A parent always comes before its child, so it has its number by then.
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        places[i] = places[i] == i ? (uint32_t)(*count)++ : places[places[i]];
    }
    return places;
}

bool lattice_join(lattice *l) {
    uint32_t *places = share_places(&l->cut, 3, &l->control_count);
    l->cell_count = (int)l->cut.chunks.count;
    l->cells = calloc(l->cut.chunks.count + 1, sizeof *l->cells);
    l->controls = calloc((size_t)l->control_count + 1, sizeof *l->controls);
    bool made = places && l->cells && l->controls;
    for (int i = 0; made && i < l->cell_count * AROUND; i++) {
        int3 cube = int3_add(l->cut.chunks.items[i / AROUND].cube, around_offset(i % AROUND));
        l->cells[i / AROUND].controls[i % AROUND] = (int)places[i];
        l->controls[places[i]] = (lattice_control){cube, NO_CHUNK};
    }
    for (int c = 0; made && c < l->cell_count; c++) {
        int *own = &l->controls[l->cells[c].controls[AROUND_SELF]].chunk;
        if (*own == NO_CHUNK || l->cut.chunks.items[c].fill > l->cut.chunks.items[*own].fill) {
            *own = c;
        }
        l->cells[c].remoteness = INFINITY;
    }
    free(places);
    return made;
}

typedef struct node_rank {
    int32_t keys[5]; // fixed, three coordinates, and its number so far
    int3 corner;
} node_rank;

static int compare_ranks(const void *left, const void *right) {
    const int32_t *a = ((const node_rank *)left)->keys;
    const int32_t *b = ((const node_rank *)right)->keys;
    int key = 0;
    while (key < 4 && a[key] == b[key]) {
        key++;
    }
    return (a[key] > b[key]) - (a[key] < b[key]);
}

// Sorting along the longest side keeps the solver's matrix narrow.
static void rank_nodes(const lattice *l, const uint32_t *places, node_rank *ranks) {
    int_box box = int_box_none();
    for (int c = 0; c < l->cell_count; c++) {
        int3 cube = l->cut.chunks.items[c].cube;
        box = l->cells[c].live ? int_box_join(box, (int_box){cube, cube}) : box;
    }
    int3 size = int_box_is_empty(box) ? (int3){0, 0, 0} : int_box_size(box);
    int longest = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    for (int i = 0; i < l->cell_count * 8; i++) {
        node_rank *rank = &ranks[places[i]];
        rank->corner = int3_add(l->cut.chunks.items[i / 8].cube, corner_offset(i % 8));
        const int32_t along[3] = {rank->corner.x, rank->corner.y, rank->corner.z};
        rank->keys[0] |= !l->cells[i / 8].live;
        for (int axis = 0; axis < 3; axis++) {
            rank->keys[1 + axis] = along[(longest + axis) % 3];
        }
        rank->keys[4] = (int32_t)places[i];
    }
    qsort(ranks, (size_t)l->node_count, sizeof *ranks, compare_ranks);
}

bool lattice_place_nodes(lattice *l) {
    uint32_t *places = share_places(&l->cut, 2, &l->node_count);
    size_t count = (size_t)l->node_count + 1;
    node_rank *ranks = calloc(count, sizeof *ranks);
    int *renumbered = calloc(count, sizeof *renumbered);
    l->rest = calloc(count, sizeof *l->rest);
    bool made = places && ranks && renumbered && l->rest;
    if (made) {
        rank_nodes(l, places, ranks);
        for (int node = 0; node < l->node_count; node++) {
            renumbered[ranks[node].keys[4]] = node;
            l->rest[node] = cube_corner(l->cut.side, ranks[node].corner);
            l->free_count += !ranks[node].keys[0];
        }
        for (int i = 0; i < l->cell_count * 8; i++) {
            l->cells[i / 8].nodes[i % 8] = renumbered[places[i]];
        }
    }
    free(places);
    free(ranks);
    free(renumbered);
    return made;
}

void lattice_release(lattice *l) {
    chunks_release(&l->cut);
    free(l->cells);
    free(l->controls);
    free(l->rest);
    *l = (lattice){0};
}

static bool offer_route(lattice *l, int from, int to, double limit) {
    lattice_cell *a = &l->cells[from];
    lattice_cell *b = &l->cells[to];
    if (a->remoteness > limit) {
        return false;
    }
    glaise_vec3 step =
        int3_to_vec3(int3_sub(l->cut.chunks.items[to].cube, l->cut.chunks.items[from].cube));
    double route =
        a->remoteness + glaise_vec3_norm(step) * l->cut.side * (a->per_reach + b->per_reach) / 2;
    bool shorter = route < b->remoteness - 1e-9;
    b->remoteness = shorter ? route : b->remoteness;
    return shorter;
}

// Sweeps back and forth until no route shortens. Links reach every chunk; diagonals make it round.
void lattice_spread_remoteness(lattice *l, double limit) {
    for (bool changed = true, forward = true; changed; forward = !forward) {
        changed = false;
        for (int i = 0; i < l->cell_count; i++) {
            int c = forward ? i : l->cell_count - 1 - i;
            for (int around = 0; l->cells[c].remoteness <= limit && around < AROUND; around++) {
                int other = lattice_neighbour(l, c, around);
                changed |= other != NO_CHUNK && offer_route(l, c, other, limit);
            }
        }
        for (size_t i = 0; i < l->cut.links.count; i++) {
            chunk_link link = l->cut.links.items[i];
            changed |= offer_route(l, link.low, link.high, limit);
            changed |= offer_route(l, link.high, link.low, limit);
        }
    }
}

bool chunk_walk_create(chunk_walk *walk, const lattice *l) {
    size_t count = (size_t)l->cell_count + 1;
    *walk =
        (chunk_walk){calloc(count, sizeof *walk->queue), calloc(count, sizeof *walk->seen), 0, 0};
    return walk->queue && walk->seen;
}

void chunk_walk_release(chunk_walk *walk) {
    free(walk->queue);
    free(walk->seen);
    *walk = (chunk_walk){0};
}

static void enqueue(chunk_walk *walk, int chunk_index) {
    if (chunk_index != NO_CHUNK && !walk->seen[chunk_index]) {
        walk->seen[chunk_index] = true;
        walk->queue[walk->count++] = chunk_index;
    }
}

void chunk_walk_start(chunk_walk *walk, int first) {
    while (walk->count) {
        walk->seen[walk->queue[--walk->count]] = false;
    }
    walk->next = 0;
    enqueue(walk, first);
}

void chunk_walk_spread(chunk_walk *walk, const lattice *l, int from) {
    for (int i = 0; i < AROUND; i++) {
        enqueue(walk, lattice_neighbour(l, from, i));
    }
}
