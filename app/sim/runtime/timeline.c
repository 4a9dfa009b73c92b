#include "sim/runtime/timeline.h"

#include <math.h>

#include "base/clock.h"

// What the host pays. docs/estimate.md has the measurements.
static const double submit_ms = 0.004;
static const double mark_ms = 0.0015;
static const double ask_ms = 0.0005;
static const double wake_ms = 0.003;
static const double start_delay_ms = 0.001; // until an idle device begins what it was given

static double in_calls_ms;
static double outside_ms;

// The wall time of the latest event, if no device has been given work since; else 0.
static double idle_mark_wall_ms;

double timeline_now(void) {
    return in_calls_ms + outside_ms;
}

double timeline_in_calls(void) {
    return in_calls_ms;
}

void timeline_spend(double ms) {
    in_calls_ms += ms;
}

void timeline_sleep(double ms) {
    outside_ms += ms;
    idle_mark_wall_ms += idle_mark_wall_ms > 0 ? ms : 0; // or the next event would count it again
}

void timeline_wait(double time_ms) {
    const double left = time_ms - timeline_now();
    timeline_spend(left > 0 ? left + wake_ms : ask_ms);
}

bool timeline_poll(double time_ms) {
    const double left = time_ms - timeline_now();
    if (left > 0) {
        timeline_spend(fmax(ask_ms, left / 8));
    }
    return left <= 0;
}

double timeline_ready(const Timeline *timeline, const Queue *queue) {
    const double others_ms[] = {
        [ORDER_DEFAULT] = timeline->blocking_ms,
        [ORDER_BLOCKING] = timeline->default_queue.done_ms,
        [ORDER_FREE] = 0,
    };
    return fmax(queue->done_ms, others_ms[queue->order]);
}

void timeline_hold(Timeline *timeline, Queue *queue, double time_ms) {
    queue->done_ms = fmax(queue->done_ms, time_ms);
    timeline->idle_ms = fmax(timeline->idle_ms, time_ms);
    if (queue->order == ORDER_BLOCKING) {
        timeline->blocking_ms = fmax(timeline->blocking_ms, time_ms);
    }
}

double timeline_add(Timeline *timeline, Queue *queue, Unit unit, double ms, double share) {
    idle_mark_wall_ms = 0;
    timeline_spend(submit_ms);
    const double start = fmax(fmax(timeline_now() + start_delay_ms, timeline->unit_ms[unit]),
                              timeline_ready(timeline, queue));
    timeline->unit_ms[unit] = start + ms * share;
    timeline_hold(timeline, queue, start + ms);
    return queue->done_ms;
}

// Programs also time their CPU code with events. So between two events with no GPU work the clock
// runs at this machine's pace. Elsewhere it must not, or estimates would vary from run to run.
double timeline_mark(Timeline *timeline, Queue *queue) {
    const double wall_ms = clock_ms();
    if (idle_mark_wall_ms > 0 && timeline->idle_ms <= timeline_now()) {
        outside_ms += wall_ms - idle_mark_wall_ms;
    }
    idle_mark_wall_ms = wall_ms;
    timeline_spend(mark_ms);
    timeline_hold(timeline, queue, fmax(timeline_now(), timeline_ready(timeline, queue)));
    return queue->done_ms;
}
