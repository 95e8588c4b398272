#include <glaise/files.h>

#include "base/memory.h"
#include "formats/number.h"
#include "formats/take/columns.h"

// How spreadsheets, R, NumPy and C write a number that is not there.
static const char *const MISSING[] = {"",     "nan",  "-nan", "na",  "n/a",
                                      "#n/a", "null", "none", "inf", "-inf"};
static const char *const TRUTHS[] = {"0", "1", "false", "true", "no", "yes"};

static const char MINUS_SIGN[] = "\xE2\x88\x92"; // as Nordic spreadsheets write it

// So many rows, so far apart, were more likely timed in milliseconds than keyed by hand.
enum { MANY_ROWS = 50, LONG_INTERVAL = 2 };

typedef struct reader {
    csv table;
    take_header header;
    glaise_take *take;
    char decimal_mark; ///< 0 until one is seen
} reader;

#define COUNT(names) (sizeof(names) / sizeof *(names))

static word cell_of(const reader *r, size_t column) {
    return csv_cell(&r->table, r->header.places[column]);
}

static size_t find_word(word cell, const char *const *names, size_t count) {
    size_t index = 0;
    while (index < count && !word_is(cell, names[index])) {
        index++;
    }
    return index;
}

static glaise_status refuse(const reader *r, size_t column, const char *wanted,
                            glaise_error *error) {
    word cell = cell_of(r, column);
    return FAIL(error, GLAISE_ERROR_DATA, "\"%s\" in column %s is not %s: correct it",
                quote_bytes(cell.start, cell.length).text, column_name_of(column).text, wanted);
}

// Gives NaN for one that is missing.
static glaise_status read_number(reader *r, size_t column, double *value, glaise_error *error) {
    word cell = cell_of(r, column);
    char digits[64], mark = 0;
    size_t length = cell.length < sizeof digits ? cell.length : 0;
    memcpy(digits, cell.start, length);
    digits[length] = '\0';
    char *first = digits;
    if (strncmp(digits, MINUS_SIGN, strlen(MINUS_SIGN)) == 0) {
        first += strlen(MINUS_SIGN) - 1;
        *first = '-';
    }
    if (number_read(first, value, &mark) != digits + length) {
        *value = (double)NAN;
        return find_word(cell, MISSING, COUNT(MISSING)) < COUNT(MISSING)
                   ? GLAISE_OK
                   : refuse(r, column, "a plain number", error);
    }
    if (mark && r->decimal_mark && mark != r->decimal_mark) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "\"%s\" in column %s has a '%c', but earlier numbers have a decimal '%c': use "
                    "one mark, and none for thousands",
                    first, column_name_of(column).text, mark, r->decimal_mark);
    }
    r->decimal_mark = mark ? mark : r->decimal_mark;
    return GLAISE_OK;
}

// Leaves the sample lost unless the row has every number of the form.
static glaise_status read_form(reader *r, glaise_hand_form form, glaise_hand_input *sample,
                               glaise_error *error) {
    size_t count = form_value_count(form), found = 0;
    bool is_short = false;
    sample->form = form;
    for (size_t i = 0; i < count; i++) {
        size_t column = form_first_column(form) + i;
        double *value = input_value(sample, i);
        TRY(read_number(r, column, value, error));
        found += isnan(*value) ? 0 : 1;
        is_short = is_short || r->header.places[column] >= r->table.cells.count;
    }
    if (found && is_short) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "it has only %zu of the header's %zu cells: complete it, or remove it",
                    r->table.cells.count, r->header.width);
    }
    sample->form = found == count ? form : GLAISE_FORM_LOST;
    return GLAISE_OK;
}

static glaise_status read_controls(reader *r, glaise_hand_input *sample, glaise_error *error) {
    for (unsigned i = 0; i < BUTTON_COUNT; i++) {
        size_t truth = find_word(cell_of(r, COLUMN_BUTTONS + i), TRUTHS, COUNT(TRUTHS));
        double value = (double)(truth % 2);
        if (truth == COUNT(TRUTHS) &&
            (read_number(r, COLUMN_BUTTONS + i, &value, NULL) != GLAISE_OK ||
             !(value == 0 || value == 1 || isnan(value)))) {
            return refuse(r, COLUMN_BUTTONS + i, "0, 1, true or false", error);
        }
        sample->buttons |= (value == 1 ? 1U : 0U) << i;
    }
    word mode = cell_of(r, COLUMN_MODE);
    size_t choice = mode.length ? find_word(mode, WRIST_MODE_NAMES, WRIST_MODE_COUNT) : 0;
    sample->mode = (glaise_wrist_mode)(choice % WRIST_MODE_COUNT);
    return choice < WRIST_MODE_COUNT ? GLAISE_OK
                                     : refuse(r, COLUMN_MODE, "free, turn, plane or carry", error);
}

static glaise_status append_row(reader *r, glaise_hand_input *sample, glaise_error *error) {
    if (r->header.places[COLUMN_HAND] == NO_COLUMN) {
        return glaise_take_append(r->take, sample, error);
    }
    word hand = cell_of(r, COLUMN_HAND);
    size_t named = find_word(hand, SIDE_NAMES, SIDE_COUNT);
    if (named == SIDE_COUNT && (hand.length || sample->form != GLAISE_FORM_LOST)) {
        return refuse(r, COLUMN_HAND, "left or right", error);
    }
    // A tracker that sees no hand cannot say which: both are lost.
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        sample->side = (glaise_side)side;
        if (side == named || (named == SIDE_COUNT && r->take->counts[side])) {
            TRY(glaise_take_append(r->take, sample, error));
        }
    }
    return GLAISE_OK;
}

static bool holds_no_sample(const reader *r) {
    word first = csv_cell(&r->table, 0);
    bool is_blank = true;
    for (size_t column = 0; is_blank && column < COLUMN_COUNT; column++) {
        is_blank = !cell_of(r, column).length;
    }
    // Without its space, a # starts a spreadsheet's error.
    bool is_comment = word_is(first, "#") || (first.length > 1 && !memcmp(first.start, "# ", 2));
    return is_blank || is_comment || take_header_repeats(&r->table, &r->header);
}

static glaise_status read_row(reader *r, glaise_error *error) {
    TRY(csv_read_row(&r->table, error));
    if (holds_no_sample(r)) {
        return GLAISE_OK;
    }
    for (size_t i = r->header.width; i < r->table.cells.count; i++) {
        if (csv_cell(&r->table, i).length) {
            return FAIL(error, GLAISE_ERROR_DATA, "it has %zu cells, but the header has %zu: %s",
                        r->table.cells.count, r->header.width,
                        r->table.separator == ','
                            ? "if they hold decimal commas, separate them with semicolons"
                            : "remove those too many");
        }
    }
    glaise_hand_input sample = glaise_hand_input_defaults();
    if (!cell_of(r, COLUMN_TIME).length) {
        return FAIL(error, GLAISE_ERROR_DATA, "it has no time: give one, or remove the row");
    }
    TRY(read_number(r, COLUMN_TIME, &sample.time, error));
    if (isnan(sample.time)) {
        return refuse(r, COLUMN_TIME, "a number of seconds", error);
    }
    sample.form = GLAISE_FORM_LOST;
    for (int form = GLAISE_FORM_LANDMARKS; form > GLAISE_FORM_LOST; form--) {
        if (r->header.has_form[form] && sample.form == GLAISE_FORM_LOST) {
            TRY(read_form(r, (glaise_hand_form)form, &sample, error));
        }
    }
    TRY(read_controls(r, &sample, error));
    return append_row(r, &sample, error);
}

static glaise_status warn_of_doubts(const reader *r, const input *file, glaise_error *error) {
    size_t count = glaise_take_count(r->take);
    double duration = glaise_take_duration(r->take);
    if (count > MANY_ROWS && duration > LONG_INTERVAL * (double)count) {
        monitor_warn(file->monitor, "%s: the take lasts %.0f seconds: are its times in seconds?",
                     file->path, duration);
    }
    for (glaise_side side = GLAISE_RIGHT; side <= GLAISE_LEFT; side++) {
        bool mirrored;
        TRY(take_judge_side(r->take, side, &mirrored, error));
        if (mirrored) {
            monitor_warn(file->monitor,
                         "%s: the %s hand's landmarks look like a %s hand's: say so in a column "
                         "named hand, or check that the axes are right-handed",
                         file->path, SIDE_NAMES[side], SIDE_NAMES[!side]);
        }
    }
    return GLAISE_OK;
}

static glaise_status read_take(reader *r, input *file, glaise_error *error) {
    text *t = &r->table.text;
    TRY(text_open(file, t, error));
    TRY(take_header_find(&r->table, &r->header, error));
    // A number takes 8 bytes here, and 2 at least in the file.
    TRY(memory_check(file->context, 5.0 * (double)file->size, "reading this take", error));
    TRY(glaise_take_create(&r->take, error));
    while (t->at < t->end) {
        TRY(text_progress(t, error));
        glaise_status status = read_row(r, error);
        if (status != GLAISE_OK) {
            error_prefix(error, "line %zu: ", r->table.line);
            return status;
        }
    }
    return warn_of_doubts(r, file, error);
}

glaise_status glaise_take_load(glaise_context *context, const char *path,
                               const glaise_monitor *monitor, glaise_take **take,
                               glaise_error *error) {
    input file;
    reader r = {.take = NULL};
    glaise_status status = input_open(context, path, monitor, &file, error);
    if (status == GLAISE_OK) {
        status = input_explain(&file, read_take(&r, &file, error), error);
    }
    input_release(&file);
    free(r.table.cells.items);
    if (status != GLAISE_OK) {
        glaise_take_destroy(r.take);
    }
    *take = status == GLAISE_OK ? r.take : NULL;
    return error_name_file(status, path, error);
}
