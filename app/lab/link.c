#include "lab/link.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/process.h"

enum {
    EXIT_MS = 250, // at most, between a process closing its socket and ending
    LAST_WORDS_BYTES = 600,
};

bool link_start(Link *link, const Strings *command, bool with_terminal, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return FAIL(error, STATUS_ENVIRONMENT, "cannot start the worker: %s", strerror(errno));
    }
    const ProcessPlan plan = {.arguments = command,
                              .input = ends[1],
                              .output = ends[1],
                              .errors = memfd_create("worker-stderr", MFD_CLOEXEC),
                              .own_session = !with_terminal};
    const pid_t process = process_start(&plan, error);
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        close(plan.errors);
        return FAIL(error, STATUS_ENVIRONMENT, "%s. %s", error->message,
                    command->count > 1 ? "Check the command given to --via."
                                       : "Build the tutor again with scripts/run.");
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *link = (Link){.process = process, .wire.descriptor = ends[0], .errors = plan.errors};
    return true;
}

static void send_queued(Link *link) {
    if (link->unsent.length > 0) {
        const ssize_t put =
            send(link->wire.descriptor, link->unsent.data, link->unsent.length, MSG_NOSIGNAL);
        // After a failure the worker has gone, which the next read shows.
        buffer_drop(&link->unsent, put >= 0 ? (size_t)put : errno == EAGAIN ? 0 : SIZE_MAX);
    }
}

void link_send(Link *link, const char *type, json_t *body) {
    wire_encode(&link->unsent, type, body);
    send_queued(link);
}

void link_send_bytes(Link *link, const char *type, const char *bytes, size_t length) {
    wire_encode_bytes(&link->unsent, type, bytes, length);
    send_queued(link);
}

bool link_exchange(Link *link) {
    send_queued(link);
    return wire_receive(&link->wire);
}

struct pollfd link_descriptor(const Link *link) {
    return (struct pollfd){.fd = link->process > 0 ? link->wire.descriptor : -1,
                           .events = link->unsent.length > 0 ? POLLIN | POLLOUT : POLLIN};
}

off_t link_errors(const Link *link, off_t from, Buffer *out) {
    struct stat status;
    if (link->process <= 0 || fstat(link->errors, &status) != 0) {
        return from;
    }
    char words[LAST_WORDS_BYTES];
    const off_t start =
        status.st_size - from > LAST_WORDS_BYTES ? status.st_size - LAST_WORDS_BYTES : from;
    const ssize_t length = pread(link->errors, words, sizeof words, start);
    // It came from another machine, and may be shown: keep only plain text.
    for (ssize_t i = 0; i < length; i++) {
        const bool plain = words[i] == '\n' || (words[i] >= ' ' && words[i] <= '~');
        buffer_append(out, plain ? &words[i] : "?", words[i] == '\r' ? 0 : 1);
    }
    return start + (length > 0 ? length : 0);
}

int link_status(const Link *link) {
    for (int ms = 0; ms < EXIT_MS; ms++) {
        siginfo_t end = {0};
        waitid(P_PID, (id_t)link->process, &end, WEXITED | WNOHANG | WNOWAIT);
        if (end.si_pid != 0) {
            return end.si_code == CLD_EXITED ? end.si_status : 128 + end.si_status;
        }
        poll(NULL, 0, 1);
    }
    return -1;
}

void link_stop(Link *link, bool listens, Departures *departures) {
    if (link->process > 0) {
        departures_add(departures, link->process, link->wire.descriptor, listens);
        close(link->errors);
        buffer_free(&link->wire.received);
        buffer_free(&link->unsent);
        *link = (Link){0};
    }
}
