// Which launches keep their counters line by line. A program may make millions.
#pragma once

#include "sim/engine.h"

// Takes the lines of a launch. Gives them back for as long as the process lives if it is in focus,
// is one of its kernel's first few, or does much more work than any before it. Else gives none.
LineProfile profiles_keep(const LaunchPlan *plan, const Counters *counters);
