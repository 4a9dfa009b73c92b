// A worker process and the socket to it. Nothing here waits long enough to be noticed.
#pragma once

#include <poll.h>
#include <stdbool.h>
#include <sys/types.h>

#include "base/error.h"
#include "lab/departure.h"
#include "report/wire.h"

// All zeros is a link that has not started.
typedef struct {
    pid_t process;
    Wire wire;
    Buffer unsent;
    int errors; // a file that collects the process's stderr
} Link;

// Only `with_terminal` can the command ask for a password.
bool link_start(Link *link, const Strings *command, bool with_terminal, Error *error);
// Queues a message, taking over the reference to `body`.
void link_send(Link *link, const char *type, json_t *body);
void link_send_bytes(Link *link, const char *type, const char *bytes, size_t length);
// Sends and receives what it can. False once the worker has gone.
bool link_exchange(Link *link);
struct pollfd link_descriptor(const Link *link);
// Appends what the process has written to stderr, from byte `from` on: the last few lines at most.
// Gives the position of the end.
off_t link_errors(const Link *link, off_t from, Buffer *out);
// Once link_exchange has failed: the status as process_wait gives it, or -1 if the process lingers.
int link_status(const Link *link);
// Hands the process to `departures`, with `listens` as there, and leaves the link as new.
void link_stop(Link *link, bool listens, Departures *departures);
