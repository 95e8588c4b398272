#include <glaise/files.h>

#include "formats/bytes.h"
#include "formats/number.h"
#include "formats/output.h"
#include "formats/rows.h"
#include "formats/take/columns.h"

enum { PROGRESS_ROWS = 4096 };

typedef struct writer {
    const glaise_take *take;
    const glaise_monitor *monitor;
    bool uses[COLUMN_COUNT];
} writer;

static void choose_columns(writer *w) {
    const glaise_take *take = w->take;
    bool has[GLAISE_FORM_LANDMARKS + 1] = {false};
    unsigned buttons = 0;
    for (size_t i = 0; i < take->samples.count; i++) {
        const take_sample *sample = &take->samples.items[i];
        has[sample->form] = true;
        buttons |= sample->buttons;
        w->uses[COLUMN_MODE] |= sample->mode != GLAISE_WRIST_FREE;
    }
    w->uses[COLUMN_TIME] = true;
    w->uses[COLUMN_HAND] = take->counts[GLAISE_LEFT] > 0;
    for (size_t column = COLUMN_PRESSURES; column < COLUMN_MODE; column++) {
        w->uses[column] = column >= COLUMN_BUTTONS ? buttons >> (column - COLUMN_BUTTONS) & 1
                          : column >= COLUMN_LANDMARKS
                              ? has[GLAISE_FORM_LANDMARKS]
                              : has[GLAISE_FORM_PRESSURES] || !has[GLAISE_FORM_LANDMARKS];
    }
}

static char *store_cell(char *out, const glaise_take *take, const take_sample *sample,
                        size_t column) {
    if (column == COLUMN_HAND || column == COLUMN_MODE) {
        return store_text(out, column == COLUMN_HAND ? SIDE_NAMES[sample->side]
                                                     : WRIST_MODE_NAMES[sample->mode]);
    }
    if (column >= COLUMN_BUTTONS) {
        return store_text(out, sample->buttons >> (column - COLUMN_BUTTONS) & 1 ? "1" : "0");
    }
    size_t value = column - form_first_column((glaise_hand_form)sample->form);
    return value < form_value_count((glaise_hand_form)sample->form)
               ? number_write_millionths(out, take->values.items[sample->first_value + value])
               : out;
}

static glaise_status write_take(void *user, FILE *stream, glaise_error *error) {
    const writer *w = user;
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        if (w->uses[column]) {
            fprintf(stream, "%s%s", column ? "," : "", column_name_of(column).text);
        }
    }
    fputc('\n', stream);
    size_t count = w->take->samples.count;
    for (size_t i = 0; i < count; i++) {
        if (i % PROGRESS_ROWS == 0) {
            TRY(monitor_progress(w->monitor, WRITING, (double)i / (double)count, error));
        }
        const take_sample *sample = &w->take->samples.items[i];
        char row[COLUMN_COUNT * NUMBER_TEXT_SIZE];
        char *out = number_write_millionths(row, sample->time);
        for (size_t column = 1; column < COLUMN_COUNT; column++) {
            out = w->uses[column] ? store_cell(store_text(out, ","), w->take, sample, column) : out;
        }
        fwrite(row, 1, (size_t)(store_text(out, "\n") - row), stream);
    }
    return GLAISE_OK;
}

glaise_status glaise_take_save(const glaise_take *take, const char *path,
                               const glaise_monitor *monitor, glaise_error *error) {
    writer w = {.take = take, .monitor = monitor};
    choose_columns(&w);
    return output_write(path, write_take, &w, error);
}
