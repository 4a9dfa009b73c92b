#include "sim/observe/finding.h"

#include <stdlib.h>

void finding_add_index(Buffer *message, Shape index, Shape size) {
    if (size.z > 1) {
        buffer_addf(message, "(%u, %u, %u)", index.x, index.y, index.z);
    } else if (size.y > 1) {
        buffer_addf(message, "(%u, %u)", index.x, index.y);
    } else {
        buffer_addf(message, "%u", index.x);
    }
}

void finding_add_block(Buffer *message, const Block *block) {
    finding_add_index(message, block->index, block->warps[0].worker->grid->plan->grid);
}

static Shape thread_index(const Warp *warp, unsigned lane) {
    const ThreadIndices *indices = &warp->worker->grid->thread_indices[warp->index];
    return SHAPE(indices->axis[0][lane], indices->axis[1][lane], indices->axis[2][lane]);
}

void finding_add_thread(Buffer *message, const Warp *warp, unsigned lane) {
    finding_add_index(message, thread_index(warp, lane), warp->worker->grid->plan->block);
}

Buffer finding_about(const Warp *warp, unsigned lane) {
    Buffer message = {0};
    warp->worker->named_lane = lane;
    buffer_add(&message, "Thread ");
    finding_add_thread(&message, warp, lane);
    buffer_add(&message, " of block ");
    finding_add_block(&message, warp->block);
    buffer_add(&message, " ");
    return message;
}

// A mangled variable ends with its name, after that name's length, and perhaps E or a suffix _N.
Word finding_plain_name(const char *mangled) {
    size_t length = strlen(mangled);
    for (size_t i = length; strncmp(mangled, "_Z", 2) == 0 && i > 2; i--) {
        char *name = NULL;
        bool is_digit = mangled[i - 1] >= '1' && mangled[i - 1] <= '9';
        size_t count = is_digit ? strtoul(mangled + i - 1, &name, 10) : 0;
        if (count > 0 && count <= strlen(name) &&
            strspn(name + count, name[count] == '_' ? "_0123456789" : "E") ==
                strlen(name + count)) {
            return (Word){name, count};
        }
    }
    return (Word){mangled, length};
}

void finding_add_name(Buffer *message, const char *mangled) {
    buffer_addf(message, "`%.*s`", WORD_ARGUMENTS(finding_plain_name(mangled)));
}

int finding_line(const Warp *warp, const Frame *frame, const Op *op, const char **path) {
    const Site *site = finding_site_of(warp, finding_site(warp, frame, op));
    if (path != NULL) {
        *path = site->path;
    }
    return site->line;
}

Finding finding_start(const Warp *warp, unsigned lane, const char *kind, uint32_t site,
                      uint32_t other_site) {
    const Site *here = finding_site_of(warp, site);
    const Site *there = finding_site_of(warp, other_site);
    return (Finding){
        .kind = (char *)kind,
        .file = (char *)here->path,
        .line = here->line,
        .other_file = (char *)there->path,
        .other_line = there->line,
        .count = 1,
        .culprit = {warp->worker->grid->plan->number, warp->block->index, thread_index(warp, lane)},
    };
}

void finding_stop(Warp *warp, Fault fault, Finding finding) {
    Worker *worker = warp->worker;
    if (warp->probe != NULL) {
        probe_finding(warp, finding.kind, finding.line, true);
    }
    worker->finding = finding;
    worker->fault = fault;
    worker->faulty_block = warp->block;
    longjmp(worker->escape, 1);
}

void finding_raise(Warp *warp, const Op *op, Fault fault, const char *kind, Buffer *message) {
    Finding finding =
        finding_start(warp, warp->worker->named_lane, kind, finding_site(warp, warp->frame, op), 0);
    finding.message = buffer_take(message);
    finding_stop(warp, fault, finding);
}
