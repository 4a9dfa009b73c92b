// What the child tells the worker. Any thread may call these.
#pragma once

#include <jansson.h>

#include "report/report.h"
#include "report/schema.h"

// Takes over the reference to `body`.
void event_send(const char *type, json_t *body);
// Sets a field of the report.
void event_set(const char *field, const Type *type, const void *value);
// Appends to a list in the report.
void event_append(const char *list, const Type *type, const void *item);

// Where the host code is; `file` is borrowed, and "" if that is unknown.
typedef struct {
    const char *file;
    int line;
} Place;

#define NO_PLACE ((Place){"", 0})

// Adds an error finding.
void event_finding(const char *kind, Place place, const char *format, ...) PRINTF_LIKE(3);
// Adds a note to the report.
void event_note(const char *format, ...) PRINTF_LIKE(1);
// Says that the run cannot go on through no fault of the code, and ends the process.
_Noreturn void event_fail(const Error *error);
