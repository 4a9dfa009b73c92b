#include "sim/runtime/profiles.h"

#include <stdlib.h>

enum {
    FIRST_LAUNCHES = 8
};

static const double much_more = 1.25;

typedef struct {
    const Kernel *kernel;
    uint64_t launches;
    uint64_t most_instructions; // in a launch that kept its lines
} History;

static LIST(History) histories;
static LIST(LineProfile) kept;

static History *history_of(const Kernel *kernel) {
    LIST_EACH (history, &histories) {
        if (history->kernel == kernel) {
            return history;
        }
    }
    History *history = LIST_PUSH(&histories);
    history->kernel = kernel;
    return history;
}

LineProfile profiles_keep(const LaunchPlan *plan, const Counters *counters) {
    if (plan->lines == NULL) {
        return (LineProfile){0};
    }
    History *history = history_of(plan->kernel);
    const bool larger =
        (double)counters->warp_instructions > much_more * (double)history->most_instructions;
    if (++history->launches > FIRST_LAUNCHES && !larger && plan->focus == NULL) {
        free(plan->lines->items);
        return (LineProfile){0};
    }
    history->most_instructions = larger ? counters->warp_instructions : history->most_instructions;
    *LIST_PUSH(&kept) = *plan->lines;
    return *plan->lines;
}
