// Messages between the tutor, the worker and the worker's child: one JSON object a line, of the
// form
// {"type": NAME, "body": VALUE}. docs/architecture.md lists them.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/buffer.h"
#include "report/report.h"

enum {
    WIRE_VERSION = 2,
    WIRE_LINE_LIMIT = 256 << 20,
};

// What a worker is busy with.
typedef enum {
    PHASE_IDLE,
    PHASE_WAITING,  // for a connection, or in a scheduler's queue
    PHASE_STARTING, // the worker, or CUDA on a GPU
    PHASE_COMPILING,
    PHASE_VETTING, // a trial on the simulator, before a GPU
    PHASE_RUNNING,
    PHASE_COUNT,
} Phase;

// Which of a program's streams pass through the tutor while it runs. Otherwise its input is the
// request's, and its output is in the report.
typedef struct {
    bool input;
    bool output;
    bool one_stream; // stderr goes where stdout does, which keeps their order
} Attachment;

// The receiving end of a stream.
typedef struct {
    int descriptor;
    Buffer received;
    size_t consumed; // bytes of it that were given out as messages
    size_t searched; // bytes of it that hold no further line end
} Wire;

// Reads once. False at the end of the stream, and when a line is over the limit.
bool wire_receive(Wire *wire);
// The next whole message, as a new reference, or NULL. Lines that are not messages, such as a login
// banner, are passed over.
json_t *wire_next(Wire *wire);
// Closes the descriptor.
void wire_close(Wire *wire);

bool wire_is(const json_t *message, const char *type);
// Borrowed from the message; NULL if it has none.
json_t *wire_body(const json_t *message);

// Each of these takes over the reference to `body`, which may be NULL.
void wire_encode(Buffer *out, const char *type, json_t *body);
bool wire_send(int descriptor, const char *type, json_t *body);
// A message of any bytes, and quick: the line is `=TYPE BYTES`, with `=` before each control byte
// and each `=`, and such a byte raised by 64. wire_next gives it with a string as its body, whose
// length counts, and which need not be UTF-8.
void wire_encode_bytes(Buffer *out, const char *type, const char *bytes, size_t length);

// Sends a report as a series of small `part` messages, so that the receiver never holds it twice.
// Merging their bodies into a new report (schema_merge) gives it back.
bool wire_send_report(int descriptor, const Report *report);
