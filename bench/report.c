#include "bench.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

static json_t *rows;

void report(const char *name, double value, goal direction, double target, const char *detail,
            ...) {
    bool met = direction == AT_LEAST ? value >= target : value <= target;
    printf("%-44s %7.2f  %s %-5g %-6s ", name, value, direction == AT_LEAST ? ">=" : "<=", target,
           met ? "met" : "MISSED");
    va_list arguments;
    va_start(arguments, detail);
    vprintf(detail, arguments);
    va_end(arguments);
    printf("\n");
    fflush(stdout);
    rows = rows ? rows : json_array();
    json_array_append_new(rows, json_pack("{s:s, s:f, s:f, s:b}", "name", name, "value", value,
                                          "target", target, "met", met));
}

bool report_write_json(const char *path) {
    return json_dump_file(rows, path, JSON_INDENT(2) | JSON_REAL_PRECISION(4)) == 0;
}
