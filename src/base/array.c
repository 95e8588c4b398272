#include "base/array.h"

#include <stdint.h>
#include <sys/mman.h>

enum { FIRST_CAPACITY = 16, HUGE_PAGE = 2 << 20 };

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (items && wanted <= *capacity) {
        return items;
    }
    size_t grown = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    grown = grown < wanted ? wanted : grown;
    void *moved = grown <= PTRDIFF_MAX / item_size ? realloc(items, grown * item_size) : NULL;
    if (!moved) {
        return items;
    }
    *capacity = grown;
    return moved;
}

void *array_allocate(size_t count, size_t item_size) {
    if (count > PTRDIFF_MAX / item_size) {
        return NULL;
    }
    size_t size = count * item_size;
#ifdef MADV_HUGEPAGE
    if (size >= 2 * (size_t)HUGE_PAGE) {
        size = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
        void *block = aligned_alloc(HUGE_PAGE, size);
        if (block) {
            madvise(block, size, MADV_HUGEPAGE);
        }
        return block;
    }
#endif
    return malloc(size ? size : 1);
}
