#include "worker/watch.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "worker/flood.h"

enum {
    GPU_GRACE_MS = 400, // what a new context costs: a superseded run may take that long to finish
    EXIT_POLL_MS = 1,
    ORPHAN_POLL_MS = 50,
    GATHER_MS = 2, // after some output, more gathers: waking for each line would slow the program
    MOST_CHUNKS = 32,
};

enum {
    EVENTS,
    OUTPUT,
    ERRORS,
    INPUT,
    STREAMS
};

typedef struct {
    Child *child;
    Session *session;
    Attachment attached;
    Outcome *outcome;
    struct pollfd streams[STREAMS];
    double deadline_ms;
    size_t output_bytes;
    double gathered_ms; // until then the output is left in its pipe
} Watch;

// A lesson's child may serve again, and is left as it is.
static void count_output(Watch *watch, size_t bytes) {
    if (watch->output_bytes < FLOOD_BYTES && watch->output_bytes + bytes >= FLOOD_BYTES &&
        !watch->outcome->request->is_lesson) {
        flood_declare(watch->child->process);
    }
    watch->output_bytes += bytes;
}

// Reads what a pipe holds now, up to a bound. False at its end.
static bool drain(Watch *watch, int stream) {
    Report *report = watch->outcome->report;
    const int descriptor = stream == OUTPUT ? watch->child->output : watch->child->errors;
    char chunk[1 << 16];
    ssize_t got = sizeof chunk;
    for (int turn = 0; turn < MOST_CHUNKS && got == sizeof chunk; turn++) {
        got = read(descriptor, chunk, sizeof chunk);
        if (got > 0 && watch->attached.output) {
            // A slow reader, such as a pager, takes none of the program's time.
            const double start = clock_ms();
            session_send_bytes(watch->session, stream == OUTPUT ? "stdout" : "stderr", chunk,
                               (size_t)got);
            watch->deadline_ms += clock_ms() - start;
        } else if (got > 0) {
            outcome_take_output(watch->outcome,
                                stream == OUTPUT ? &report->output : &report->errors, chunk,
                                (size_t)got);
        }
        if (stream == OUTPUT && got > 0) {
            watch->gathered_ms = turn == 0 ? clock_ms() + GATHER_MS : 0;
            count_output(watch, (size_t)got);
        }
    }
    return got != 0;
}

// Passes on what the tutor has sent, and asks for more once the pipe has taken it.
static void feed(Watch *watch) {
    Child *child = watch->child;
    Feed *feed = &watch->session->feed;
    bool open = watch->attached.input && child->input >= 0;
    if (open && feed->bytes.length > 0) {
        const ssize_t put = write(child->input, feed->bytes.data, feed->bytes.length);
        buffer_drop(&feed->bytes, put > 0 ? (size_t)put : 0);
        open = put >= 0 || errno == EAGAIN || errno == EINTR;
    }
    if (child->input >= 0 && (!open || feed->ended)) {
        close(child->input);
        child->input = -1;
    } else if (open && feed->bytes.length == 0 && !feed->asked) {
        feed->asked = true;
        session_send(watch->session, "hungry", NULL);
    }
    watch->streams[INPUT].fd = feed->bytes.length > 0 ? child->input : -1;
}

// False at the end of the stream.
static bool take_events(Watch *watch) {
    Wire *events = &watch->child->events;
    const bool open = wire_receive(events);
    for (json_t *message; (message = wire_next(events)) != NULL; json_decref(message)) {
        outcome_take_message(watch->outcome, message);
        json_t *progress = pace_take_message(&watch->outcome->pace, message);
        if (progress != NULL) {
            session_send(watch->session, "progress", progress);
        }
    }
    return open;
}

static void serve_streams(Watch *watch, double until_ms) {
    feed(watch);
    const bool gathering = clock_ms() < watch->gathered_ms;
    watch->streams[OUTPUT].events = gathering ? 0 : POLLIN;
    session_wait(watch->session, watch->streams, STREAMS,
                 gathering ? fmin(until_ms, watch->gathered_ms) : until_ms);
    for (int i = 0; i < INPUT; i++) {
        if (watch->streams[i].revents != 0 &&
            !(i == EVENTS ? take_events(watch) : drain(watch, i))) {
            watch->streams[i].fd = -1;
        }
    }
}

// Leaves it to be reaped, so that its id and its group's are not given away before supervisor_stop.
static bool has_exited(const Child *child, siginfo_t *ending) {
    *ending = (siginfo_t){0};
    return waitid(P_PID, (id_t)child->process, ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending->si_pid != 0;
}

// The memory that is the child's alone: resident, less what it shares with files.
static uint64_t private_bytes(const Child *child) {
    char *path = mem_format("/proc/%d/statm", (int)child->process);
    Buffer text = {0};
    Error ignored;
    file_read(path, SIZE_MAX, &text, &ignored);
    char *rest = NULL;
    (void)strtoull(buffer_text(&text), &rest, 10);
    const uint64_t resident = strtoull(rest, &rest, 10);
    const uint64_t shared = strtoull(rest, NULL, 10);
    buffer_free(&text);
    free(path);
    return (resident - shared) * (uint64_t)sysconf(_SC_PAGESIZE);
}

bool watch_child(Child *child, Session *session, Attachment attached, Outcome *outcome,
                 siginfo_t *ending) {
    Watch watch = {child,
                   session,
                   attached,
                   outcome,
                   {{child->events.descriptor, POLLIN, 0},
                    {child->output, POLLIN, 0},
                    {child->errors, POLLIN, 0},
                    {-1, POLLOUT, 0}},
                   .deadline_ms = clock_ms() + outcome->request->timeout_s * 1e3};
    double patience = INFINITY;
    const uint64_t cap = child->plan.terms.memory;
    while (!outcome->finished && !outcome->timed_out && outcome->passed_cap == 0) {
        // A process that the program forked may hold the socket open after the program has ended.
        const double pause = watch.streams[EVENTS].fd < 0 ? EXIT_POLL_MS : ORPHAN_POLL_MS;
        const bool exited = has_exited(child, ending);
        serve_streams(&watch,
                      exited ? 0 : fmin(fmin(watch.deadline_ms, patience), clock_ms() + pause));
        if (exited && watch.streams[EVENTS].revents == 0) {
            break;
        }
        if (session->interrupt == INTERRUPT_SUPERSEDED && !child->plan.device.simulated) {
            patience = fmin(patience, clock_ms() + GPU_GRACE_MS);
        } else if (session->interrupt != INTERRUPT_NONE) {
            patience = 0;
        }
        if (clock_ms() >= patience) {
            break;
        }
        outcome->passed_cap = cap > 0 && !outcome->finished && private_bytes(child) > cap ? cap : 0;
        outcome->stopped = session->stopping;
        outcome->timed_out =
            !exited && !outcome->finished && (outcome->stopped || clock_ms() >= watch.deadline_ms);
    }
    drain(&watch, OUTPUT);
    drain(&watch, ERRORS);
    return session->interrupt == INTERRUPT_NONE;
}
