#include <glaise/take.h>

#include "base/error.h"
#include "clay/edit_group.h"

glaise_status glaise_take_replay(const glaise_take *take, glaise_clay *clay,
                                 const glaise_replay_def *def, const glaise_monitor *monitor,
                                 glaise_hands_state *last, glaise_error *error) {
    edit_group group;
    TRY(edit_group_begin(&group, clay, error));
    glaise_player *player;
    glaise_status status = glaise_player_create(take, clay, def, &player, error);
    if (status == GLAISE_OK) {
        status = glaise_player_advance(player, INFINITY, monitor, error);
    }
    if (status == GLAISE_OK && last) {
        *last = *glaise_hands_show(glaise_player_hands(player));
    }
    glaise_player_destroy(player);
    return edit_group_end(&group, status);
}
