#include "commands.h"
#include "script/script.h"

glaise_status command_run(const job *work, glaise_document **document, glaise_error *error) {
    const request *asked = work->asked;
    script_job script = {asked->input, asked->arguments, asked->argument_count};
    return script_run(work->context, &script, work->monitor, asked->outputs.count ? document : NULL,
                      error);
}
