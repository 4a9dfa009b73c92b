#include "worker/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "report/types.h"
#include "worker/outcome.h"

enum {
    START_PATIENCE_S = 120,
    GPU_GRACE_MS = 400, // what a new context costs: a superseded run may take that long to finish
    WORKER_DESCRIPTORS = 64, // the worker never has one above this
};

enum {
    EVENTS,
    OUTPUT,
    ERRORS,
    STREAMS
};

static _Noreturn void become_child(const ChildPlan *plan, const char *visible,
                                   int ends[STREAMS][2]) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(const struct rlimit){0, 0});
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);

    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(ends[OUTPUT][1], STDOUT_FILENO);
    dup2(ends[ERRORS][1], STDERR_FILENO);
    dup3(ends[EVENTS][1], CHILD_SOCKET, O_CLOEXEC);
    for (int descriptor = CHILD_SOCKET + 1; descriptor < WORKER_DESCRIPTORS; descriptor++) {
        close(descriptor);
    }
    if (visible != NULL) {
        setenv("CUDA_VISIBLE_DEVICES", visible, 1);
    }
    child_main(plan);
}

bool supervisor_start(Child *child, const ChildPlan *plan, const char *visible, Error *error) {
    int ends[STREAMS][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    const bool connected = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends[EVENTS]) == 0 &&
                           pipe2(ends[OUTPUT], O_CLOEXEC) == 0 &&
                           pipe2(ends[ERRORS], O_CLOEXEC) == 0;
    const pid_t process = connected ? fork() : -1;
    if (process == 0) {
        become_child(plan, visible, ends);
    }
    const int cause = errno;
    for (int stream = 0; stream < STREAMS; stream++) {
        close(ends[stream][1]);
        if (process < 0) {
            close(ends[stream][0]);
        }
    }
    if (process < 0) {
        return FAIL(error, STATUS_ENVIRONMENT,
                    "cannot start a process: %s. Close other programs, and run again.",
                    strerror(cause));
    }
    setpgid(process, process);
    fcntl(ends[OUTPUT][0], F_SETFL, O_NONBLOCK);
    fcntl(ends[ERRORS][0], F_SETFL, O_NONBLOCK);
    *child = (Child){.process = process,
                     .plan = *plan,
                     .events.descriptor = ends[EVENTS][0],
                     .output = ends[OUTPUT][0],
                     .errors = ends[ERRORS][0]};
    return true;
}

void supervisor_stop(Child *child) {
    if (child->process > 0) {
        kill(-child->process, SIGKILL);
        wire_close(&child->events);
        close(child->output);
        close(child->errors);
    }
    *child = (Child){0};
}

bool supervisor_await(Child *child, Session *session, Error *error) {
    const double deadline = clock_ms() + START_PATIENCE_S * 1e3;
    error_format(error, STATUS_ENVIRONMENT, "CUDA does not start on %s. See `cudatutor doctor`",
                 child->plan.device.id);
    bool open = true;
    while (!child->ready && open && clock_ms() < deadline) {
        if (session->interrupt != INTERRUPT_NONE) {
            return false;
        }
        struct pollfd events = {.fd = child->events.descriptor, .events = POLLIN};
        session_wait(session, &events, 1, deadline);
        open = events.revents == 0 || wire_receive(&child->events);
        for (json_t *message; (message = wire_next(&child->events)) != NULL; json_decref(message)) {
            child->ready = child->ready || wire_is(message, "ready");
            schema_merge(&type_error, json_object_get(wire_body(message), "failure"), error);
        }
    }
    if (!child->ready) {
        supervisor_stop(child);
    }
    return child->ready;
}

static void send_job(const Child *child, const Request *request, const char *folder) {
    Job job = {.request = *request, .build = (char *)folder};
    job.request.sources.count = 0;
    json_t *body = schema_encode(&type_job, &job);
    json_t *sources = json_object_get(json_object_get(body, "request"), "sources");
    LIST_EACH (source, &request->sources) {
        json_array_append_new(sources, json_pack("{s:o}", "path", schema_text(source->path)));
    }
    wire_send(child->events.descriptor, "job", body);
}

// Reads what a pipe holds now, up to a bound. False at its end.
static bool drain(Outcome *outcome, int descriptor, Buffer *stream) {
    char chunk[1 << 16];
    ssize_t got = 0;
    for (int turn = 0; turn < 32 && (got = read(descriptor, chunk, sizeof chunk)) > 0; turn++) {
        outcome_take_output(outcome, stream, chunk, (size_t)got);
    }
    return got != 0;
}

// False at the end of the stream.
static bool take_events(Child *child, Session *session, Outcome *outcome) {
    const bool open = wire_receive(&child->events);
    for (json_t *message; (message = wire_next(&child->events)) != NULL; json_decref(message)) {
        outcome_take_message(outcome, message);
        json_t *progress = pace_take_message(&outcome->pace, message);
        if (progress != NULL) {
            session_send(session, "progress", progress);
        }
    }
    return open;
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

// Watches until the run ends. False if it was interrupted first.
static bool watch(Child *child, Session *session, Outcome *outcome, siginfo_t *ending) {
    enum {
        EXIT_POLL_MS = 1,
        ORPHAN_POLL_MS = 50
    };
    const double deadline = clock_ms() + outcome->request->timeout_s * 1e3;
    double patience = INFINITY;
    struct pollfd streams[STREAMS] = {{child->events.descriptor, POLLIN, 0},
                                      {child->output, POLLIN, 0},
                                      {child->errors, POLLIN, 0}};
    Buffer *const sinks[STREAMS] = {NULL, &outcome->report->output, &outcome->report->errors};
    const uint64_t cap = child->plan.terms.memory;
    while (!outcome->finished && !outcome->timed_out && outcome->passed_cap == 0) {
        // A process that the program forked may hold the socket open after the program has ended.
        const double pause = streams[EVENTS].fd < 0 ? EXIT_POLL_MS : ORPHAN_POLL_MS;
        const bool exited = has_exited(child, ending);
        session_wait(session, streams, STREAMS,
                     exited ? 0 : fmin(fmin(deadline, patience), clock_ms() + pause));
        if (exited && streams[EVENTS].revents == 0) {
            break;
        }
        for (int i = 0; i < STREAMS; i++) {
            if (streams[i].revents != 0 &&
                !(i == EVENTS ? take_events(child, session, outcome)
                              : drain(outcome, streams[i].fd, sinks[i]))) {
                streams[i].fd = -1;
            }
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
        outcome->timed_out = !exited && !outcome->finished && clock_ms() >= deadline;
    }
    drain(outcome, child->output, sinks[OUTPUT]);
    drain(outcome, child->errors, sinks[ERRORS]);
    return session->interrupt == INTERRUPT_NONE;
}

bool supervisor_run(Child *child, Session *session, const Request *request, const char *folder,
                    Phase phase, Report *report) {
    session_phase(session, phase);
    send_job(child, request, folder);
    Outcome outcome = {.request = request, .report = report};
    siginfo_t ending = {0};
    const bool wanted = watch(child, session, &outcome, &ending);
    if (!outcome.reusable) {
        supervisor_stop(child);
    }
    const bool signalled = !outcome.finished && ending.si_pid != 0 && ending.si_code != CLD_EXITED;
    const int status = outcome.finished ? 0 : ending.si_pid == 0 ? 128 + SIGKILL : ending.si_status;
    outcome_conclude(&outcome, signalled ? 128 + status : status, signalled);
    return wanted;
}
