#pragma once

#include "commands.h"

#include <stdio.h>

/// The help for one command, or for the program if `chosen` is NULL.
void help_print(FILE *stream, const command *chosen);
