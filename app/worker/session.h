// The worker's line to the tutor, on stdin and stdout.
//
// The worker does one thing at a time, and every wait goes through session_wait, so that a
// cancellation or the end of the input is noticed whatever it is doing.
#pragma once

#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>

#include "report/wire.h"

// In order of urgency.
typedef enum {
    INTERRUPT_NONE,
    INTERRUPT_SUPERSEDED, // a newer request waits: finish what it can use, and skip the rest
    INTERRUPT_CANCELLED,
    INTERRUPT_CLOSED, // the input has ended, or a signal asks the worker to stop
} Interrupt;

// The standard input of an attached program, on its way.
typedef struct {
    Buffer bytes;
    bool asked; // the tutor owes us more
    bool ended;
} Feed;

typedef struct {
    Wire input;
    int output;
    json_t *queue; // messages not yet served
    Interrupt interrupt;
    bool stopping; // the user wants the run to end, and its report so far
    Attachment attached;
    Feed feed;
    sigset_t open_mask; // the signal mask while waiting
} Session;

enum {
    SESSION_MAX_WAITED = 4
};
#define SESSION_FOREVER (-1.0)

// A descriptor of -1 gives a session that only signals interrupt, and that says nothing.
void session_open(Session *session, int input, int output);
void session_close(Session *session);

// Forgets what the tutor said about the run that has ended.
void session_detach(Session *session);

// Waits until one of the descriptors is ready, a message arrives, or clock_ms() reaches `until_ms`.
void session_wait(Session *session, struct pollfd *waited, size_t count, double until_ms);

// The next request, as a new reference. NULL once closed, or at `until_ms`.
json_t *session_next(Session *session, double until_ms);

// Collects a stream to its end. False if the run was cancelled or `until_ms` came first.
bool session_collect(Session *session, int descriptor, double until_ms, Buffer *out);

// Takes over the reference to `body`.
void session_send(Session *session, const char *type, json_t *body);
void session_send_bytes(Session *session, const char *type, const char *bytes, size_t length);
void session_phase(Session *session, Phase phase);
