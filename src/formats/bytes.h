// Little-endian numbers, on any machine and at any alignment.
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint32_t load_u32(const void *from) {
    const unsigned char *b = from;
    return (uint32_t)b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

static inline uint64_t load_u64(const void *from) {
    return load_u32(from) | (uint64_t)load_u32((const char *)from + 4) << 32;
}

static inline float float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double double_from_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Each of the following returns the end of what it stored.

static inline char *store_bytes(char *to, const void *bytes, size_t size) {
    memcpy(to, bytes, size);
    return to + size;
}

/// Without the terminating zero.
static inline char *store_text(char *to, const char *text) {
    return store_bytes(to, text, strlen(text));
}

static inline char *store_u32(char *to, uint32_t value) {
    uint8_t b[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                   (uint8_t)(value >> 24)};
    return store_bytes(to, b, sizeof b);
}

static inline char *store_u64(char *to, uint64_t value) {
    return store_u32(store_u32(to, (uint32_t)value), (uint32_t)(value >> 32));
}

static inline char *store_float(char *to, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return store_u32(to, bits);
}

static inline char *store_double(char *to, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return store_u64(to, bits);
}
