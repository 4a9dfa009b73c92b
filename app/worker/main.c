// cudatutor-worker: builds and runs what the tutor asks for on stdin, and answers on stdout.

#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "report/types.h"
#include "worker/runner.h"

static void serve_run(Runner *runner, const json_t *body) {
    Request request;
    request_init(&request);
    Report *report = NULL;
    if (schema_merge(&type_request, body, &request)) {
        report = runner_run(runner, &request);
    } else {
        report = report_new();
        error_format(&report->failure, STATUS_BAD_INPUT, "the request was damaged; run again");
    }
    if (report != NULL) {
        wire_send_report(runner->session->output, report);
    }
    session_send(runner->session, "done", NULL);
    session_detach(runner->session);
    report_free(report);
    request_free(&request);
}

static void serve_survey(Runner *runner, bool thorough) {
    // An interruption is for a run, and any run before this has ended.
    if (runner->session->interrupt != INTERRUPT_CLOSED &&
        json_array_size(runner->session->queue) == 0) {
        runner->session->interrupt = INTERRUPT_NONE;
    }
    Inventory inventory;
    machine_survey(&runner->machine, thorough, &inventory);
    session_send(runner->session, "inventory", schema_encode(&type_inventory, &inventory));
    inventory_free(&inventory);
}

int main(int argc, char **argv) {
    if (argc > 1 || isatty(STDIN_FILENO)) {
        fprintf(stderr, "%s: cudatutor starts this program itself; run cudatutor instead\n",
                argv[0]);
        return STATUS_BAD_INPUT;
    }
    Session session;
    session_open(&session, STDIN_FILENO, STDOUT_FILENO);
    Runner runner = runner_open(&session);
    file_write_all(STDOUT_FILENO, "\n", 1); // ends a login banner that left its last line open
    session_send(&session, "hello", json_integer(WIRE_VERSION));
    while (session.interrupt != INTERRUPT_CLOSED) {
        json_t *message = session_next(&session, runner_next_chore_ms(&runner));
        if (message != NULL && wire_is(message, "run")) {
            serve_run(&runner, wire_body(message));
        } else if (message != NULL && wire_is(message, "survey")) {
            serve_survey(&runner, json_is_true(wire_body(message)));
        } else if (message != NULL && wire_is(message, "attach")) {
            session.attached = (Attachment){json_is_true(json_array_get(wire_body(message), 0)),
                                            json_is_true(json_array_get(wire_body(message), 1)),
                                            json_is_true(json_array_get(wire_body(message), 2))};
        } else if (message != NULL && wire_is(message, "terms")) {
            schema_merge(&type_terms, wire_body(message), &runner.terms);
        } else if (message == NULL && session.interrupt != INTERRUPT_CLOSED &&
                   !runner_idle(&runner)) {
            session_send(&session, "bye", NULL);
            break;
        }
        json_decref(message);
    }
    runner_close(&runner);
    session_close(&session);
    return STATUS_OK;
}
