#include "cli/console.h"

#include <signal.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/number.h"

enum {
    TICK_MS = 250,
    SILENT_MS = 1000, // a run that is over sooner shows no progress
};

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number) {
    (void)number;
    interrupted = 1;
}

bool console_was_interrupted(void) {
    return interrupted != 0;
}

void console_pass_on_interrupt(void) {
    if (interrupted) {
        fflush(NULL);
        signal(SIGINT, SIG_DFL);
        raise(SIGINT);
    }
}

// What was last heard of the run, and when.
typedef struct {
    Activity activity;
    double changed_ms; // the activity
    double heard_ms;   // that, or any output
    double shown_ms;
} News;

static void show_progress(Console *console, News *news) {
    static const char *const doings[PHASE_COUNT] = {
        [PHASE_IDLE] = "waiting",
        [PHASE_WAITING] = "waiting for the worker",
        [PHASE_STARTING] = "starting",
        [PHASE_COMPILING] = "compiling",
        [PHASE_VETTING] = "trying it on the simulator",
        [PHASE_RUNNING] = "running",
    };
    const Activity *activity = &news->activity;
    const double now = clock_ms();
    if (now - activity->since_ms < SILENT_MS || now - news->shown_ms < TICK_MS) {
        return;
    }
    news->shown_ms = now;
    const bool is_fresh = activity_is_in_kernel(activity);
    const bool may_be_asking =
        activity->phase == PHASE_RUNNING && console->input.is_keyboard &&
        console->input.descriptor >= 0 &&
        (!is_fresh || (activity->fraction < 0 && now - news->changed_ms > TICK_MS));
    Buffer words = {0};
    if (!may_be_asking) {
        buffer_addf(&words, "[%s] %s", number_span(now - activity->since_ms).text,
                    is_fresh ? "simulating " : doings[activity->phase]);
    }
    if (!may_be_asking && is_fresh) {
        activity_describe(activity, &words);
    }
    echo_status(&console->echo, buffer_text(&words));
    buffer_free(&words);
}

static void take_news(Lab *lab, News *news) {
    const Activity activity = lab_activity(lab);
    const Relay *relay = lab_relay(lab);
    if (activity.phase != news->activity.phase || activity.launches != news->activity.launches ||
        activity.fraction != news->activity.fraction ||
        activity.left_ms != news->activity.left_ms) {
        news->changed_ms = news->heard_ms = clock_ms();
    } else if (relay->output.length + relay->errors.length > 0 || !relay->hungry) {
        news->heard_ms = clock_ms();
    }
    news->activity = activity;
}

static bool pass_output(Console *console, Relay *relay, bool is_last) {
    const bool written = echo_bytes(&console->echo, &relay->output, stdout, is_last);
    echo_bytes(&console->echo, &relay->errors, stderr, is_last);
    return written;
}

static void await_anything(Console *console, Lab *lab, const News *news) {
    struct pollfd waited[] = {lab_descriptor(lab),
                              {.fd = input_descriptor(&console->input, lab), .events = POLLIN}};
    poll(waited, COUNT_OF(waited), TICK_MS);
    if (waited[1].revents == 0) {
        input_tend(&console->input, lab, clock_ms() - news->heard_ms);
        return;
    }
    input_pass(&console->input, lab);
    if (console->input.is_keyboard) {
        console->echo.column = 0; // the terminal has shown the line that was typed
    }
}

// NULL if it was given up before the program ran.
static Report *attend(Console *console, Lab *lab) {
    News news = {0};
    bool stopping = false;
    Report *report = NULL;
    while ((report = lab_pump(lab)) == NULL) {
        take_news(lab, &news);
        const bool written = pass_output(console, lab_relay(lab), false);
        if (interrupted && news.activity.phase != PHASE_RUNNING) {
            lab_cancel(lab);
            break;
        }
        if ((interrupted || !written) && !stopping) {
            stopping = true;
            console->echo.column += interrupted ? 2 : 0; // the terminal has shown ^C
            lab_stop(lab);
        }
        show_progress(console, &news);
        await_anything(console, lab, &news);
    }
    pass_output(console, lab_relay(lab), true);
    echo_status(&console->echo, "");
    return report;
}

Report *console_run(Console *console, Lab *lab, const Request *request, Error *error) {
    if (!lab_connect(lab, error)) {
        return NULL;
    }
    lab_relay(lab)->attached =
        (Attachment){.input = console->input.descriptor >= 0,
                     .output = console->is_live,
                     .one_stream = console->is_live && echo_has_one_stream()};
    // A second Ctrl-C ends us at once. One that we were told to ignore stays ignored.
    struct sigaction before;
    sigaction(SIGINT, NULL, &before);
    if (before.sa_handler != SIG_IGN) {
        sigaction(SIGINT,
                  &(const struct sigaction){.sa_handler = note_interrupt,
                                            .sa_flags = (int)(SA_RESETHAND | SA_RESTART)},
                  NULL);
    }
    lab_submit(lab, request);
    Report *report = attend(console, lab);
    sigaction(SIGINT, &before, NULL);
    if (report != NULL && report->failure.status == STATUS_OK) {
        return report;
    }
    *error = report != NULL && !interrupted ? report->failure : (Error){.status = STATUS_FAILED};
    report_free(report);
    return NULL;
}
