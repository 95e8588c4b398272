#include "formats/rows.h"

#include "base/error.h"
#include "formats/bytes.h"

enum { BATCH_SIZE = 1 << 16 };

glaise_status sink_write_rows(sink *out, size_t count, row_storer *store, glaise_error *error) {
    char batch[BATCH_SIZE];
    for (size_t row = 0; row < count && !ferror(out->stream);) {
        double done = (double)(out->rows_done + row) / (double)out->row_count;
        TRY(monitor_progress(out->monitor, WRITING, done, error));
        char *end = batch;
        while (row < count && end + MAX_ROW_SIZE <= batch + sizeof batch) {
            end = store(end, out->mesh, row++);
        }
        fwrite(batch, 1, (size_t)(end - batch), out->stream);
    }
    out->rows_done += count;
    return GLAISE_OK;
}

char *store_point(char *out, glaise_vec3 point) {
    return store_float(store_float(store_float(out, (float)point.x), (float)point.y),
                       (float)point.z);
}

char *store_indices(char *out, const glaise_mesh *mesh, size_t triangle) {
    const uint32_t *corners = mesh->indices + 3 * triangle;
    return store_u32(store_u32(store_u32(out, corners[0]), corners[1]), corners[2]);
}
