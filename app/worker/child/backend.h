// The CUDA runtime that the child has loaded: NVIDIA's, or the simulator in its place.
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>

#include "report/request.h"
#include "sim/sim.h"
#include "worker/child/child.h"
#include "worker/child/events.h"

// The runtime's own function `name`, past the tracer's. One that it lacks ends the run.
#define REAL(name) ((__typeof__(&(name)))backend_function(#name))
NEVER_NULL void *backend_function(const char *name);

// Loads the runtime. On a GPU it also makes the context, unless the plan is cold.
bool backend_open(const ChildPlan *plan, Error *error);
// Readies it for the build in `folder`.
bool backend_prepare(const Request *request, const char *folder, Error *error);

const ChildPlan *backend_plan(void);
const GpuModel *backend_model(void);
// NULL on a GPU.
const SimInterface *backend_simulator(void);
// The host's clock: real on a GPU, estimated on the simulator.
double backend_clock_ms(void);
// What ptxas reported for a kernel, by its mangled name; zeros if it is unknown.
Resources backend_resources(const char *name);

// These leave no trace in the program's view of the device.
void backend_peek(void *destination, const void *device_address, size_t bytes);
void backend_paint(void *device_address, int value, size_t bytes);

// Waits for the device, and says whether a kernel has faulted. Output that the program itself never
// waited for is lost, as it would be at exit.
bool backend_settle(void);
