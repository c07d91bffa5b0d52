// Asking the time, sleeping and polling, each of which lets the other threads run.
#include "clock.h"
#include "scheduler.h"
#include <poll.h>
#include <sys/epoll.h>
#include <sys/time.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
  kd_count_spin();
  kd_read_clock(clock, time);
  return 0;
}

int gettimeofday(struct timeval *result, void *zone) {
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  TIMESPEC_TO_TIMEVAL(result, &time);
  return 0;
}

time_t time(time_t *result) {
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  return result ? (*result = time.tv_sec) : time.tv_sec;
}

int nanosleep(const struct timespec *delay, struct timespec *rest) {
  return kd_wait(NULL, NULL, kd_deadline_after(delay));
}

int usleep(useconds_t delay) {
  return nanosleep(&(struct timespec){delay / 1000000, delay % 1000000 * 1000}, NULL);
}

unsigned sleep(unsigned seconds) { return nanosleep(&(struct timespec){seconds}, NULL); }

struct watch {
  struct pollfd *descriptors;
  nfds_t count;
  int result;
};

static bool has_events(void *context) {
  struct watch *watch = context;
  watch->result = kd_system_call(
      SYS_ppoll, (long)watch->descriptors, watch->count, (long)&(struct timespec){0}, 0, 0, 0);
  return watch->result != 0;
}

int ppoll(struct pollfd *descriptors, nfds_t count, const struct timespec *delay, const sigset_t *mask) {
  struct watch watch = {descriptors, count};
  if (delay && delay->tv_sec == 0 && delay->tv_nsec == 0) has_events(&watch);
  else kd_wait(has_events, &watch, kd_deadline_after(delay));
  return watch.result;
}

int poll(struct pollfd *descriptors, nfds_t count, int milliseconds) {
  struct timespec delay = {milliseconds / 1000, milliseconds % 1000 * 1000000};
  return ppoll(descriptors, count, milliseconds < 0 ? NULL : &delay, NULL);
}

int epoll_wait(int descriptor, struct epoll_event *events, int most, int milliseconds) {
  if (milliseconds != 0) poll(&(struct pollfd){descriptor, POLLIN}, 1, milliseconds);
  return epoll_pwait(descriptor, events, most, 0, NULL);
}
