#include "worker/child/system.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include "worker/child/backend.h"
#include "worker/child/blocks.h"

// What _FORTIFY_SOURCE turns fread and read into.
size_t __fread_chk(void *data, size_t room, size_t size, size_t count, FILE *stream);
ssize_t __read_chk(int file, void *data, size_t bytes, size_t room);

static void *filling(void *data, size_t bytes) {
    backend_simulator()->host_access(data, bytes, true);
    return data;
}

static const void *sending(const void *data, size_t bytes) {
    backend_simulator()->host_access(data, bytes, false);
    return data;
}

static ssize_t watched_read(int file, void *data, size_t bytes) {
    return read(file, filling(data, bytes), bytes);
}

static ssize_t watched_checked_read(int file, void *data, size_t bytes, size_t room) {
    return __read_chk(file, filling(data, bytes), bytes, room);
}

static ssize_t watched_pread(int file, void *data, size_t bytes, off_t offset) {
    return pread(file, filling(data, bytes), bytes, offset);
}

static ssize_t watched_recv(int socket, void *data, size_t bytes, int flags) {
    return recv(socket, filling(data, bytes), bytes, flags);
}

static size_t watched_fread(void *data, size_t size, size_t count, FILE *stream) {
    return fread(filling(data, size * count), size, count, stream);
}

static size_t watched_checked_fread(void *data, size_t room, size_t size, size_t count,
                                    FILE *stream) {
    return __fread_chk(filling(data, size * count), room, size, count, stream);
}

static ssize_t watched_write(int file, const void *data, size_t bytes) {
    return write(file, sending(data, bytes), bytes);
}

static ssize_t watched_pwrite(int file, const void *data, size_t bytes, off_t offset) {
    return pwrite(file, sending(data, bytes), bytes, offset);
}

static ssize_t watched_send(int socket, const void *data, size_t bytes, int flags) {
    return send(socket, sending(data, bytes), bytes, flags);
}

static size_t watched_fwrite(const void *data, size_t size, size_t count, FILE *stream) {
    return fwrite(sending(data, size * count), size, count, stream);
}

static ssize_t watched_readv(int file, const struct iovec *pieces, int count) {
    for (int i = 0; i < count; i++) {
        filling(pieces[i].iov_base, pieces[i].iov_len);
    }
    return readv(file, pieces, count);
}

static ssize_t watched_writev(int file, const struct iovec *pieces, int count) {
    for (int i = 0; i < count; i++) {
        sending(pieces[i].iov_base, pieces[i].iov_len);
    }
    return writev(file, pieces, count);
}

static AnyFunction for_files(const char *name) {
    static const StandIn stand_ins[] = {
        STAND_IN("read", watched_read),     STAND_IN("__read_chk", watched_checked_read),
        STAND_IN("pread", watched_pread),   STAND_IN("pread64", watched_pread),
        STAND_IN("fread", watched_fread),   STAND_IN("__fread_chk", watched_checked_fread),
        STAND_IN("readv", watched_readv),   STAND_IN("recv", watched_recv),
        STAND_IN("write", watched_write),   STAND_IN("fwrite", watched_fwrite),
        STAND_IN("pwrite", watched_pwrite), STAND_IN("pwrite64", watched_pwrite),
        STAND_IN("writev", watched_writev), STAND_IN("send", watched_send),
    };
    return imports_look_up(stand_ins, COUNT_OF(stand_ins), name);
}

static int watched_nanosleep(const struct timespec *span, struct timespec *left) {
    const double ms = span != NULL ? (double)span->tv_sec * 1e3 + (double)span->tv_nsec / 1e6 : 0;
    const int result = nanosleep(span, left);
    backend_simulator()->pass_time(result == 0 ? ms : 0);
    return result;
}

static int watched_usleep(useconds_t microseconds) {
    backend_simulator()->pass_time(microseconds / 1e3);
    return usleep(microseconds);
}

static unsigned watched_sleep(unsigned seconds) {
    backend_simulator()->pass_time(seconds * 1e3);
    return sleep(seconds);
}

static AnyFunction for_sleep(const char *name) {
    static const StandIn stand_ins[] = {
        STAND_IN("nanosleep", watched_nanosleep),
        STAND_IN("usleep", watched_usleep),
        STAND_IN("sleep", watched_sleep),
    };
    return imports_look_up(stand_ins, COUNT_OF(stand_ins), name);
}

void system_watch(void *library, bool checks) {
    imports_replace(library, for_sleep);
    if (checks) {
        void *standard_library = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_NOLOAD);
        blocks_start(library);
        imports_replace(library, for_files);
        imports_replace(library, blocks_stand_in);
        imports_replace(standard_library, for_files);
        imports_replace(standard_library, blocks_stand_in_for_free);
    }
}
