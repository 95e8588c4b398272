#include "script/byte_size.h"

#include <stdint.h>
#include <string.h>
#include <strings.h>

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Not strtod, which follows the locale and accepts "nan" and "0x1p3".
static double read_decimal(const char **text) {
    double digits = 0;
    double divisor = 1;
    for (; is_digit(**text); ++*text) {
        digits = digits * 10 + (**text - '0');
    }
    if (**text == '.' && is_digit((*text)[1])) {
        for (++*text; is_digit(**text); ++*text) {
            digits = digits * 10 + (**text - '0');
            divisor *= 10;
        }
    }
    return digits / divisor;
}

bool byte_size_parse(const char *text, size_t *bytes) {
    static const char units[] = "kKmMgGtT";
    const char *rest = text;
    double amount = read_decimal(&rest);
    if (rest == text) {
        return false;
    }
    rest += strspn(rest, " ");
    const char *unit = *rest ? strchr(units, *rest) : NULL;
    if (unit) {
        amount *= (double)(UINT64_C(1024) << 10 * ((unit - units) / 2));
        rest += strcasecmp(rest + 1, "iB") == 0 ? 2 : 1;
    }
    if ((*rest && strcasecmp(rest, "B") != 0) || !(amount < (double)(SIZE_MAX / 2))) {
        return false;
    }
    *bytes = (size_t)amount;
    return true;
}
