// Takes away libdispatch's own timers, so that every timer left is the app's.
#include "internal.h"
#include <sched.h>

void dispatch_source_set_timer(void *source, uint64_t start, uint64_t interval, uint64_t leeway);
void dispatch_activate(void *object);
void dispatch_async_f(void *queue, void *context, void (*work)(void *));
intptr_t dispatch_semaphore_wait(void *semaphore, uint64_t deadline);

HIDES(dispatch_source_set_timer)
HIDES(dispatch_activate)
HIDES(dispatch_async_f)
HIDES(dispatch_semaphore_wait)

static const void *library[2];
static void *pool_monitor;

static bool is_dispatch(const void *address) {
  return kd_is_in_library(address, "/libdispatch.so", library);
}

__attribute__((constructor)) static void find_library(void) { is_dispatch(NULL); }

// Once a second the monitor would add threads to a pool whose threads are all blocked.
void dispatch_source_set_timer(void *source, uint64_t start, uint64_t interval, uint64_t leeway) {
  if (!pool_monitor && interval == SECOND && is_dispatch(__builtin_return_address(0)))
    pool_monitor = source;
  else
    REAL(dispatch_source_set_timer)(source, start, interval, leeway);
}

void dispatch_activate(void *object) {
  if (object != pool_monitor) REAL(dispatch_activate)(object);
}

// In its place the pool may grow to 64 threads, as on iOS, whatever this machine has.
int pthread_getaffinity_np(pthread_t thread, size_t size, cpu_set_t *set) {
  CPU_ZERO_S(size, set);
  for (int cpu = 0; cpu < 64; cpu++) CPU_SET_S(cpu, size, set);
  return 0;
}

// A worker with nothing to do would wake after five seconds, only to exit.
intptr_t dispatch_semaphore_wait(void *semaphore, uint64_t deadline) {
  bool is_idle_worker = deadline != 0 && is_dispatch(__builtin_return_address(0));
  return REAL(dispatch_semaphore_wait)(semaphore, is_idle_worker ? UINT64_MAX : deadline);
}

// A task that loops on `Task.yield()` comes through here, and never waits.
void dispatch_async_f(void *queue, void *context, void (*work)(void *)) {
  kd_count_spin();
  REAL(dispatch_async_f)(queue, context, work);
}
