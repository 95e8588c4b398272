#pragma once

#include "window/studio.h"

/// Asks for a mesh's size and detail, and whether it joins the document or replaces it. Enter does
/// the first if `adds`.
void import_dialog_show(studio *app, const char *path, bool adds);
