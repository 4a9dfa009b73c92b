// Sets a launch up for the crew.

#include <fenv.h>
#include <stdlib.h>

#include "sim/exec/crew.h"
#include "sim/observe/probe/probe.h"
#include "sim/observe/race/race.h"
#include "sim/observe/sample/sample.h"

enum {
    GRID_WORKSPACE_BYTES = 64
};

static unsigned char *pack_arguments(const LaunchPlan *plan) {
    const Function *function = plan->kernel->routine->function;
    unsigned char *packed = mem_alloc(function->argument_bytes + sizeof(uint64_t), 1);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter =
            &plan->kernel->module->source.variables.items[function->parameters.items[i]];
        memcpy(packed + parameter->offset, plan->arguments[i], parameter->bytes);
    }
    return packed;
}

static ThreadIndices *number_threads(Shape block, uint32_t warp_count) {
    ThreadIndices *warps = rows_allocate(warp_count * sizeof *warps);
    Shape index = {0};
    for (uint32_t thread = 0; thread < warp_count * WARP_LANES; thread++) {
        for (int axis = 0; axis < SHAPE_AXES; axis++) {
            warps[thread / WARP_LANES].axis[axis][thread % WARP_LANES] = index.axis[axis];
        }
        for (int axis = 0; ++index.axis[axis] == block.axis[axis] && axis < SHAPE_AXES - 1;
             axis++) {
            index.axis[axis] = 0;
        }
    }
    return warps;
}

static bool must_run_in_order(const LaunchPlan *plan) {
    bool overlap = false;
    for (int axis = 0; axis < SHAPE_AXES; axis++) {
        overlap |= plan->grid.axis[axis] > 1 && (plan->kernel->spread_axes >> axis & 1) == 0;
    }
    // A close-up shows what each atomic leaves, which depends on the blocks before.
    overlap |= plan->focus != NULL && plan->kernel->has_atomics;
    return overlap || plan->kernel->ordered || plan->cooperative;
}

static Fault refuse(const LaunchPlan *plan) {
    char *message =
        mem_format("This kernel has more %s than the simulator can hold. Run it on a GPU.",
                   plan->kernel->too_much);
    plan->on_finding(&(Finding){.kind = "unsupported", .file = "", .message = message});
    free(message);
    return FAULT_UNSUPPORTED;
}

Fault engine_launch(const LaunchPlan *plan, Counters *counters, Buffer *output, Buffer *errors) {
    static _Atomic uint64_t launch_count;
    if (plan->kernel->too_much != NULL) {
        return refuse(plan);
    }
    uint32_t threads = (uint32_t)shape_volume(plan->block);
    const Allocation *workspace =
        plan->cooperative ? memory_allocate(MEMORY_DEVICE, GRID_WORKSPACE_BYTES, plan->device)
                          : NULL;
    Grid grid = {
        .plan = plan,
        .kernel = plan->kernel,
        .number = ++launch_count,
        .block_count = shape_volume(plan->grid),
        .thread_count = threads,
        .warp_count = (threads + WARP_LANES - 1) / WARP_LANES,
        .shared_bytes = plan->kernel->static_shared_bytes + plan->dynamic_shared,
        .arguments = pack_arguments(plan),
        .grid_workspace = workspace != NULL ? workspace->address : 0,
        .ordered = must_run_in_order(plan),
    };
    grid.thread_indices = number_threads(plan->block, grid.warp_count);
    samples_start(&grid);
    grid.probe = plan->focus != NULL ? probe_new(&grid) : NULL;
    if (plan->checks) {
        races_start(&grid);
    }

    // The program may have changed the rounding mode, or asked for subnormals to be flushed.
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    Fault fault = crew_run(&grid, counters, output, errors);
    fesetenv(&environment);

    if (workspace != NULL) {
        memory_release(workspace);
    }
    if (plan->checks) {
        races_finish(&grid);
    }
    probe_free(grid.probe);
    samples_free(&grid);
    free(grid.thread_indices);
    free(grid.arguments);
    return fault == FAULT_NONE && grid.overran ? FAULT_ILLEGAL_ADDRESS : fault;
}
