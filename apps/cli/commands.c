#include "commands.h"

#include "base/error.h"
#include "script/suggest.h"

const command COMMANDS[] = {
    {"studio", "[FILE]", "Sculpt in a window, on a ball of clay, a document or a mesh",
     "pot.glaise", FILE_OPTIONAL, command_studio},
    {"run", "SCRIPT.lua [-o OUT]... [-- ARG...]", "Run a script, and save the clay that it returns",
     "pot.lua -o pot.stl -o pot.png",
     TAKES_OUTPUTS | TAKES_ARGUMENTS | TAKES_TRIANGLES | TAKES_PICTURE, command_run},
    {"convert", "IN OUT", "Turn a mesh or a document into another, by way of clay",
     "scan.obj print.stl --size 80 --cell 0.3",
     TAKES_SECOND_FILE | NEEDS_OUTPUT | TAKES_MESH_INPUT | TAKES_TRIANGLES | TAKES_PICTURE,
     command_convert},
    {"info", "FILE [--json]", "Measure a document, or a mesh as clay", "pot.glaise --json",
     TAKES_MESH_INPUT | TAKES_JSON, command_info},
    {"render", "FILE -o OUT.png", "Draw a document or a mesh in clay",
     "pot.glaise -o pot.png --image 1920x1080 --view 45,20",
     TAKES_OUTPUTS | NEEDS_OUTPUT | ONLY_PICTURES | TAKES_MESH_INPUT | TAKES_PICTURE | TAKES_FRAMES,
     command_render},
    {"replay", "TAKE.csv --on FILE -o OUT [--log OUT.csv]", "Let a recorded hand work on clay",
     "pinch.csv --on ball.glaise -o pinched.png --fluidity 0.6 --log forces.csv",
     TAKES_OUTPUTS | NEEDS_OUTPUT | TAKES_HANDS | TAKES_MESH_INPUT | TAKES_TRIANGLES |
         TAKES_PICTURE,
     command_replay},
};

enum { COUNT = sizeof COMMANDS / sizeof *COMMANDS };
const size_t COMMAND_COUNT = COUNT;

glaise_status command_find(const char *name, const command **found, glaise_error *error) {
    const char *names[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        names[i] = COMMANDS[i].name;
    }
    size_t index = find_name(name, names, COUNT);
    if (index == COUNT) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "there is no command \"%s\": %s", name,
                    suggest(name, names, COUNT).text);
    }
    *found = &COMMANDS[index];
    return GLAISE_OK;
}

glaise_status command_check(const request *asked, glaise_error *error) {
    for (size_t i = 0; asked->command->takes & ONLY_PICTURES && i < asked->outputs.count; i++) {
        save_kind kind;
        if (save_kind_of(asked->outputs.items[i], &kind, NULL) != GLAISE_OK ||
            kind != SAVE_PICTURE) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "%s: %s writes pictures: end the name in .png, or use convert for a mesh",
                        asked->outputs.items[i], asked->command->name);
        }
    }
    if (asked->log) {
        TRY(play_check_log(asked->log, asked->input, error));
    }
    if (asked->input) {
        TRY(load_check(asked->on ? asked->on : asked->input, &asked->load, error));
    }
    return save_check(asked->outputs.items, asked->outputs.count, &asked->save, error);
}

// One output that fails does not cost the others, which may hold a long script's work.
static glaise_status save_outputs(const job *work, const glaise_document *document,
                                  glaise_error *error) {
    const request *asked = work->asked;
    glaise_status outcome = GLAISE_OK;
    for (size_t i = 0; outcome != GLAISE_CANCELLED && i < asked->outputs.count; i++) {
        glaise_error failure;
        if (save_file(work->context, document, asked->outputs.items[i], &asked->save, work->monitor,
                      &failure) == GLAISE_OK) {
            continue;
        }
        if (outcome != GLAISE_OK) {
            terminal_say(work->display, "", error->message);
        }
        *error = failure;
        outcome = failure.status;
    }
    return outcome;
}

glaise_status command_perform(const request *asked, terminal *display, glaise_error *error) {
    job work = {.asked = asked, .display = display, .monitor = &display->monitor};
    TRY(glaise_context_create(&asked->context, &work.context, error));
    for (size_t i = 0; i < asked->outputs.count; i++) {
        save_plan(work.context, asked->outputs.items[i], &asked->save);
    }
    glaise_document *document = NULL;
    glaise_status status = asked->command->run(&work, &document, error);
    if (status == GLAISE_OK) {
        status = save_outputs(&work, document, error);
    }
    glaise_document_destroy(document);
    glaise_context_destroy(work.context);
    return status;
}
