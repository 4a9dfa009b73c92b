#include "tui/terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <curses.h>
#include <term.h>

#include "base/file.h"
#include "base/paths.h"

enum {
    MOST_TYPED = 1 << 16 // bytes taken in before the screen is painted again
};

// Clicks and the wheel, in the form that works past column 223; and marks around pasted text.
static const char reports_on[] = "\033[?1000h\033[?1006h\033[?2004h";
static const char reports_off[] = "\033[?2004l\033[?1006l\033[?1000l";

static SCREEN *screen;
static bool has_reports;
static volatile sig_atomic_t taken;
static struct termios shell_modes;
static Buffer farewell; // undoes all that was sent, made ahead for terminal_rescue

static const char *capability(const char *name) {
    const char *value = tigetstr(name);
    return value != NULL ? value : "";
}

static void emit(const char *bytes) {
    file_write_all(STDOUT_FILENO, bytes, strlen(bytes));
}

static void prepare_farewell(void) {
    static const char *const undoing[] = {"sgr0", "op", "cnorm", "rmcup"};
    buffer_add(&farewell, has_reports ? reports_off : "");
    for (size_t i = 0; i < COUNT_OF(undoing); i++) {
        const char *bytes = capability(undoing[i]);
        buffer_append(&farewell, bytes, strcspn(bytes, "$")); // a delay such as $<2> is not sent
    }
}

static void take(void) {
    taken = true;
    emit(has_reports ? reports_on : "");
}

// An ncurses that was installed with the tutor may need its own descriptions of terminals.
static void offer_installed_types(void) {
    char *own = paths_program("terminfo");
    if (file_exists(own)) {
        const char *others = getenv("TERMINFO_DIRS"); // an empty entry means the usual folders
        char *all = mem_format("%s:%s", others != NULL ? others : "", own);
        setenv("TERMINFO_DIRS", all, 1);
        free(all);
    }
    free(own);
}

// What is wrong with $TERM, or NULL.
static const char *type_fault(void) {
    int found = 0;
    if (setupterm(NULL, STDOUT_FILENO, &found) != OK) {
        return "is not known here";
    }
    const bool addressable = capability("cup")[0] != '\0';
    del_curterm(cur_term);
    return addressable ? NULL : "cannot move its cursor";
}

bool terminal_open(Error *error) {
    if (tcgetattr(STDIN_FILENO, &shell_modes) != 0 || !isatty(STDOUT_FILENO)) {
        return FAIL(error, STATUS_ENVIRONMENT,
                    "the tutor needs a terminal for its input and output (with ssh, add -t); "
                    "`cudatutor show` and `cudatutor run` work without one");
    }
    // The terminal's own size counts, not stale LINES and COLUMNS variables.
    use_env(FALSE);
    use_tioctl(TRUE);
    offer_installed_types();
    const char *name = getenv("TERM");
    const char *fault = type_fault();
    screen = fault == NULL ? newterm(NULL, stdout, stdin) : NULL;
    if (screen == NULL) {
        return FAIL(error, STATUS_ENVIRONMENT,
                    "the terminal type TERM='%.60s' %s; try again with TERM=xterm-256color",
                    name != NULL ? name : "", fault != NULL ? fault : "could not be started");
    }
    has_reports = capability("kmous")[0] != '\0';
    prepare_farewell();
    // Until it has been ended once, curses sends each row of a frame in a write of its own. It
    // resumes here, since with colours started that would reset the user's palette.
    endwin();
    take();
    typeahead(-1);
    refresh();
    cbreak();
    noecho();
    idlok(stdscr, TRUE); // scroll with the terminal's own commands
    return true;
}

void terminal_close(void) {
    terminal_leave();
    delscreen(screen);
    buffer_free(&farewell);
}

void terminal_leave(void) {
    if (taken) {
        emit(has_reports ? reports_off : "");
        endwin();
        taken = false;
    }
}

void terminal_enter(void) {
    take();
    reset_prog_mode();
    terminal_refit();
}

bool terminal_is_in_background(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

void terminal_refit(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
        resize_term(size.ws_row, size.ws_col);
    }
    clearok(curscr, TRUE);
}

void terminal_rescue(void) {
    if (taken) {
        taken = false;
        file_write_all(STDOUT_FILENO, farewell.data, farewell.length);
        tcsetattr(STDIN_FILENO, TCSANOW, &shell_modes);
    }
}

void terminal_ask_status(void) {
    emit("\033[5n");
}

bool terminal_read(Buffer *typed) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    while (typed->length < MOST_TYPED && poll(&input, 1, 0) > 0) {
        char bytes[4096];
        const ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
        if (length <= 0) {
            return length < 0 && (errno == EINTR || errno == EAGAIN);
        }
        buffer_append(typed, bytes, (size_t)length);
    }
    return true;
}
