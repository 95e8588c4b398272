// Recent documents, in the desktop's own list.
#pragma once

void recent_add(const char *path);
