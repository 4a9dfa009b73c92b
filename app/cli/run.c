// cudatutor run: a lesson or the learner's own program, once.

#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/running.h"
#include "panel/panel.h"
#include "report/json.h"

enum {
    PROGRAM_TIMEOUT_S = 300,
    PANEL_HEIGHT = 40,
};

// Leaves `*panel` alone if none was asked for.
static bool find_panel(const Arguments *arguments, const Lesson *lesson, const Panel **panel,
                       Error *error) {
    const char *name = arguments_value(arguments, OPTION_PANEL);
    if (name == NULL) {
        return true;
    }
    Buffer names = {0};
    for (PanelId id = 0; id < PANEL_COUNT; id++) {
        if (id != PANEL_SWEEP && panel_applies(id, lesson)) {
            buffer_addf(&names, "%s%s", names.length > 0 ? ", " : "", panels[id].name);
            *panel = strcmp(name, panels[id].name) == 0 ? &panels[id] : *panel;
        }
    }
    if (*panel == NULL) {
        error_format(error, STATUS_BAD_INPUT, "this run has no panel '%.200s'; choose from: %s",
                     name, buffer_text(&names));
    }
    buffer_free(&names);
    return *panel != NULL;
}

static void print_json(const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    json_t *explanations = json_array();
    Strings sentences = {0};
    panel_explanations(scene, &sentences);
    LIST_EACH (sentence, &sentences) {
        json_array_append_new(explanations, json_string(*sentence));
    }
    strings_free(&sentences);

    json_t *value = report_to_json(scene->now.report);
    json_object_set_new(value, "lesson", lesson != NULL ? json_string(lesson->id) : json_null());
    json_object_set_new(value, "knobs",
                        lesson != NULL ? knobs_to_json(lesson, &scene->now.setup) : json_object());
    json_object_set_new(value, "explanations", explanations);
    output_json(value);
}

// On paper the walk through the host code shows every step.
static void add_panel(const Panel *panel, Scene scene, int width, Text *text) {
    const size_t steps = panel == &panels[PANEL_STEPS] ? scene.lesson->steps.count : 1;
    for (scene.step = 1; (size_t)scene.step <= steps; scene.step++) {
        if (scene.step > 1) {
            text_line(text);
        }
        panel->layout(&scene, width, PANEL_HEIGHT, text);
    }
}

static bool ends_mid_line(const Buffer *written) {
    return written->length > 0 && written->data[written->length - 1] != '\n';
}

static void print_text(const Arguments *arguments, const Scene *scene, const Panel *panel) {
    const Report *report = scene->now.report;
    FILE *stream = scene->lesson != NULL ? stdout : stderr;
    const int width = output_width(arguments, stream);
    Text text = {0};
    if (panel == NULL || scene->lesson == NULL) {
        output_stream(&report->output, stdout);
        output_stream(&report->errors, stderr);
        const Buffer *before = stream == stdout ? &report->output : &report->errors;
        if (ends_mid_line(before) && !isatty(fileno(stream))) {
            text_line(&text);
        }
        if (before->length > 0 || (report->output.length > 0 && isatty(STDOUT_FILENO))) {
            text_line(&text);
        }
    }
    if (panel != NULL) {
        add_panel(panel, *scene, width, &text);
    } else {
        panel_digest(scene, width, &text);
    }
    output_text(&text, stream);
}

// Prints the report and frees it. NULL stands for a run that failed with `error`.
static bool present(const Arguments *arguments, Scene scene, const Panel *panel, Report *report,
                    Error *error) {
    if (report == NULL) {
        return false;
    }
    scene.now.report = report;
    if (arguments_have(arguments, OPTION_JSON)) {
        print_json(&scene);
    } else {
        print_text(arguments, &scene, panel);
    }
    const Status status = report_status(report);
    report_free(report);
    return command_exit(status, error);
}

static bool run_lesson(const Arguments *arguments, Lab *lab, Error *error) {
    if (arguments->operands.count > 1) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "unexpected argument '%.200s'; run one lesson, and set its knobs with --set",
                    arguments->operands.items[1]);
    }
    if (arguments->passed_on.count > 0 || arguments_have(arguments, OPTION_INPUT)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a lesson takes no arguments and no input; set its knobs with --set");
    }
    Chosen chosen;
    if (!knobs_choose(arguments, arguments->operands.items[0], 0, &chosen, error)) {
        return false;
    }
    const Scene scene = {
        .lesson = chosen.lesson, .now.setup = chosen.setup, .vocabulary = chosen.vocabulary};
    const Panel *panel = NULL;
    const bool succeeded =
        find_panel(arguments, chosen.lesson, &panel, error) &&
        present(arguments, scene, panel, running_lesson(lab, arguments, &chosen, error), error);
    course_close(chosen.course);
    return succeeded;
}

static Report *run_files(const Arguments *arguments, Lab *lab, Request *request, Error *error) {
    request->timeout_s = PROGRAM_TIMEOUT_S;
    Strings notes = {0};
    Report *report = NULL;
    if (running_program(arguments, request, error) &&
        input_read(arguments, request, &notes, error)) {
        report = running_submit(lab, request, error);
    }
    for (size_t i = 0; report != NULL && i < notes.count; i++) {
        strings_add(&report->notes, notes.items[i]);
    }
    strings_free(&notes);
    return report;
}

static bool run_program(const Arguments *arguments, Lab *lab, Error *error) {
    const Panel *panel = NULL;
    Request request;
    request_init(&request);
    const bool succeeded = find_panel(arguments, NULL, &panel, error) &&
                           present(arguments, (Scene){.program = &request}, panel,
                                   run_files(arguments, lab, &request, error), error);
    request_free(&request);
    return succeeded;
}

bool command_run(const Arguments *arguments, Error *error) {
    Lab *lab = context_open_lab(arguments);
    const bool succeeded = knobs_names_file(arguments->operands.items[0])
                               ? run_program(arguments, lab, error)
                               : run_lesson(arguments, lab, error);
    lab_close(lab);
    return succeeded;
}
