#include "base/wide.h"
#include "math/skyline.h"

// Rounding can leave a nearly singular matrix without a pivot. It then gets this share of its
// entry.
static const float LEAST_PIVOT = 1e-6F;

// Entries this small are dropped, since their products would be denormal and slow.
static const float NEGLIGIBLE = 1e-15F;

WIDE_INLINE float total(wide v) {
    return ((v[0] + v[4]) + (v[1] + v[5])) + ((v[2] + v[6]) + (v[3] + v[7]));
}

WIDE_INLINE float *entry(const skyline *m, int row, int column) {
    return m->entries + m->start[row] + (size_t)(column - m->first[row]);
}

WIDE_INLINE float kept(float v) {
    return __builtin_fabsf(v) > NEGLIGIBLE ? v : 0;
}

// The shorter row's padding is zero, which masks the entries of the longer that are not yet
// factored.
WIDE_INLINE float rows_dot(const skyline *m, int longer, int shorter) {
    int from = m->first[longer] > m->first[shorter] ? m->first[longer] : m->first[shorter];
    wide sum = {0};
    for (int column = from; column < shorter; column += WIDE_LANES) {
        sum += wide_load(entry(m, longer, column)) * wide_load(entry(m, shorter, column));
    }
    return total(sum);
}

// The factor's diagonal is stored inverted.
void KERNEL(skyline_factor)(skyline *m) {
    for (int row = 0; row < m->size; row++) {
        for (int column = m->first[row]; column < row; column++) {
            float *own = entry(m, row, column);
            *own = kept((*own - rows_dot(m, row, column)) * m->diagonal[column]);
        }
        float pivot = m->diagonal[row] - rows_dot(m, row, row);
        float least = LEAST_PIVOT * m->diagonal[row];
        m->diagonal[row] = 1 / __builtin_sqrtf(pivot > least ? pivot : least);
    }
}

void KERNEL(skyline_solve)(const skyline *factor, float *sides) {
    float *x = sides;
    float *y = x + skyline_padded(factor->size);
    float *z = y + skyline_padded(factor->size);
    for (int row = 0; row < factor->size; row++) {
        wide3 sum = {{0}, {0}, {0}};
        const float *own = factor->entries + factor->start[row];
        for (int at = factor->first[row]; at < row; at += WIDE_LANES, own += WIDE_LANES) {
            wide3 known = {wide_load(x + at), wide_load(y + at), wide_load(z + at)};
            sum = wide3_add(sum, wide3_scale(known, wide_load(own)));
        }
        x[row] = kept((x[row] - total(sum.x)) * factor->diagonal[row]);
        y[row] = kept((y[row] - total(sum.y)) * factor->diagonal[row]);
        z[row] = kept((z[row] - total(sum.z)) * factor->diagonal[row]);
    }
    for (int row = factor->size - 1; row >= 0; row--) {
        const float found[3] = {kept(x[row] * factor->diagonal[row]),
                                kept(y[row] * factor->diagonal[row]),
                                kept(z[row] * factor->diagonal[row])};
        const float *own = factor->entries + factor->start[row];
        for (int at = factor->first[row]; at < row; at += WIDE_LANES, own += WIDE_LANES) {
            wide3 share = wide3_scale(wide3_splat(found), wide_load(own));
            wide_store(x + at, wide_load(x + at) - share.x);
            wide_store(y + at, wide_load(y + at) - share.y);
            wide_store(z + at, wide_load(z + at) - share.z);
        }
        x[row] = found[0];
        y[row] = found[1];
        z[row] = found[2];
    }
}
