// What the host has waited for.
//
// Each piece of work gets a ticket. A backlog is the work that must end before some point in a
// stream. The clock plays no part: work is pending until the host has waited for it, or has been
// told that it is done.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/mem.h"

// It also stands for all earlier work in its stream.
typedef struct {
    size_t stream; // from 1
    uint64_t number;
} Ticket;

// The latest ticket of each stream. free(backlog.items) releases it.
typedef LIST(Ticket) Backlog;

// A stream's next ticket. `stream` is 0 at first, and then holds the stream's number.
Ticket order_issue(size_t *stream);
bool order_is_pending(Ticket ticket);
void order_settle(Ticket ticket);

void backlog_add(Backlog *backlog, Ticket ticket);
void backlog_merge(Backlog *backlog, const Backlog *other);
// The host has seen all of it end.
void backlog_settle(const Backlog *backlog);
void backlog_free(Backlog *backlog);
