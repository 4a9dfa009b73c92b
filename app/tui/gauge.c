#include "tui/gauge.h"

#include <stdlib.h>

#include "tui/paint.h"
#include "tui/terminal.h"

enum {
    SLOW_FRAME_MS = 80 // a frame has some 4 kB, so this is about 400 kbit/s
};

bool gauge_applies(void) {
    return getenv("SSH_CONNECTION") != NULL;
}

void gauge_send_frame(Gauge *gauge) {
    terminal_ask_status();
    paint_end();
    terminal_ask_status();
    gauge->awaited = 2;
}

bool gauge_take_answer(Gauge *gauge, double at_ms) {
    if (gauge->awaited == 0) {
        return false;
    }
    if (--gauge->awaited > 0) {
        gauge->first_ms = at_ms;
    }
    return at_ms - gauge->first_ms >= SLOW_FRAME_MS;
}
