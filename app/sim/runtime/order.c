#include "sim/runtime/order.h"

#include <stdlib.h>

static uint64_t issued;
static LIST(uint64_t) settled; // for each stream, the number of the latest ticket that is

Ticket order_issue(size_t *stream) {
    if (*stream == 0) {
        *LIST_PUSH(&settled) = 0;
        *stream = settled.count;
    }
    return (Ticket){*stream, ++issued};
}

bool order_is_pending(Ticket ticket) {
    return ticket.number > settled.items[ticket.stream - 1];
}

void order_settle(Ticket ticket) {
    if (order_is_pending(ticket)) {
        settled.items[ticket.stream - 1] = ticket.number;
    }
}

void backlog_add(Backlog *backlog, Ticket ticket) {
    size_t kept = 0;
    LIST_EACH (held, backlog) {
        if (held->stream == ticket.stream) {
            ticket.number = held->number > ticket.number ? held->number : ticket.number;
        } else if (order_is_pending(*held)) {
            backlog->items[kept++] = *held;
        }
    }
    backlog->count = kept;
    *LIST_PUSH(backlog) = ticket;
}

void backlog_merge(Backlog *backlog, const Backlog *other) {
    LIST_EACH (ticket, other) {
        if (backlog != other && order_is_pending(*ticket)) {
            backlog_add(backlog, *ticket);
        }
    }
}

void backlog_settle(const Backlog *backlog) {
    LIST_EACH (ticket, backlog) {
        order_settle(*ticket);
    }
}

void backlog_free(Backlog *backlog) {
    free(backlog->items);
    *backlog = (Backlog){0};
}
