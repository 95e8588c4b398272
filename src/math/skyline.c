#include "math/skyline.h"

#include "base/array.h"

bool skyline_create(skyline *m, int size, const int *first) {
    *m = (skyline){size, array_allocate((size_t)size, sizeof(int)),
                   array_allocate((size_t)size, sizeof(size_t)), NULL,
                   calloc((size_t)size + 1, sizeof(float))};
    if (!m->first || !m->start || !m->diagonal) {
        return false;
    }
    size_t count = 0;
    for (int row = 0; row < size; row++) {
        m->first[row] = first[row] / SKYLINE_BLOCK * SKYLINE_BLOCK;
        m->start[row] = count;
        count += (size_t)(skyline_padded(row) - m->first[row]);
    }
    m->entries = calloc(count + 1, sizeof(float));
    return m->entries != NULL;
}

void skyline_release(skyline *m) {
    free(m->first);
    free(m->start);
    free(m->entries);
    free(m->diagonal);
    *m = (skyline){0};
}

void skyline_add(skyline *m, int row, int column, double amount) {
    if (row == column) {
        m->diagonal[row] += (float)amount;
    } else if (column < row) {
        m->entries[m->start[row] + (size_t)(column - m->first[row])] += (float)amount;
    }
}
