// What only a GPU can run: textures, graphs, NVIDIA's libraries and the like.
#pragma once

#include <stdbool.h>

#include "worker/child/events.h"

// Whether the function is NVIDIA's, and the simulator has none of that name.
bool refusal_applies(const char *function);
// Ends the run with a finding that names the feature.
_Noreturn void refusal_end_run(const char *function, Place place);
// Makes the library's calls to such functions end the run. One that is never called does no harm.
void refusal_arm(void *library);
