#include "worker/pace.h"

#include <stdio.h>

#include "base/clock.h"
#include "report/schema.h"
#include "report/wire.h"

enum {
    QUIET_MS = 200, // between two pieces of news about short kernels
};

static json_t *tell(Pace *pace, double fraction, double left_ms) {
    pace->told_ms = clock_ms();
    return json_pack("[ffIoi]", fraction, left_ms, (json_int_t)pace->launches,
                     schema_text(pace->kernel), pace->waiting_line);
}

static json_t *take_fraction(Pace *pace, double fraction) {
    if (pace->first_ms == 0 || fraction < pace->fraction) {
        pace->first_ms = clock_ms();
        pace->first_fraction = fraction;
    }
    pace->fraction = fraction;
    const double gained = fraction - pace->first_fraction;
    pace->left_ms = gained > 0 && pace->waiting_line == 0
                        ? (clock_ms() - pace->first_ms) * (1 - fraction) / gained
                        : -1;
    return tell(pace, fraction, pace->left_ms);
}

json_t *pace_take_message(Pace *pace, const json_t *message) {
    const json_t *body = wire_body(message);
    const char *kernel = NULL;
    if (wire_is(message, "progress")) {
        pace->waiting_line = (int)json_integer_value(json_array_get(body, 2));
        return take_fraction(pace, json_number_value(json_array_get(body, 0)));
    }
    if (!wire_is(message, "kernel") || json_unpack((json_t *)body, "[s]", &kernel) != 0) {
        return NULL;
    }
    const json_t *number = json_array_get(body, 3);
    snprintf(pace->kernel, sizeof pace->kernel, "%s", kernel);
    pace->launches = number != NULL ? (uint64_t)json_integer_value(number) : pace->launches + 1;
    pace->fraction = pace->first_fraction = pace->left_ms = 0;
    pace->waiting_line = 0;
    pace->first_ms = clock_ms();
    return clock_ms() - pace->told_ms > QUIET_MS ? tell(pace, -1, -1) : NULL;
}
