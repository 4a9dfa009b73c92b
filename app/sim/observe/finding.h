// What the messages about faults have in common.
#pragma once

#include "sim/observe/events.h"

// Starts a message: "Thread 5 of block (1, 2) ". That thread is the culprit for finding_raise.
Buffer finding_about(const Warp *warp, unsigned lane);
// "5" or "(1, 2)", with as many axes as the size has.
void finding_add_index(Buffer *message, Shape index, Shape size);
void finding_add_block(Buffer *message, const Block *block);
void finding_add_thread(Buffer *message, const Warp *warp, unsigned lane);
// A variable's name as the source has it.
Word finding_plain_name(const char *mangled);
// The same, in backticks.
void finding_add_name(Buffer *message, const char *mangled);

// The number of the line in the program's own code that led to the op, or 0. It is cheap.
static inline uint32_t finding_site(const Warp *warp, const Frame *frame, const Op *op) {
    const Location *locations = warp->worker->grid->kernel->module->source.locations.items;
    while (locations[op->instruction->location].site == 0 && frame->caller != NULL) {
        op = frame->call;
        frame = frame->caller;
    }
    return locations[op->instruction->location].site;
}

static inline const Site *finding_site_of(const Warp *warp, uint32_t site) {
    return &warp->worker->grid->kernel->module->source.sites.items[site];
}

// The line of that site, or 0. `path` may be NULL.
int finding_line(const Warp *warp, const Frame *frame, const Op *op, const char **path);

// An error with its places and its culprit, and no message yet. Only the message is ever freed.
Finding finding_start(const Warp *warp, unsigned lane, const char *kind, uint32_t site,
                      uint32_t other_site);
// Takes the finding, and stops the kernel.
noreturn void finding_stop(Warp *warp, Fault fault, Finding finding);

// Takes the message, and stops the kernel at the op in the warp's current frame.
noreturn void finding_raise(Warp *warp, const Op *op, Fault fault, const char *kind,
                            Buffer *message);
