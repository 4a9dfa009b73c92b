// A child at work: its messages and its streams are served until the run ends, one way or another.
#pragma once

#include <signal.h>
#include <stdbool.h>

#include "worker/outcome.h"
#include "worker/supervisor.h"

// `ending` says how the child ended, if it did. False if the run was interrupted first.
bool watch_child(Child *child, Session *session, Attachment attached, Outcome *outcome,
                 siginfo_t *ending);
