#include "sim/observe/notes.h"

#include <stdlib.h>

// The order of the two sites makes no difference.
static Note *find(const Notes *notes, const char *kind, uint32_t site, uint32_t other_site) {
    LIST_EACH (note, notes) {
        bool same_sites = (note->site == site && note->other_site == other_site) ||
                          (note->site == other_site && note->other_site == site);
        if (same_sites && (note->finding.kind == kind || strcmp(note->finding.kind, kind) == 0)) {
            return note;
        }
    }
    return NULL;
}

Finding *notes_add(const Warp *warp, unsigned lane, const char *kind, uint32_t site,
                   uint32_t other_site, uint64_t count) {
    if (warp->probe != NULL) {
        probe_finding(warp, kind, finding_site_of(warp, site)->line, false);
    }
    Notes *notes = &warp->worker->notes;
    Note *note = find(notes, kind, site, other_site);
    if (note != NULL) {
        note->finding.count += count;
        return NULL;
    }
    note = LIST_PUSH(notes);
    *note = (Note){site, other_site, finding_start(warp, lane, kind, site, other_site)};
    note->finding.count = count;
    return &note->finding;
}

static bool outranks(Severity severity, const Note *note) {
    return severity == SEVERITY_ERROR && note->finding.severity == SEVERITY_WARNING;
}

// The note keeps its count.
static void retell(Note *note, Finding finding) {
    free(note->finding.message);
    finding.count = note->finding.count;
    note->finding = finding;
}

Finding *notes_add_graded(const Warp *warp, unsigned lane, const char *kind, uint32_t site,
                          uint32_t other_site, Severity severity) {
    Finding *fresh = notes_add(warp, lane, kind, site, other_site, 1);
    if (fresh != NULL) {
        fresh->severity = severity;
        return fresh;
    }
    Note *note = find(&warp->worker->notes, kind, site, other_site);
    if (!outranks(severity, note)) {
        return NULL;
    }
    retell(note, finding_start(warp, lane, kind, site, other_site));
    return &note->finding;
}

void notes_merge(Notes *notes, Notes *later) {
    LIST_EACH (note, later) {
        Note *known = find(notes, note->finding.kind, note->site, note->other_site);
        if (known == NULL) {
            *LIST_PUSH(notes) = *note;
            note->finding.message = NULL;
            continue;
        }
        known->finding.count += note->finding.count;
        if (outranks(note->finding.severity, known)) {
            retell(known, note->finding);
            note->finding.message = NULL;
        }
    }
}

void notes_free(Notes *notes) {
    LIST_EACH (note, notes) {
        free(note->finding.message);
    }
    free(notes->items);
    *notes = (Notes){0};
}
