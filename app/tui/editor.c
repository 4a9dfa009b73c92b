#include "tui/editor.h"

#include <limits.h>
#include <linux/magic.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/process.h"

enum {
    SETTLE_MS = 40,
    POLL_MS = 1000,
    GRACE_MS = 1000, // for an editor to put the terminal back after it is told to end
    GRACE_STEP_MS = 10,
};

void editor_open(Editor *editor) {
    *editor = (Editor){.watcher = -1};
}

bool editor_has_ended(Editor *editor, int *status) {
    siginfo_t end = {0};
    if (editor->process == 0 ||
        waitid(P_PID, (id_t)editor->process, &end, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        end.si_pid == 0) {
        return false;
    }
    *status = process_wait(editor->process);
    editor->process = 0;
    return true;
}

void editor_close(Editor *editor) {
    if (editor->process != 0) {
        // A hang-up makes editors keep what was not saved.
        kill(editor->process, SIGHUP);
        int status = 0;
        for (int ms = 0; ms < GRACE_MS && !editor_has_ended(editor, &status); ms += GRACE_STEP_MS) {
            poll(NULL, 0, GRACE_STEP_MS);
        }
    }
    if (editor->watcher >= 0) {
        close(editor->watcher);
    }
    free(editor->watches.items);
    strings_free(&editor->polled);
    editor_open(editor);
}

static bool start_command(Editor *editor, const char *command, const char *path, Error *error) {
    Strings words = {0};
    pid_t process = -1;
    if (process_split(command, &words, error)) {
        strings_add(&words, path);
        const ProcessPlan plan = {.arguments = &words,
                                  .input = STDIN_FILENO,
                                  .output = STDOUT_FILENO,
                                  .errors = STDERR_FILENO};
        process = process_start(&plan, error);
    }
    strings_free(&words);
    editor->process = process > 0 ? process : 0;
    return process > 0;
}

bool editor_start(Editor *editor, const char *path, Error *error) {
    static const char *const variables[] = {"VISUAL", "EDITOR"};
    static const char *const usual[] = {"nano", "vim", "vi"};
    Error cause;
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *command = getenv(variables[i]);
        if (command != NULL && command[strspn(command, " \t")] != '\0') {
            return start_command(editor, command, path, &cause) ||
                   FAIL(error, cause.status,
                        "$%s does not work: %.300s. Mend it, or edit this file in another "
                        "window: %s",
                        variables[i], cause.message, path);
        }
    }
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (start_command(editor, usual[i], path, &cause)) {
            return true;
        }
    }
    return FAIL(error, STATUS_ENVIRONMENT,
                "No editor was found. Set $EDITOR, or edit this file in another window: %s", path);
}

static bool is_on_local_disk(const char *folder) {
    static const uint32_t local[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                     F2FS_SUPER_MAGIC, TMPFS_MAGIC,     OVERLAYFS_SUPER_MAGIC};
    struct statfs system;
    const bool known = statfs(folder, &system) == 0;
    for (size_t i = 0; known && i < COUNT_OF(local); i++) {
        if ((uint32_t)system.f_type == local[i]) {
            return true;
        }
    }
    return false;
}

// NFS may give old attributes for a while, but opening a file always brings it up to date.
static bool poll_files(Editor *editor) {
    const uint64_t before = editor->polled_hash;
    editor->polled_hash = 0;
    LIST_EACH (path, &editor->polled) {
        Buffer bytes = {0};
        Error ignored;
        file_read(*path, FILE_TEXT_LIMIT, &bytes, &ignored);
        editor->polled_hash = hash_bytes(buffer_text(&bytes), bytes.length, editor->polled_hash);
        buffer_free(&bytes);
    }
    editor->polled_at_ms = clock_ms();
    return editor->polled_hash != before;
}

// The folder is watched, not the file, since many editors save by putting a new file in its place.
static void watch_file(Editor *editor, const char *path) {
    char *folder = file_folder(path);
    if (file_exists(folder)) {
        if (editor->watcher < 0) {
            editor->watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        }
        const int watch =
            inotify_add_watch(editor->watcher, folder, IN_CLOSE_WRITE | IN_MOVE | IN_DELETE);
        *LIST_PUSH(&editor->watches) = watch;
        if (watch < 0 || !is_on_local_disk(folder)) {
            strings_add(&editor->polled, path);
        }
    }
    free(folder);
}

// Removing a watch makes an event, so those that are still wanted stay as they are.
static void drop_watches(Editor *editor, size_t old_count) {
    int *watches = editor->watches.items;
    for (size_t old = 0; old < old_count; old++) {
        bool wanted = false;
        for (size_t i = old_count; i < editor->watches.count; i++) {
            wanted |= watches[i] == watches[old];
        }
        if (!wanted) {
            inotify_rm_watch(editor->watcher, watches[old]);
        }
    }
    editor->watches.count -= old_count;
    for (size_t i = 0; i < editor->watches.count; i++) {
        watches[i] = watches[old_count + i];
    }
}

void editor_watch(Editor *editor, const Strings *paths) {
    const size_t old_count = editor->watches.count;
    strings_free(&editor->polled);
    LIST_EACH (path, paths) {
        watch_file(editor, *path);
        char *target = realpath(*path, NULL); // a link's target may be in another folder
        if (target != NULL && strcmp(target, *path) != 0) {
            watch_file(editor, target);
        }
        free(target);
    }
    drop_watches(editor, old_count);
    poll_files(editor);
}

double editor_due_ms(const Editor *editor) {
    if (editor->changed_at_ms > 0) {
        return editor->changed_at_ms + SETTLE_MS;
    }
    return editor->polled.count > 0 ? editor->polled_at_ms + POLL_MS : 0;
}

bool editor_has_saved(Editor *editor) {
    char events[sizeof(struct inotify_event) + NAME_MAX + 1];
    while (editor->watcher >= 0 && read(editor->watcher, events, sizeof events) > 0) {
        editor->changed_at_ms = clock_ms();
    }
    if (editor->polled.count > 0 && clock_ms() >= editor->polled_at_ms + POLL_MS &&
        poll_files(editor)) {
        editor->changed_at_ms = clock_ms();
    }
    if (editor->changed_at_ms == 0 || clock_ms() < editor_due_ms(editor)) {
        return false;
    }
    editor->changed_at_ms = 0;
    return true;
}
