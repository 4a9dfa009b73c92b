#include "worker/child/events.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "report/types.h"
#include "report/wire.h"
#include "worker/child/child.h"

void event_send(const char *type, json_t *body) {
    // Recursive, since the report of a crash may interrupt another message.
    static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    pthread_mutex_lock(&lock);
    wire_send(CHILD_SOCKET, type, body);
    pthread_mutex_unlock(&lock);
}

void event_set(const char *field, const Type *type, const void *value) {
    event_send("part", json_pack("{s:o}", field, schema_encode(type, value)));
}

void event_append(const char *list, const Type *type, const void *item) {
    event_send("part", json_pack("{s:[o]}", list, schema_encode(type, item)));
}

void event_finding(const char *kind, Place place, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vaddf(&message, format, arguments);
    va_end(arguments);
    const Finding finding = {.kind = (char *)kind,
                             .severity = SEVERITY_ERROR,
                             .file = (char *)place.file,
                             .line = place.line,
                             .message = message.data};
    event_append("findings", &type_finding, &finding);
    buffer_free(&message);
}

void event_note(const char *format, ...) {
    Buffer note = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vaddf(&note, format, arguments);
    va_end(arguments);
    event_append("notes", &type_string, &note.data);
    buffer_free(&note);
}

void event_fail(const Error *error) {
    event_set("failure", &type_error, error);
    _exit((int)error->status);
}
