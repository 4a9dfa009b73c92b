#include "lab/news.h"

#include <stdio.h>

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
        activity->launches = (uint64_t)launches;
        snprintf(activity->kernel, sizeof activity->kernel, "%s", kernel);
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
