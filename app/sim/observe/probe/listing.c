// The PTX of a close-up, with how often each instruction ran.

#include <ctype.h>
#include <stdlib.h>

#include "sim/observe/probe/state.h"
#include "sim/ptx/effort.h"

static void add_line(Probe *probe, char *text, const Site *site, uint64_t runs) {
    *LIST_PUSH(&probe->closeup.ptx) = (PtxLine){text, (char *)site->path, site->line, runs};
}

// On one line, though a call is written over several.
static char *instruction_text(const Instruction *instruction) {
    Buffer text = {0};
    for (const char *at = instruction->text; *at != ';' && *at != '\0'; at++) {
        if (!isspace((unsigned char)*at)) {
            buffer_append(&text, at, 1);
        } else if (!isspace((unsigned char)at[1]) && strchr(",;)", at[1]) == NULL &&
                   at[-1] != '(') {
            buffer_add(&text, " ");
        }
    }
    buffer_add(&text, ";");
    return buffer_take(&text);
}

// The label before each instruction, for those that a branch leads to.
static Word *find_labels(const Function *function) {
    Word *labels = mem_alloc(function->instructions.count, sizeof *labels);
    LIST_EACH (operand, &function->operands) {
        if (operand->kind == OPERAND_LABEL && operand->index < function->instructions.count) {
            labels[operand->index] = operand->name;
        }
    }
    return labels;
}

// Library code belongs to a line only if no other calls it.
static void list_routine(Probe *probe, const Routine *routine, const Tally *total) {
    const Site *sites = probe->grid->kernel->module->source.sites.items;
    const Function *function = routine->function;
    uint64_t *runs = mem_alloc(routine->segment_count, sizeof *runs);
    Sheet all = {.routine = routine};
    size_t callers = 0;
    LIST_EACH (sheet, &total->sheets) {
        if ((*sheet)->routine == routine && (*sheet)->passages->runs > 0) {
            all.call_site = callers++ == 0 ? (*sheet)->call_site : 0;
            for (uint32_t i = 0; i < routine->segment_count; i++) {
                runs[i] += (*sheet)->passages[i].runs;
            }
        }
    }
    Word *labels = find_labels(function);
    add_line(probe, mem_format("%s %s", function->is_kernel ? ".entry" : ".func", function->name),
             sites, 0);
    // The parser adds the last instruction.
    for (size_t i = 0; i + 1 < function->instructions.count; i++) {
        if (function->instructions.items[i].text == NULL) {
            continue;
        }
        if (labels[i].length > 0) {
            add_line(probe, mem_format("%.*s:", WORD_ARGUMENTS(labels[i])), sites, 0);
        }
        add_line(probe, instruction_text(&function->instructions.items[i]),
                 probe_site(probe, &all, routine->efforts[i].line),
                 runs[routine->efforts[i].segment]);
    }
    free(labels);
    free(runs);
}

static bool has_run(const Routine *routine, const Tally *total) {
    LIST_EACH (sheet, &total->sheets) {
        if ((*sheet)->routine == routine && (*sheet)->passages->runs > 0) {
            return true;
        }
    }
    return false;
}

void probe_list_ptx(Probe *probe, const Tally *total) {
    const Kernel *kernel = probe->grid->kernel;
    list_routine(probe, kernel->routine, total);
    for (size_t i = 0; i < kernel->module->source.functions.count; i++) {
        const Routine *routine = &kernel->module->routines[i];
        if (routine != kernel->routine && probe->closeup.ptx.count < CLOSEUP_MAX_PTX &&
            has_run(routine, total)) {
            list_routine(probe, routine, total);
        }
    }
}
