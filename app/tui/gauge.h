// Finds out whether the link to the terminal is slow.
//
// The terminal is asked for its status before a frame and after it. The time between the two
// answers is what the frame took to arrive, however far away the terminal is.
#pragma once

#include <stdbool.h>

// All zeros has asked nothing.
typedef struct {
    int awaited; // answers
    double first_ms;
} Gauge;

// Whether there is a link to measure: the tutor was started over SSH.
bool gauge_applies(void);
// Sends the frame that has been painted, between the two questions.
void gauge_send_frame(Gauge *gauge);
// Takes an answer that came at this time. True if it shows the link to be slow.
bool gauge_take_answer(Gauge *gauge, double at_ms);
