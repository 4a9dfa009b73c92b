#include "lab/news.h"

#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/number.h"

enum {
    STALE_MS = 1500
};

Activity activity_in(Phase phase, double since_ms) {
    return (Activity){.phase = phase, .fraction = -1, .left_ms = -1, .since_ms = since_ms};
}

void activity_take_message(Activity *activity, const json_t *message, bool is_newest) {
    json_t *body = wire_body(message);
    int phase = PHASE_IDLE;
    double fraction = -1;
    double left_ms = -1;
    json_int_t launches = 0;
    const char *kernel = "";
    if (wire_is(message, "phase") && activity->phase != PHASE_IDLE &&
        json_unpack(body, "[i]", &phase) == 0 && phase > PHASE_IDLE && phase < PHASE_COUNT) {
        *activity = activity_in((Phase)phase, activity->since_ms);
    } else if (wire_is(message, "progress") && is_newest &&
               json_unpack(body, "[FFIs]", &fraction, &left_ms, &launches, &kernel) == 0) {
        activity->fraction = fraction;
        activity->left_ms = left_ms;
        activity->heard_ms = clock_ms();
        activity->launches = (uint64_t)launches;
        activity->waiting_line = (int)json_integer_value(json_array_get(body, 4));
        snprintf(activity->kernel, sizeof activity->kernel, "%s", kernel);
    }
}

bool activity_is_in_kernel(const Activity *activity) {
    return activity->kernel[0] != '\0' && clock_ms() - activity->heard_ms < STALE_MS;
}

void activity_describe(const Activity *activity, Buffer *words) {
    buffer_add(words, activity->kernel);
    if (activity->launches > 1) {
        buffer_addf(words, " (launch %s)", number_count(activity->launches).text);
    }
    if (activity->fraction >= 0) {
        buffer_addf(words, " %.0f%%", floor(activity->fraction * 100));
    }
    if (activity->waiting_line > 0) {
        buffer_addf(words, ", waiting in line %d for memory to change", activity->waiting_line);
    } else if (activity->left_ms >= 0) {
        buffer_addf(words, ", about %s left", number_span(activity->left_ms).text);
    }
}

void relay_take_message(Relay *relay, const json_t *message) {
    const json_t *body = wire_body(message);
    const bool is_output = wire_is(message, "stdout");
    if ((is_output || wire_is(message, "stderr")) && relay->attached.output &&
        json_is_string(body)) {
        buffer_append(is_output ? &relay->output : &relay->errors, json_string_value(body),
                      json_string_length(body));
    }
    relay->hungry = relay->hungry || wire_is(message, "hungry");
}
