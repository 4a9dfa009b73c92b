// The close-up of one block: what its warps touch, and its steps. report/xray.h describes the
// result.
//
// One worker runs the block, and no other calls these until the launch has ended.
#pragma once

#include "sim/observe/traffic.h"

// For the plan's focus, brought within the launch.
Probe *probe_new(const Grid *grid);
// Accepts NULL.
void probe_free(Probe *probe);
// Any worker may ask this.
bool probe_wants(const Probe *probe, const Block *block);

// The events of a warp that has a probe.
void probe_segment(const Warp *warp, const Segment *segment);
void probe_access(const Warp *warp, const Op *op, const Access *access, AccessKind kind, Cost cost);
void probe_barrier(const Warp *warp, const Op *op);
// `kind` must last until the launch ends. After one that stops the kernel, no step follows.
void probe_finding(const Warp *warp, const char *kind, int line, bool stops);
// Reads what the latest store or atomic left, before anything else can change it.
void probe_settle(Probe *probe);

// Gives the close-up to the plan's on_closeup. `faulty_block` is a number, or UINT64_MAX for none.
void probe_report(Probe *probe, const Tally *total, uint64_t faulty_block);
