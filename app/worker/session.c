#include "worker/session.h"

#include <math.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

static volatile sig_atomic_t asked_to_stop;

static void note_signal(int number) {
    (void)number;
    asked_to_stop = 1;
}

void session_open(Session *session, int input, int output) {
    static const int stops[] = {SIGHUP, SIGINT, SIGTERM};
    *session = (Session){.input.descriptor = input, .output = output, .queue = json_array()};
    // Blocked except inside ppoll, so that none can slip in between a test and a wait.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        sigaddset(&blocked, stops[i]);
        signal(stops[i], note_signal);
    }
    sigprocmask(SIG_BLOCK, &blocked, &session->open_mask);
    signal(SIGPIPE, SIG_IGN);
}

void session_close(Session *session) {
    wire_close(&session->input);
    json_decref(session->queue);
    session_detach(session);
}

void session_detach(Session *session) {
    buffer_free(&session->feed.bytes);
    session->feed = (Feed){0};
    session->attached = (Attachment){0};
}

// No bytes are the end.
static void take_input(Feed *feed, const json_t *body) {
    if (feed->asked && json_is_string(body)) {
        buffer_append(&feed->bytes, json_string_value(body), json_string_length(body));
        feed->ended = json_string_length(body) == 0;
        feed->asked = false;
    }
}

static void raise_interrupt(Session *session, Interrupt interrupt) {
    if (interrupt > session->interrupt) {
        session->interrupt = interrupt;
    }
}

static void listen_to_tutor(Session *session) {
    const bool open = wire_receive(&session->input);
    for (json_t *message; (message = wire_next(&session->input)) != NULL; json_decref(message)) {
        if (wire_is(message, "supersede")) {
            raise_interrupt(session, INTERRUPT_SUPERSEDED);
        } else if (wire_is(message, "cancel")) {
            raise_interrupt(session, INTERRUPT_CANCELLED);
        } else if (wire_is(message, "stop")) {
            session->stopping = true;
        } else if (wire_is(message, "input")) {
            take_input(&session->feed, wire_body(message));
        } else {
            // An interruption that crossed with the end of the last run is not meant for this one.
            if (wire_is(message, "run") && session->interrupt != INTERRUPT_CLOSED) {
                session->interrupt = INTERRUPT_NONE;
                session->stopping = false;
            }
            json_array_append(session->queue, message);
        }
    }
    if (!open) {
        raise_interrupt(session, INTERRUPT_CLOSED);
    }
}

void session_wait(Session *session, struct pollfd *waited, size_t count, double until_ms) {
    struct pollfd all[SESSION_MAX_WAITED + 1] = {
        {.fd = session->input.descriptor, .events = POLLIN}};
    for (size_t i = 0; i < count; i++) {
        all[i + 1] = (struct pollfd){.fd = waited[i].fd, .events = waited[i].events};
    }
    const double left_ms = fmin(fmax(until_ms - clock_ms(), 0), 1e12);
    const struct timespec left = {.tv_sec = (time_t)(left_ms / 1e3),
                                  .tv_nsec = (long)(fmod(left_ms, 1e3) * 1e6)};
    ppoll(all, count + 1, until_ms < 0 ? NULL : &left, &session->open_mask);
    for (size_t i = 0; i < count; i++) {
        waited[i].revents = all[i + 1].revents;
    }
    if (asked_to_stop) {
        raise_interrupt(session, INTERRUPT_CLOSED);
    }
    if (all[0].revents != 0) {
        listen_to_tutor(session);
    }
}

static bool has_passed(double until_ms) {
    return until_ms >= 0 && clock_ms() >= until_ms;
}

json_t *session_next(Session *session, double until_ms) {
    while (session->interrupt != INTERRUPT_CLOSED) {
        if (json_array_size(session->queue) > 0) {
            json_t *message = json_incref(json_array_get(session->queue, 0));
            json_array_remove(session->queue, 0);
            return message;
        }
        if (has_passed(until_ms)) {
            break;
        }
        session_wait(session, NULL, 0, until_ms);
    }
    return NULL;
}

bool session_collect(Session *session, int descriptor, double until_ms, Buffer *out) {
    while (session->interrupt < INTERRUPT_CANCELLED && !has_passed(until_ms)) {
        struct pollfd stream = {.fd = descriptor, .events = POLLIN};
        session_wait(session, &stream, 1, until_ms);
        if (stream.revents != 0) {
            char chunk[4096];
            const ssize_t got = read(descriptor, chunk, sizeof chunk);
            if (got <= 0) {
                return true;
            }
            buffer_append(out, chunk, out->length < REPORT_MAX_OUTPUT ? (size_t)got : 0);
        }
    }
    return false;
}

void session_send(Session *session, const char *type, json_t *body) {
    if (session->output < 0) {
        json_decref(body);
    } else if (!wire_send(session->output, type, body)) {
        raise_interrupt(session, INTERRUPT_CLOSED);
    }
}

void session_send_bytes(Session *session, const char *type, const char *bytes, size_t length) {
    Buffer line = {0};
    wire_encode_bytes(&line, type, bytes, length);
    if (!file_write_all(session->output, line.data, line.length)) {
        raise_interrupt(session, INTERRUPT_CLOSED);
    }
    buffer_free(&line);
}

void session_phase(Session *session, Phase phase) {
    session_send(session, "phase", json_pack("[i]", (int)phase));
}
