#include "base/error.h"
#include "commands.h"

glaise_status command_render(const job *work, glaise_document **document, glaise_error *error) {
    const request *asked = work->asked;
    TRY(command_convert(work, document, error));
    size_t frames = glaise_document_frame_count(*document);
    if (asked->last_frame > frames) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "%s: there is no frame %zu, since it has %zu frame%s: use --frames 1:%zu",
                    asked->input, asked->last_frame, frames, frames == 1 ? "" : "s", frames);
    }
    return GLAISE_OK;
}
