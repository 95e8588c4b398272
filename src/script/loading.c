#include "script/loading.h"

#include "base/error.h"
#include "formats/formats.h"
#include "import/import.h"

const char *const LOAD_UP_NAMES[LOAD_UP_COUNT] = {"y", "z"};

glaise_status load_check(const char *path, const load_options *options, glaise_error *error) {
    if (options->cell > 0 && options->resolution) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "cell and resolution both set the size of a cell: give only one");
    }
    const file_format *format = format_of(path);
    if (format && format->is_document &&
        (options->cell > 0 || options->size > 0 || options->resolution || options->up)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "%s: a document opens as it was saved: leave out cell, resolution, size and "
                    "up, or convert it to a mesh first",
                    path);
    }
    return GLAISE_OK;
}

glaise_status load_file(glaise_context *context, const char *path, const load_options *options,
                        const glaise_monitor *monitor, glaise_document **document,
                        glaise_error *error) {
    *document = NULL;
    TRY(load_check(path, options, error));
    glaise_voxelise_def voxelise = glaise_voxelise_defaults();
    voxelise.cell = options->cell;
    voxelise.size = options->size;
    if (options->resolution) {
        voxelise.resolution = (int)options->resolution;
    }
    glaise_load_def def = glaise_load_defaults();
    def.voxelise = &voxelise;
    def.up = options->up;
    return import_document(context, path, &def, monitor, document, error);
}
