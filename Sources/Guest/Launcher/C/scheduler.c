// Runs one thread at a time, each until it waits. So a launch repeats exactly, and "nothing is
// left to do" is a fact rather than a guess from timing.
#include "scheduler.h"
#include "clock.h"
#include "stack.h"
#include <linux/futex.h>
#include <stdatomic.h>

struct wait {
  bool (*ready)(void *);
  void *context;
  int64_t deadline;
};

struct thread {
  atomic_int has_turn;
  const struct wait *wait;
  struct thread *next;
  pthread_t handle;
  void *(*start)(void *);
  void *argument;
  // One of libdispatch's, whose jobs are announced one by one.
  bool is_worker;
  int destructor_rounds, number, kept_turns;
  bool stands_aside;
};

HIDES(pthread_create)
HIDES(pthread_join)

enum { SPINS_PER_TURN = 20000, CALLS_PER_TURN = 500 };
static const int64_t longest_aside = SECOND;

static struct thread main_thread = {.next = &main_thread};
static struct thread *running = &main_thread;
static void (*on_idle)(int64_t);
static void (*on_point)(kd_point);
static unsigned spins, calls_in_turn;
static int rounds;

void kd_on_idle(void (*idle)(int64_t)) { on_idle = idle; }
void kd_on_point(void (*reached)(kd_point)) { on_point = reached; }
void kd_note_progress(void) { spins = 0; }
void kd_keep_turn(bool keeps) { running->kept_turns += keeps ? 1 : -1; }
int kd_round(void) { return rounds; }
bool kd_is_alone(void) { return main_thread.next == &main_thread; }
bool kd_is_main_thread(void) { return running == &main_thread; }

int kd_thread_number(void) {
  static int last;
  if (!running->number && !kd_is_main_thread()) running->number = ++last;
  return running->number;
}

static bool is_ready(const struct wait *wait) { return wait->ready && wait->ready(wait->context); }

static bool can_run(const struct thread *thread) {
  return !thread->wait || thread->wait->deadline <= kd_now() || is_ready(thread->wait);
}

// Takes the threads in turn, `last` last.
static struct thread *find_runnable(struct thread *last) {
  kd_fire_timers();
  struct thread *thread = last;
  do {
    thread = thread->next;
    if (can_run(thread)) return thread;
  } while (thread != last);
  return NULL;
}

static struct thread *before(const struct thread *thread) {
  struct thread *previous = &main_thread;
  while (previous->next != thread) previous = previous->next;
  return previous;
}

static int64_t next_deadline(void) {
  int64_t next = kd_next_timer();
  const struct thread *thread = &main_thread;
  do {
    if (thread->wait->deadline < next) next = thread->wait->deadline;
  } while ((thread = thread->next) != &main_thread);
  return next;
}

// Every thread waits. One that only stands aside goes on, unless a timer is due before it must.
static void end_round(void) {
  rounds++;
  int64_t next = next_deadline();
  bool any_stands_aside = false;
  struct thread *thread = &main_thread;
  do {
    if (!thread->stands_aside) continue;
    any_stands_aside = true;
    if (thread->wait->deadline > next) continue;
    thread->stands_aside = false;
    return;
  } while ((thread = thread->next) != &main_thread);
  if (any_stands_aside) return kd_advance(next);
  kd_keep_turn(true);
  on_idle(next);
  kd_keep_turn(false);
}

static void give_turn(struct thread *thread) {
  running = thread;
  thread->has_turn = 1;
  kd_system_call(SYS_futex, (long)&thread->has_turn, FUTEX_WAKE_PRIVATE, 1, 0, 0, 0);
}

static void await_turn(struct thread *self) {
  while (!atomic_exchange(&self->has_turn, 0))
    kd_system_call(SYS_futex, (long)&self->has_turn, FUTEX_WAIT_PRIVATE, 0, 0, 0, 0);
}

static void take_turns(const struct wait *wait) {
  struct thread *self = running;
  int saved_errno = errno;
  for (;;) {
    self->wait = wait;
    struct thread *next = find_runnable(self);
    if (next == self) break;
    if (!next) {
      end_round();
      continue;
    }
    give_turn(next);
    await_turn(self);
    if (can_run(self)) break;
  }
  self->wait = NULL;
  spins = calls_in_turn = 0;
  errno = saved_errno;
}

bool kd_wait(bool (*ready)(void *), void *context, int64_t deadline) {
  struct wait wait = {ready, context, deadline};
  if (is_ready(&wait)) return true;
  take_turns(&wait);
  return is_ready(&wait);
}

// A thread that polls may be waiting for one that stands aside.
static void yield_to_all(int64_t time) {
  for (struct thread *thread = running->next; thread != running; thread = thread->next)
    thread->stands_aside = false;
  kd_advance(kd_now() + time);
  take_turns(NULL);
}

void kd_count_spin(void) {
  if (on_idle && ++spins >= SPINS_PER_TURN) yield_to_all(SECOND / 100);
}

void kd_reach(kd_point point) {
  if (!on_point || (running->kept_turns && point != KD_BETWEEN_JOBS)) return;
  int saved_errno = errno;
  if (point == KD_BEFORE_CALL && ++calls_in_turn >= CALLS_PER_TURN) yield_to_all(0);
  on_point(point);
  errno = saved_errno;
}

bool kd_has_rival(void) {
  int64_t soon = kd_now() + longest_aside;
  for (struct thread *thread = running->next; thread != running; thread = thread->next)
    if (can_run(thread) || thread->wait->deadline <= soon || kd_next_timer() <= soon) return true;
  return false;
}

static bool is_back(void *thread) { return !((struct thread *)thread)->stands_aside; }

void kd_stand_aside(void) {
  // No two deadlines are equal, so threads come back in the order in which they left.
  static int count;
  running->stands_aside = true;
  kd_wait(is_back, running, kd_now() + longest_aside + count++);
  running->stands_aside = false;
}

static pthread_key_t exit_key;

// Puts itself off, so that the thread's other destructors still run in its turn.
static void leave(void *value) {
  struct thread *self = value;
  if (++self->destructor_rounds < 3) {
    pthread_setspecific(exit_key, self);
    return;
  }
  struct thread *previous = before(self);
  previous->next = self->next;
  free(self);
  give_turn(find_runnable(previous) ?: &main_thread);
}

__attribute__((constructor)) static void make_exit_key(void) {
  pthread_key_create(&exit_key, leave);
}

static void *enter(void *value) {
  struct thread *self = value;
  await_turn(self);
  pthread_setspecific(exit_key, self);
  kd_prepare_thread();
  if (!self->is_worker) kd_reach(KD_JOB_BEGINS);
  return self->start(self->argument);
}

int pthread_create(
    pthread_t *handle, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
  struct thread *thread = calloc(1, sizeof *thread);
  if (!thread) return EAGAIN;
  *thread = (struct thread){.start = start, .argument = argument, .next = running};
  bool is_worker = thread->is_worker = kd_is_dispatch(start);
  int code = REAL(pthread_create)(handle, attributes, enter, thread);
  if (code != 0) {
    free(thread);
    return code;
  }
  thread->handle = *handle;
  before(running)->next = thread;
  if (!is_worker) kd_reach(KD_JOB_QUEUED);
  return 0;
}

static bool has_left(void *handle) {
  for (struct thread *thread = main_thread.next; thread != &main_thread; thread = thread->next)
    if (pthread_equal(thread->handle, *(pthread_t *)handle)) return false;
  return true;
}

int pthread_join(pthread_t handle, void **result) {
  kd_wait(has_left, &handle, KD_NEVER);
  return REAL(pthread_join)(handle, result);
}

int sched_yield(void) {
  yield_to_all(SECOND / 10000);
  return 0;
}
