#include "worker/flood.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FLUSH_MS = 50,
    BLOCK_BYTES = 1 << 16,
};

#define FLOOD_SIGNAL SIGRTMAX

static sigset_t flood_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, FLOOD_SIGNAL);
    return signals;
}

static void *tend_stdout(void *unused) {
    static char block[BLOCK_BYTES];
    const sigset_t signals = flood_signals();
    int number = 0;
    sigwait(&signals, &number);
    setvbuf(stdout, block, _IOFBF, sizeof block); // glibc allows this at any time
    while (fflush(stdout) == 0) {
        poll(NULL, 0, FLUSH_MS);
    }
    return unused;
}

// exit() may flush without the lock, and a flush by the thread would then write the same bytes
// again.
static void shut_out_thread(void) {
    flockfile(stdout);
}

// The thread takes none of the program's own signals.
void flood_prepare(void) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    pthread_t thread;
    if (pthread_create(&thread, NULL, tend_stdout, NULL) == 0) {
        pthread_detach(thread);
        atexit(shut_out_thread);
    }
    const sigset_t signals = flood_signals();
    pthread_sigmask(SIG_SETMASK, &signals, NULL);
}

void flood_declare(pid_t child) {
    kill(child, FLOOD_SIGNAL);
}
