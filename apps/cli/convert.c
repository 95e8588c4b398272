#include "commands.h"

glaise_status command_convert(const job *work, glaise_document **document, glaise_error *error) {
    return load_file(work->context, work->asked->input, &work->asked->load, work->monitor, document,
                     error);
}
