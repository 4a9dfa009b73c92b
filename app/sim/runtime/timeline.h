// Simulated time, in milliseconds since the start.
//
// The simulator does all work at once and in order. This works out when a GPU would have done it,
// so that launches look asynchronous, streams overlap and events give estimates.
#pragma once

#include <stdbool.h>

// The parts of a device that work at the same time.
typedef enum {
    UNIT_SMS,
    UNIT_COPY_IN,
    UNIT_COPY_OUT,
    UNIT_COUNT,
} Unit;

typedef enum {
    ORDER_DEFAULT,  // the default stream: it waits for the blocking streams, and they for it
    ORDER_BLOCKING, // what cudaStreamCreate makes
    ORDER_FREE,     // cudaStreamNonBlocking
} Order;

// The work in one stream.
typedef struct {
    Order order;
    double done_ms;
} Queue;

// One device. Each time is when the work so far ends.
typedef struct {
    Queue default_queue;
    double blocking_ms; // in all blocking streams
    double unit_ms[UNIT_COUNT];
    double idle_ms; // anywhere
} Timeline;

// The host's time.
double timeline_now(void);
// The part of it that was spent in the runtime's calls.
double timeline_in_calls(void);
void timeline_spend(double ms);
// The program has slept.
void timeline_sleep(double ms);
// The host sleeps until then.
void timeline_wait(double time_ms);
// Whether that time has come. Asking moves the host towards it, so a polling loop ends.
bool timeline_poll(double time_ms);

// When the queue will have done what it holds now.
double timeline_ready(const Timeline *timeline, const Queue *queue);
// Makes the queue's later work wait until then.
void timeline_hold(Timeline *timeline, Queue *queue, double time_ms);
// Adds work that takes `ms` and needs `share` of the unit, from 0 to 1. Gives when it ends.
double timeline_add(Timeline *timeline, Queue *queue, Unit unit, double ms, double share);
// Adds an event, and gives when it happens.
double timeline_mark(Timeline *timeline, Queue *queue);
