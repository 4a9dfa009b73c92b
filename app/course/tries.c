#include "course/tries.h"

#include <string.h>

#include "course/scope.h"

bool try_is_met(const Lesson *lesson, const Try *step, const Facts *facts) {
    return scope_value(lesson, SCOPE_WHEN, facts, step->when) != 0;
}

bool try_can_be_met(const Lesson *lesson, const Try *step, const Setup *setup,
                    const Report *report) {
    Facts facts = {.setup = setup, .report = report};
    facts.pinned = facts.swept = facts.edited = facts.exported = true;
    for (size_t panel = 0; panel < LESSON_PANEL_COUNT; panel++) {
        facts.panel = lesson_panels[panel];
        const int last =
            strcmp(facts.panel, "stepper") == 0 ? CLOSEUP_MAX_STEPS : (int)lesson->steps.count;
        for (facts.step = 0; facts.step <= last; facts.step++) {
            if (try_is_met(lesson, step, &facts)) {
                return true;
            }
        }
    }
    return false;
}
