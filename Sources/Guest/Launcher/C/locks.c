// Locks, conditions, semaphores and futexes that wait through the scheduler, not in the kernel.
#include "locks.h"
#include "clock.h"
#include "scheduler.h"
#include <limits.h>
#include <linux/futex.h>
#include <semaphore.h>

static bool mutex_is_free(void *mutex) { return ((pthread_mutex_t *)mutex)->__data.__lock == 0; }

static int lock_mutex(pthread_mutex_t *mutex, int64_t deadline) {
  int code;
  while ((code = pthread_mutex_trylock(mutex)) == EBUSY)
    if (!kd_wait(mutex_is_free, mutex, deadline)) return ETIMEDOUT;
  return code;
}

int pthread_mutex_lock(pthread_mutex_t *mutex) {
  kd_count_spin();
  return lock_mutex(mutex, KD_NEVER);
}

int pthread_mutex_timedlock(pthread_mutex_t *mutex, const struct timespec *time) {
  return lock_mutex(mutex, kd_deadline_at(time));
}

static bool can_read(void *lock) {
  return pthread_rwlock_tryrdlock(lock) == 0 && pthread_rwlock_unlock(lock) == 0;
}

static bool can_write(void *lock) {
  return pthread_rwlock_trywrlock(lock) == 0 && pthread_rwlock_unlock(lock) == 0;
}

int pthread_rwlock_rdlock(pthread_rwlock_t *lock) {
  kd_wait(can_read, lock, KD_NEVER);
  return pthread_rwlock_tryrdlock(lock);
}

int pthread_rwlock_wrlock(pthread_rwlock_t *lock) {
  kd_wait(can_write, lock, KD_NEVER);
  return pthread_rwlock_trywrlock(lock);
}

// `print` holds this lock while it runs the app's code, which may wait. Turns make it needless.
void flockfile(FILE *stream) {}
void funlockfile(FILE *stream) {}

static bool is_signalled(void *semaphore) {
  int value;
  return sem_getvalue(semaphore, &value) == 0 && value > 0;
}

static int take(sem_t *semaphore, int64_t deadline) {
  return kd_wait(is_signalled, semaphore, deadline) ? sem_trywait(semaphore) : kd_fail(ETIMEDOUT);
}

int sem_wait(sem_t *semaphore) { return take(semaphore, KD_NEVER); }

int sem_timedwait(sem_t *semaphore, const struct timespec *time) {
  return take(semaphore, kd_deadline_at(time));
}

// A thread that waits on a condition or a futex, in order of arrival.
static struct sleeper {
  const void *address;
  bool is_woken;
  struct sleeper *next;
} *sleepers;

static bool is_woken(void *sleeper) { return ((struct sleeper *)sleeper)->is_woken; }

static struct sleeper **link_to(const struct sleeper *sleeper) {
  struct sleeper **link = &sleepers;
  while (*link != sleeper) link = &(*link)->next;
  return link;
}

static bool sleep_on(const void *address, int64_t deadline) {
  struct sleeper self = {address};
  *link_to(NULL) = &self;
  kd_wait(is_woken, &self, deadline);
  *link_to(&self) = self.next;
  return self.is_woken;
}

static int wake(const void *address, unsigned most) {
  unsigned count = 0;
  for (struct sleeper *sleeper = sleepers; sleeper && count < most; sleeper = sleeper->next) {
    if (sleeper->address != address || sleeper->is_woken) continue;
    sleeper->is_woken = true;
    count++;
  }
  return count;
}

static int await_condition(pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t deadline) {
  pthread_mutex_unlock(mutex);
  bool was_woken = sleep_on(condition, deadline);
  lock_mutex(mutex, KD_NEVER);
  return was_woken ? 0 : ETIMEDOUT;
}

int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
  return await_condition(condition, mutex, KD_NEVER);
}

int pthread_cond_timedwait(
    pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *time) {
  return await_condition(condition, mutex, kd_deadline_at(time));
}

int pthread_cond_signal(pthread_cond_t *condition) {
  wake(condition, 1);
  return 0;
}

int pthread_cond_broadcast(pthread_cond_t *condition) {
  wake(condition, UINT_MAX);
  return 0;
}

static bool has_no_owner(void *word) { return (*(int *)word & FUTEX_TID_MASK) == 0; }

long kd_futex(int *word, int operation, int value, const struct timespec *time) {
  switch (operation & FUTEX_CMD_MASK) {
  case FUTEX_WAIT:
  case FUTEX_WAIT_BITSET: {
    if (*word != value) return kd_fail(EAGAIN);
    bool is_delay = (operation & FUTEX_CMD_MASK) == FUTEX_WAIT;
    return sleep_on(word, is_delay ? kd_deadline_after(time) : kd_deadline_at(time))
        ? 0 : kd_fail(ETIMEDOUT);
  }
  case FUTEX_WAKE:
  case FUTEX_WAKE_BITSET:
    return wake(word, value);
  case FUTEX_LOCK_PI:
    if ((*word & FUTEX_TID_MASK) == gettid()) return kd_fail(EDEADLK);
    kd_wait(has_no_owner, word, KD_NEVER);
    // Falls through.
  case FUTEX_TRYLOCK_PI:
    if (!has_no_owner(word)) return kd_fail(EAGAIN);
    *word = gettid();
    return 0;
  case FUTEX_UNLOCK_PI:
    *word = 0;
    return 0;
  default:
    return kd_fail(ENOSYS);
  }
}
