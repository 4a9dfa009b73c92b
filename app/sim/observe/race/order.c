#include "sim/observe/race/order.h"

#include <stdlib.h>

static uint32_t later_of(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static uint32_t tick(Order *order) {
    Timeline *timeline = order->timeline;
    timeline->now += timeline->now < UINT32_MAX;
    return timeline->now;
}

static void learn(Times *times, const Times *more) {
    for (unsigned i = 0; i < WARP_LANES; i++) {
        times->of[i] = later_of(times->of[i], more->of[i]);
    }
}

// What an earlier block left in the tables is older than this one's start, and so says nothing.
void order_start(Order *order, uint32_t block) {
    order->block = block;
    order->met = tick(order);
    order->fence_waits = false;
    order->acquired = order->latest_acquire = 0;
    for (uint32_t i = 0; i < order->timeline->warp_count; i++) {
        order->warps[i].acquired = 0;
        order->warps[i].just_fenced = false;
    }
}

void order_free(Order *order) {
    for (size_t i = 0; i < MAX_BLOCK_WARPS; i++) {
        free(order->warps[i].lanes);
    }
    free(order->known);
}

void order_pass_barrier(Order *order) {
    order->met = tick(order);
    order->acquired = order->latest_acquire;
}

// Each of the members learns all that the others know, and all that is in `pool`.
static void share(Times *known, Mask members, Times pool, uint32_t now) {
    EACH_LANE (member, members) {
        learn(&pool, &known[member]);
        pool.of[member] = now;
    }
    EACH_LANE (member, members) {
        known[member] = pool;
    }
}

static Times *left_at_barrier(Order *order, uint32_t barrier) {
    if (order->known == NULL) {
        order->known = mem_alloc(MAX_BLOCK_WARPS + BARRIER_COUNT, sizeof *order->known);
    }
    return &order->known[MAX_BLOCK_WARPS + barrier];
}

void order_arrive(Order *order, uint32_t warp, uint32_t barrier) {
    Times *left = left_at_barrier(order, barrier);
    learn(left, &order->known[warp]);
    left->of[warp] = tick(order);
}

void order_release(Order *order, uint32_t barrier, Mask members) {
    const Times *left = left_at_barrier(order, barrier);
    uint32_t now = tick(order);
    share(order->known, members, *left, now);
    EACH_LANE (member, members) {
        order->warps[member].met = now;
        order->warps[member].acquired = order->latest_acquire;
    }
}

void order_meet(Order *order, uint32_t warp, Mask team, Mask alive) {
    WarpOrder *own = &order->warps[warp];
    if ((alive & ~team) == 0) {
        own->met = tick(order);
        return;
    }
    if (own->lanes == NULL) {
        own->lanes = mem_alloc(WARP_LANES, sizeof *own->lanes);
    }
    share(own->lanes, team, (Times){0}, tick(order));
}

// A fence covers all that is in the warp's past, other warps' accesses included.
void order_fence(Order *order, uint32_t warp) {
    for (uint32_t i = 0; i < order->timeline->warp_count; i++) {
        uint32_t known = later_of(order->met, order->known != NULL ? order->known[warp].of[i] : 0);
        order->warps[i].fenced = later_of(order->warps[i].fenced, known);
    }
    order->warps[warp].fenced = tick(order);
    order->warps[warp].just_fenced = true;
    order->fence_waits = true;
}

static Publication *publication_of(const Timeline *timeline, uint32_t block, uint32_t warp) {
    return &timeline
                ->ledger[((uint64_t)block * timeline->warp_count + warp) % timeline->ledger_size];
}

void order_signal(Order *order, uint32_t warp, bool on_purpose) {
    Timeline *timeline = order->timeline;
    if (timeline->ledger == NULL) {
        timeline->ledger = mem_alloc(timeline->ledger_size, sizeof *timeline->ledger);
    }
    bool barrier_waits = on_purpose && order->signalled != order->met;
    for (uint32_t i = 0; i < timeline->warp_count && (order->fence_waits || barrier_waits); i++) {
        Publication *entry = publication_of(timeline, order->block, i);
        entry->published = later_of(entry->published, order->warps[i].fenced);
        entry->signalled = later_of(entry->signalled, on_purpose ? order->met : 0);
    }
    order->fence_waits = false;
    if (on_purpose) {
        order->signalled = order->met;
        publication_of(timeline, order->block, warp)->signalled = tick(order);
    }
}

void order_acquire(Order *order, uint32_t warp) {
    order->latest_acquire = order->warps[warp].acquired = tick(order);
}

static bool barriers_order(const Order *order, Stamp earlier, unsigned thread) {
    unsigned warp = thread / WARP_LANES;
    unsigned other_warp = (unsigned)earlier.thread / WARP_LANES;
    const WarpOrder *own = &order->warps[warp];
    if (earlier.time < order->met || earlier.thread == thread) {
        return true;
    }
    if (other_warp != warp) {
        return order->known != NULL && earlier.time < order->known[warp].of[other_warp];
    }
    return earlier.time < own->met ||
           (own->lanes != NULL &&
            earlier.time < own->lanes[thread % WARP_LANES].of[earlier.thread % WARP_LANES]);
}

Precedence order_of(const Order *order, Stamp earlier, unsigned thread) {
    if (earlier.block == order->block && barriers_order(order, earlier, thread)) {
        return ORDER_BEFORE;
    }
    if (earlier.time >= later_of(order->acquired, order->warps[thread / WARP_LANES].acquired)) {
        return ORDER_NONE;
    }
    // A signal needs no fence to be seen itself.
    if (earlier.manner >= MANNER_VOLATILE_FLAG) {
        return ORDER_BEFORE;
    }
    if (order->timeline->ledger == NULL) {
        return ORDER_NONE;
    }
    const Publication *entry =
        publication_of(order->timeline, earlier.block, (unsigned)earlier.thread / WARP_LANES);
    return earlier.time < entry->published   ? ORDER_BEFORE
           : earlier.time < entry->signalled ? ORDER_UNFENCED
                                             : ORDER_NONE;
}
