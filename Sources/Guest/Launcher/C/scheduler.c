// Runs one thread at a time, each until it waits. So a launch repeats exactly, and "nothing is
// left to do" is a fact rather than a guess from timing.
#include "internal.h"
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
  int destructor_rounds;
};

HIDES(pthread_create)
HIDES(pthread_join)

enum { SPINS_PER_TURN = 20000 };

static struct thread main_thread = {.next = &main_thread};
static struct thread *running = &main_thread;
static void (*on_idle)(int64_t);
static unsigned spins;

void kd_on_idle(void (*idle)(int64_t)) { on_idle = idle; }
void kd_note_progress(void) { spins = 0; }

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
      on_idle(next_deadline());
      continue;
    }
    give_turn(next);
    await_turn(self);
    if (can_run(self)) break;
  }
  self->wait = NULL;
  spins = 0;
  errno = saved_errno;
}

bool kd_wait(bool (*ready)(void *), void *context, int64_t deadline) {
  struct wait wait = {ready, context, deadline};
  if (is_ready(&wait)) return true;
  take_turns(&wait);
  return is_ready(&wait);
}

void kd_yield(void) {
  kd_advance(kd_now() + SECOND / 10000);
  take_turns(NULL);
}

void kd_count_spin(void) {
  if (!on_idle || ++spins < SPINS_PER_TURN) return;
  kd_advance(kd_now() + SECOND / 100);
  take_turns(NULL);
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
  return self->start(self->argument);
}

int pthread_create(
    pthread_t *handle, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
  struct thread *thread = calloc(1, sizeof *thread);
  if (!thread) return EAGAIN;
  *thread = (struct thread){.start = start, .argument = argument, .next = running};
  int code = REAL(pthread_create)(handle, attributes, enter, thread);
  if (code != 0) {
    free(thread);
    return code;
  }
  thread->handle = *handle;
  before(running)->next = thread;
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
  kd_yield();
  return 0;
}
