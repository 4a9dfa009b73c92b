#include "sim/observe/finding.h"

#include <stdlib.h>

static void add_index(Buffer *message, Shape index, Shape size) {
    if (size.z > 1) {
        buffer_addf(message, "(%u, %u, %u)", index.x, index.y, index.z);
    } else if (size.y > 1) {
        buffer_addf(message, "(%u, %u)", index.x, index.y);
    } else {
        buffer_addf(message, "%u", index.x);
    }
}

void finding_add_block(Buffer *message, const Block *block) {
    add_index(message, block->index, block->warps[0].worker->grid->plan->grid);
}

void finding_add_thread(Buffer *message, const Warp *warp, unsigned lane) {
    const Grid *grid = warp->worker->grid;
    const ThreadIndices *indices = &grid->thread_indices[warp->index];
    add_index(message,
              SHAPE(indices->axis[0][lane], indices->axis[1][lane], indices->axis[2][lane]),
              grid->plan->block);
}

Buffer finding_about(const Warp *warp, unsigned lane) {
    Buffer message = {0};
    buffer_add(&message, "Thread ");
    finding_add_thread(&message, warp, lane);
    buffer_add(&message, " of block ");
    finding_add_block(&message, warp->block);
    buffer_add(&message, " ");
    return message;
}

// A mangled variable ends with its name, after that name's length, and perhaps E or a suffix _N.
static Word plain_name(const char *mangled) {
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
    buffer_addf(message, "`%.*s`", WORD_ARGUMENTS(plain_name(mangled)));
}

int finding_line(const Warp *warp, const Frame *frame, const Op *op, const char **path) {
    const Source *source = &warp->worker->grid->kernel->module->source;
    const char *found = "";
    int line = 0;
    while (!source_place(source, op->instruction->location, &found, &line) &&
           frame->caller != NULL) {
        op = frame->call;
        frame = frame->caller;
    }
    if (path != NULL) {
        *path = found;
    }
    return line;
}

void finding_raise(Warp *warp, const Op *op, Fault fault, const char *kind, Buffer *message) {
    Worker *worker = warp->worker;
    const char *path = NULL;
    int line = finding_line(warp, warp->frame, op, &path);
    worker->finding = (Finding){
        .kind = (char *)kind, .file = (char *)path, .line = line, .message = buffer_take(message)};
    worker->fault = fault;
    worker->faulty_block = warp->block;
    longjmp(worker->escape, 1);
}
