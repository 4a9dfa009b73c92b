// One plain diagnosis of a run's speed, and what to try. It states only what the report shows.
#pragma once

#include "base/buffer.h"
#include "panel/panel.h"

// Appends a sentence or two; nothing if the run failed or launched no kernel.
void why_diagnose(const Scene *scene, Buffer *why);
// The same for any one launch of the result.
void why_limit(const Scene *scene, const Launch *launch, Buffer *why);
