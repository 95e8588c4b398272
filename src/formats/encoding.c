#include "formats/encoding.h"

#include "base/array.h"
#include "base/error.h"

#include <string.h>

enum { SNIFFED_BYTES = 16, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 10 };

static const char UTF8_MARK[] = "\xEF\xBB\xBF";

// `low` is where a unit has its low byte. Without a mark, every other byte of ASCII is zero.
static bool is_utf16(const input *file, size_t low) {
    if (input_starts_with(file, low ? "\xFE\xFF" : "\xFF\xFE")) {
        return true;
    }
    bool alternates = file->size >= SNIFFED_BYTES;
    for (size_t i = 0; alternates && i < SNIFFED_BYTES; i++) {
        alternates = (file->bytes[i] != 0) == (i % 2 == low);
    }
    return alternates;
}

static uint32_t unit_at(const input *file, size_t at, size_t low) {
    const unsigned char *bytes = (const unsigned char *)file->bytes + at;
    return at + 1 < file->size ? bytes[low] | (uint32_t)bytes[1 - low] << 8 : 0;
}

static char *store_utf8(char *out, uint32_t code) {
    static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more--) {
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    }
    return out;
}

static glaise_status decode_utf16(input *file, size_t low, glaise_error *error) {
    char *decoded = array_allocate(file->size / 2 + 1, 3);
    if (!decoded) {
        return fail_memory(error);
    }
    char *out = decoded;
    for (size_t at = 0; at + 1 < file->size; at += 2) {
        uint32_t code = unit_at(file, at, low);
        uint32_t high_bits = code - HIGH_SURROGATE;
        uint32_t low_bits = unit_at(file, at + 2, low) - LOW_SURROGATE;
        if ((high_bits | low_bits) >> SURROGATE_BITS == 0) {
            code = 0x10000 + (high_bits << SURROGATE_BITS | low_bits);
            at += 2;
        }
        out = store_utf8(out, code);
    }
    *out = '\0';
    free(file->bytes);
    file->bytes = decoded;
    file->size = (size_t)(out - decoded);
    return GLAISE_OK;
}

glaise_status encoding_to_utf8(input *file, glaise_error *error) {
    if (is_utf16(file, 0) || is_utf16(file, 1)) {
        TRY(decode_utf16(file, is_utf16(file, 1), error));
    }
    if (input_starts_with(file, UTF8_MARK)) {
        file->size -= strlen(UTF8_MARK);
        memmove(file->bytes, file->bytes + strlen(UTF8_MARK), file->size + 1);
    }
    return GLAISE_OK;
}
