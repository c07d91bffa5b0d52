// A clock that jumps ahead when every thread waits, so that no launch really sleeps.
#include "clock.h"
#include <sys/eventfd.h>
#include <sys/timerfd.h>

// The clock begins at 2026-01-01 12:00 UTC, so a launch that stores the date can be repeated.
static const int64_t first_wall_second = 1767268800, first_uptime_second = 1000;
static int64_t now;

int64_t kd_now(void) { return now; }

void kd_advance(int64_t time) {
  if (time > now) now = time;
}

static int64_t nanoseconds(int64_t seconds, int64_t fraction) {
  const int64_t century = 100LL * 365 * 86400;
  return seconds > century ? KD_NEVER : seconds < 0 ? 0 : seconds * SECOND + fraction;
}

// The two clocks are decades apart, so a time shows which one it belongs to.
int64_t kd_deadline_at(const struct timespec *time) {
  if (!time) return KD_NEVER;
  bool is_wall = time->tv_sec > first_wall_second / 2;
  return nanoseconds(
      time->tv_sec - (is_wall ? first_wall_second : first_uptime_second), time->tv_nsec);
}

int64_t kd_deadline_after(const struct timespec *delay) {
  return delay && delay->tv_sec < INT32_MAX
      ? nanoseconds(now / SECOND + delay->tv_sec, now % SECOND + delay->tv_nsec) : KD_NEVER;
}

void kd_read_clock(clockid_t clock, struct timespec *time) {
  now += 1000;
  bool is_wall = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
  time->tv_sec = now / SECOND + (is_wall ? first_wall_second : first_uptime_second);
  time->tv_nsec = now % SECOND;
}

// Dispatch and run loops keep their timers in timerfds, one shot at a time. Here each is an
// eventfd, which reads the same way and which this clock can fire.
static struct timer {
  int descriptor;
  int64_t deadline;
  struct timer *next;
} *timers;

// The main run loop is made before the forks, so its eventfds are the same ones in every launch.
static uint32_t inherited_events;

int eventfd(unsigned count, int flags) {
  int descriptor = kd_system_call(SYS_eventfd2, count, flags, 0, 0, 0, 0);
  if ((unsigned)descriptor < 32 && flags & EFD_NONBLOCK) inherited_events |= 1U << descriptor;
  return descriptor;
}

// What they held when a launch paused at a waypoint.
static eventfd_t saved_events[32];

void kd_save_events(void) {
  for (int descriptor = 0; descriptor < 32; descriptor++)
    if (inherited_events >> descriptor & 1) eventfd_read(descriptor, &saved_events[descriptor]);
}

void kd_restore_events(void) {
  eventfd_t unread;
  for (int descriptor = 0; descriptor < 32; descriptor++) {
    if (!(inherited_events >> descriptor & 1)) continue;
    eventfd_read(descriptor, &unread);
    if (saved_events[descriptor]) eventfd_write(descriptor, saved_events[descriptor]);
  }
}

int timerfd_create(int clock, int flags) { return eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC); }

static void disarm(int descriptor) {
  for (struct timer **link = &timers; *link; link = &(*link)->next) {
    struct timer *timer = *link;
    if (timer->descriptor != descriptor) continue;
    *link = timer->next;
    free(timer);
    return;
  }
}

void kd_forget_timer(int descriptor) {
  disarm(descriptor);
  if ((unsigned)descriptor < 32) inherited_events &= ~(1U << descriptor);
}

int timerfd_settime(int descriptor, int flags, const struct itimerspec *new, struct itimerspec *old) {
  eventfd_t unread;
  eventfd_read(descriptor, &unread);
  disarm(descriptor);
  const struct timespec *time = &new->it_value;
  if (time->tv_sec == 0 && time->tv_nsec == 0) return 0;
  struct timer *timer = malloc(sizeof *timer);
  if (!timer) return -1;
  int64_t deadline = flags & TFD_TIMER_ABSTIME ? kd_deadline_at(time) : kd_deadline_after(time);
  *timer = (struct timer){descriptor, deadline, timers};
  timers = timer;
  return 0;
}

int64_t kd_next_timer(void) {
  int64_t next = KD_NEVER;
  for (struct timer *timer = timers; timer; timer = timer->next)
    if (timer->deadline < next) next = timer->deadline;
  return next;
}

void kd_fire_timers(void) {
  for (struct timer *timer = timers; timer; timer = timer->next) {
    if (timer->deadline > now) continue;
    timer->deadline = KD_NEVER;
    eventfd_write(timer->descriptor, 1);
  }
}
