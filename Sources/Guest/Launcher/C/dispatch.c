// Takes away libdispatch's own timers, so that every timer left is the app's, and tells the
// scheduler when a job is queued and when one begins.
#include "scheduler.h"
#include "stack.h"
#include <sched.h>

void dispatch_source_set_timer(void *source, uint64_t start, uint64_t interval, uint64_t leeway);
void dispatch_activate(void *object);
void dispatch_async_f(void *queue, void *context, void (*work)(void *));
typedef void (^block)(void);
void dispatch_async(void *queue, block work);
void dispatch_group_async(void *group, void *queue, block work);
block dispatch_block_create(unsigned long flags, block work);
block dispatch_block_create_with_qos_class(unsigned long flags, unsigned qos, int rank, block work);
intptr_t dispatch_semaphore_wait(void *semaphore, uint64_t deadline);

HIDES(dispatch_source_set_timer)
HIDES(dispatch_activate)
HIDES(dispatch_async_f)
HIDES(dispatch_async)
HIDES(dispatch_group_async)
HIDES(dispatch_block_create)
HIDES(dispatch_block_create_with_qos_class)
HIDES(dispatch_semaphore_wait)

static void *pool_monitor;

// Once a second the monitor would add threads to a pool whose threads are all blocked.
void dispatch_source_set_timer(void *source, uint64_t start, uint64_t interval, uint64_t leeway) {
  if (!pool_monitor && interval == SECOND && kd_is_dispatch(__builtin_return_address(0)))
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
  bool is_idle_worker = deadline != 0 && kd_is_dispatch(__builtin_return_address(0));
  return REAL(dispatch_semaphore_wait)(semaphore, is_idle_worker ? UINT64_MAX : deadline);
}

struct job {
  void (*work)(void *);
  void *context;
};

static void run_job(void *value) {
  struct job job = *(struct job *)value;
  free(value);
  kd_reach(KD_JOB_BEGINS);
  job.work(job.context);
}

// Swift's tasks come through here. One that loops on `Task.yield()` never waits.
void dispatch_async_f(void *queue, void *context, void (*work)(void *)) {
  kd_count_spin();
  struct job *job = malloc(sizeof *job);
  if (!job) abort();
  *job = (struct job){work, context};
  REAL(dispatch_async_f)(queue, job, run_job);
  kd_reach(KD_JOB_QUEUED);
}

// Only good until the end of the scope, by which time libdispatch has copied it.
#define ANNOUNCED(work) ^{ kd_reach(KD_JOB_BEGINS); work(); }

block dispatch_block_create(unsigned long flags, block work) {
  return REAL(dispatch_block_create)(flags, ANNOUNCED(work));
}

block dispatch_block_create_with_qos_class(unsigned long flags, unsigned qos, int rank, block work) {
  return REAL(dispatch_block_create_with_qos_class)(flags, qos, rank, ANNOUNCED(work));
}

// A work item is announced already, and libdispatch must see it to know of a barrier or a
// cancellation. Its function, after a block's class and flags, is libdispatch's own.
static bool is_work_item(block work) { return kd_is_dispatch(((void **)(void *)work)[2]); }

void dispatch_async(void *queue, block work) {
  REAL(dispatch_async)(queue, is_work_item(work) ? work : ANNOUNCED(work));
  kd_reach(KD_JOB_QUEUED);
}

void dispatch_group_async(void *group, void *queue, block work) {
  REAL(dispatch_group_async)(group, queue, is_work_item(work) ? work : ANNOUNCED(work));
  kd_reach(KD_JOB_QUEUED);
}
