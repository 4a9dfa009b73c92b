// cudatutor with no command: the full-screen tutor.

#include <string.h>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/running.h"
#include "cli/show.h"
#include "tui/tui.h"

// A word that is no lesson may be a slip for a command.
static bool check_lesson(const Course *course, const char *name, Error *error) {
    size_t index = 0;
    if (name == NULL || course_find(course, name, &index, error)) {
        return true;
    }
    const char *command = command_nearest(name);
    if (command != NULL && strcmp(command, name) != 0) {
        error_format(error, STATUS_BAD_INPUT, "unknown command '%.200s'; did you mean '%s'?", name,
                     command);
    }
    return false;
}

static bool print_instead(const Arguments *arguments, const char *name, Error *error) {
    if (!show_lesson(arguments, name != NULL ? name : "1", error)) {
        return false;
    }
    output_error(&(Error){.message = "the tutor needs a terminal, so this is the lesson as text; "
                                     "`cudatutor run` runs it"});
    return true;
}

static TuiOptions read_options(const Arguments *arguments) {
    return (TuiOptions){
        .device = arguments_value(arguments, OPTION_DEVICE),
        .default_device = arguments->settings.values[SETTING_DEVICE],
        .lab = context_lab_options(arguments),
        .stacked = settings_want_stacked(&arguments->settings),
    };
}

bool command_tutor(const Arguments *arguments, Error *error) {
    TuiOptions wanted = read_options(arguments);
    wanted.lesson = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    Course *course = context_open_course(arguments, error);
    if (course == NULL) {
        return false;
    }
    const bool succeeded =
        check_lesson(course, wanted.lesson, error) &&
        (output_is_interactive() ? tui_run(course, &wanted, error)
                                 : print_instead(arguments, wanted.lesson, error));
    course_close(course);
    return succeeded;
}

bool command_tutor_of_files(const Arguments *arguments, Error *error) {
    if (!output_is_interactive()) {
        return command_run(arguments, error);
    }
    Course *course = context_open_course(arguments, error);
    if (course == NULL) {
        return false;
    }
    Request request;
    request_init(&request);
    TuiOptions wanted = read_options(arguments);
    wanted.program = &(OwnProgram){&arguments->operands, &request};
    const bool succeeded = running_program(arguments, &request, error) &&
                           input_read(arguments, &request, error) &&
                           tui_run(course, &wanted, error);
    request_free(&request);
    course_close(course);
    return succeeded;
}
