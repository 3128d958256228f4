/* Preloaded into a node. Adds the seconds in the file WALL_CLOCK_OFFSET to the wall clock, and to no other clock. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static int (*true_time)(clockid_t, struct timespec *);
static const volatile int64_t *offset;

__attribute__((constructor)) static void map_offset(void) {
    true_time = dlsym(RTLD_NEXT, "clock_gettime");
    int file = open(getenv("WALL_CLOCK_OFFSET"), O_RDONLY);
    offset = mmap(NULL, sizeof *offset, PROT_READ, MAP_SHARED, file, 0);
    if (offset == MAP_FAILED) {
        abort();
    }
    close(file);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    int failed = true_time(clock, time);
    if (!failed && clock == CLOCK_REALTIME) {
        time->tv_sec += *offset;
    }
    return failed;
}
