#include "clay/edit_group.h"

#include "base/error.h"

glaise_status edit_group_begin(edit_group *group, glaise_clay *clay, glaise_error *error) {
    TRY(clay_begin_edit(clay, error));
    *group = (edit_group){clay, clay->before_edit, clay->history};
    clay->before_edit = state_empty(clay->now.grid.context, clay->now.cell);
    clay->editing = false;
    clay->history = (history){.limit = 1}; // keeps the latest step alone, to tell if there was one
    return GLAISE_OK;
}

glaise_status edit_group_end(edit_group *group, glaise_status outcome) {
    glaise_clay *clay = group->clay;
    bool edited = clay->history.done > 0;
    history_release(&clay->history);
    clay->history = group->history;
    clay->before_edit = group->before;
    clay_end_edit(clay, edited ? outcome : GLAISE_CANCELLED);
    return outcome;
}
