#include "base/error.h"
#include "commands.h"
#include "formats/formats.h"
#include "script/script.h"

glaise_status command_run(const job *work, glaise_document **document, glaise_error *error) {
    const request *asked = work->asked;
    if (format_of(asked->input)) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "%s: this is not a script: open it with convert, info or render", asked->input);
    }
    script_job script = {asked->input, asked->arguments, asked->argument_count};
    return script_run(work->context, &script, work->monitor, asked->outputs.count ? document : NULL,
                      error);
}
