// The .glaise file, as docs/document-format.md specifies it.
#pragma once

#include <glaise/document.h>

glaise_status document_file_load(glaise_context *context, const char *path,
                                 const glaise_monitor *monitor, glaise_document **document,
                                 glaise_error *error);

glaise_status document_file_save(const glaise_document *document, const char *path,
                                 const glaise_monitor *monitor, glaise_error *error);
