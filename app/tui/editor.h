// The learner's editor, and a watch on the files that it edits.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "base/error.h"
#include "base/mem.h"

typedef struct {
    pid_t process; // the editor that has the terminal, or 0
    int watcher;   // an inotify descriptor, or -1 until there is a folder to watch
    LIST(int) watches;
    double changed_at_ms; // when a folder last changed; 0 once that has been dealt with
    Strings polled;       // the paths for which inotify cannot be relied on
    uint64_t polled_hash; // of their contents
    double polled_at_ms;
} Editor;

void editor_open(Editor *editor);
// Ends an editor that is still open, and stops watching.
void editor_close(Editor *editor);

// Starts $VISUAL, $EDITOR, nano, vim or vi on the file. Leave the terminal to it first.
bool editor_start(Editor *editor, const char *path, Error *error);
// Whether the editor has just ended. `status` is as process_wait gives it.
bool editor_has_ended(Editor *editor, int *status);

// Watches the folders of these files, those that exist, in place of any others. On a network file
// system, where another machine may write them, the files are also read every second.
void editor_watch(Editor *editor, const Strings *paths);
// When the files should be read again, on clock_ms; 0 if there is no need. An editor saves in
// several steps, so this is a moment after the last of them.
double editor_due_ms(const Editor *editor);
// Takes in the watcher's events. True once for each change, when its time has come.
bool editor_has_saved(Editor *editor);
