// What every file of the launcher shares. A file calls only those on the lines above its own:
//
//   kernel, stack, pages, hashing, watch
//   clock, random
//   scheduler
//   waits, locks, dispatch, file_paths, offline, programs
//   file_locks, file_names, file_attributes
//   files, syscall, process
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

// The kernel's own call, which nothing here stands in for.
long kd_system_call(long number, long a, long b, long c, long d, long e, long f);

// Each is there only in a build that imports its module.
__attribute__((weak)) void keydrill_warm_crypto(void);
__attribute__((weak)) void keydrill_install_sqlite(void);

static inline int kd_fail(int code) {
  errno = code;
  return -1;
}
