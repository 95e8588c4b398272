// The flags. Each is a row of the table in flags.c.
#pragma once

#include "commands.h"

typedef struct flag {
    const char *name;
    const char *letter; ///< the short form, if any
    const char *value;  ///< the value's name in help; NULL if it takes none
    unsigned group;     ///< the TAKES_ bit of the commands that accept it; 0 for all
    bool (*set)(request *asked, const char *text);
    const char *wanted; ///< what the value must be
    const char *help;
} flag;

extern const flag FLAGS[];
extern const size_t FLAG_COUNT;

/// `chosen` may be NULL, before a command is named.
bool flag_suits(const flag *row, const command *chosen);

glaise_status flag_find(const char *name, const command *chosen, const flag **found,
                        glaise_error *error);

/// `name` is what the user wrote, for the message.
glaise_status flag_apply(const flag *row, const char *name, const char *text, request *asked,
                         glaise_error *error);

/// Fills in what no flag has set, from the environment or else the defaults.
glaise_status flags_read_environment(request *asked, glaise_error *error);
