#include "formats/3mf/palette.h"

#include "base/array.h"
#include "mesh/colour.h"

static int compare_colours(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static size_t copy_without_repeats(const uint32_t *from, size_t count, uint32_t *to) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || from[i] != to[kept - 1]) {
            to[kept++] = from[i];
        }
    }
    return kept;
}

bool palette_build(palette *p, const glaise_mesh *mesh) {
    size_t count = mesh->vertex_count;
    *p = (palette){array_allocate(count, sizeof(uint32_t)), 0,
                   array_allocate(count, sizeof(uint32_t))};
    if (!p->colours || !p->of_vertex) {
        return false;
    }
    for (size_t v = 0; v < count; v++) {
        const float *c = mesh->colours + 3 * v;
        p->of_vertex[v] = (uint32_t)(colour_to_byte(c[0]) << 16 | colour_to_byte(c[1]) << 8 |
                                     colour_to_byte(c[2]));
    }
    p->count = copy_without_repeats(p->of_vertex, count, p->colours);
    qsort(p->colours, p->count, sizeof *p->colours, compare_colours);
    p->count = copy_without_repeats(p->colours, p->count, p->colours);
    for (size_t v = 0; v < count; v++) {
        const uint32_t *found =
            bsearch(&p->of_vertex[v], p->colours, p->count, sizeof *found, compare_colours);
        p->of_vertex[v] = (uint32_t)(found - p->colours);
    }
    return true;
}

void palette_release(palette *p) {
    free(p->colours);
    free(p->of_vertex);
}
