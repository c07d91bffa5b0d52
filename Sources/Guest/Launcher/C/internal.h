#pragma once
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "launcher.h"

// Declares `real_NAME`, the function that this program's NAME hides. It is looked up before the
// first fork, or earlier if a library's initialiser needs it.
#define HIDES(name)                                             \
  static __typeof__(name) *real_##name(void) {                  \
    static __typeof__(name) *found;                             \
    return found ? found : (found = dlsym(RTLD_NEXT, #name));   \
  }                                                             \
  __attribute__((constructor)) static void find_##name(void) { real_##name(); }
#define REAL(name) real_##name()

#define SECOND 1000000000LL

// Lets other threads run until `ready` is true, or until the deadline. Returns whether it is.
bool kd_wait(bool (*ready)(void *), void *context, int64_t deadline);
void kd_yield(void);
// Yields now and then, so that a loop which polls cannot starve the thread that it waits for.
void kd_count_spin(void);

int64_t kd_deadline_at(const struct timespec *time);
int64_t kd_deadline_after(const struct timespec *delay);
int64_t kd_next_timer(void);
void kd_fire_timers(void);
void kd_save_events(void);
void kd_restore_events(void);
bool kd_is_alone(void);
void kd_forget_timer(int descriptor);

void kd_note_random_device(int descriptor, const char *path);
void kd_keep_code_mapped(void);
void kd_prepare_thread(void);
void kd_note_stack(void);
uint64_t kd_offset(uintptr_t address);
bool kd_is_in_library(const void *address, const char *name, const void *cache[2]);
bool kd_is_dispatch(const void *address);
long kd_futex(int *word, int operation, int value, const struct timespec *time);
long kd_system_call(long number, long a, long b, long c, long d, long e, long f);
int kd_rename(int from_folder, const char *from, int to_folder, const char *to, unsigned flags);
void kd_empty_containers(void);

// Each is there only in a build that imports its module.
__attribute__((weak)) void keydrill_warm_crypto(void);
__attribute__((weak)) void keydrill_install_sqlite(void);

static inline int kd_fail(int code) {
  errno = code;
  return -1;
}
