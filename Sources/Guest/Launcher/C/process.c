// The warm parent, the limits on its children, and what a child leaves behind when it dies.
#include "clock.h"
#include "file_names.h"
#include "pages.h"
#include "scheduler.h"
#include "stack.h"
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { THREAD_STACK = 2 << 20, MOST_MEMORY = 1 << 30 };

// Shared with the parent, which sends what a dead child had not.
static struct {
  bool has_finished, ends_parent;
  size_t site_count, unsent_count;
  uint64_t site[KD_MOST_FRAMES];
  char unsent[128 << 10];
} *shared;
static bool is_paused;

static void send_all(const char *bytes, size_t count) {
  while (count > 0) {
    ssize_t sent = send(KD_SOCKET, bytes, count, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return;
    bytes += sent;
    count -= sent;
  }
}

void kd_flush(void) {
  size_t count = shared->unsent_count;
  shared->unsent_count = 0;
  send_all(shared->unsent, count);
}

void kd_post(const void *bytes, size_t count) {
  if (count > sizeof shared->unsent - shared->unsent_count) kd_flush();
  if (count > sizeof shared->unsent) return send_all(bytes, count);
  memcpy(shared->unsent + shared->unsent_count, bytes, count);
  shared->unsent_count += count;
}

void kd_finish(void) {
  shared->has_finished = true;
  kd_flush();
  _exit(0);
}

void kd_finish_with_parent(void) {
  shared->ends_parent = true;
  kd_finish();
}

bool kd_child_finished(void) { return shared->has_finished; }

size_t kd_child_site(uint64_t *addresses) {
  memcpy(addresses, shared->site, sizeof shared->site);
  return shared->site_count < KD_MOST_FRAMES ? shared->site_count : KD_MOST_FRAMES;
}

static void note_exit(void) { shared->site_count = kd_slow_site(shared->site); }

static void note_trap(int number, siginfo_t *info, void *context) {
  note_exit();
  // Sites hold return addresses, which point just past their instruction.
  for (size_t index = 0; index < shared->site_count; index++)
    if (shared->site[index] == kd_offset((uintptr_t)info->si_addr)) shared->site[index]++;
  raise(number);
}

static void do_nothing(int number) {}

// keydrill sends SIGTERM to the group to end a child; in a parent it stays blocked.
static void become_parent(void) {
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGCHLD);
  sigaddset(&blocked, SIGTERM);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  signal(SIGCHLD, do_nothing);
}

void kd_prepare_parent(void) {
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) abort();
  // A core dump would hold the secrets.
  prctl(PR_SET_DUMPABLE, 0);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setrlimit(RLIMIT_DATA, &(struct rlimit){MOST_MEMORY, MOST_MEMORY});
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){32 << 20, 32 << 20});
  kd_keep_code_mapped();
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 4 << 20);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, THREAD_STACK);
  pthread_setattr_default_np(&attributes);

  kd_prepare_thread();
  note_exit();  // Loads the unwinder, which a signal handler could not.
  atexit(note_exit);
  struct sigaction trap = {
      .sa_sigaction = note_trap, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  const int traps[] = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV};
  for (size_t index = 0; index < sizeof traps / sizeof *traps; index++)
    sigaction(traps[index], &trap, NULL);

  become_parent();
}

bool kd_can_pause(void) {
  if (!kd_is_alone()) return false;
  struct stat info;
  // Those that keydrill hands over, /dev/urandom and the run loop's are safe to share.
  for (int descriptor = KD_CONTAINERS + 1; descriptor < 64; descriptor++)
    if (fstat(descriptor, &info) == 0 && info.st_mode & S_IFMT && !S_ISCHR(info.st_mode))
      return false;
  return true;
}

void kd_pause(void) {
  is_paused = true;
  kd_save_events();
  become_parent();
  kd_flush();
}

void kd_prepare_modules(void) {
  if (keydrill_warm_crypto) keydrill_warm_crypto();
  if (keydrill_install_sqlite) keydrill_install_sqlite();
}

// The socket closes however keydrill ends, SIGKILL included.
static void await_child(pid_t child, int *status) {
  uint64_t blocked = 1ULL << (SIGTERM - 1);
  struct pollfd keydrill = {KD_SOCKET};
  do {
    if (kd_system_call(SYS_ppoll, (long)&keydrill, 1, 0, (long)&blocked, sizeof blocked, 0) > 0) {
      kd_system_call(SYS_kill, child, SIGKILL, 0, 0, 0, 0);
      waitpid(child, NULL, 0);
      kd_empty_containers();
      kd_system_call(SYS_kill, 0, SIGKILL, 0, 0, 0, 0);
    }
  } while (waitpid(child, status, WNOHANG) == 0);
}

bool kd_fork(int *status) {
  shared->has_finished = false;
  shared->site_count = 0;
  // libc's fork gives the thread a new id, and a paused launch may hold locks that know the old.
  pid_t child = is_paused ? kd_system_call(SYS_clone, SIGCHLD, 0, 0, 0, 0, 0) : fork();
  if (child < 0) {
    perror("cannot fork");
    _exit(1);
  }
  if (child > 0) {
    await_child(child, status);
    if (shared->ends_parent) {
      shared->ends_parent = false;
      if (is_paused) kd_finish();
    }
    return false;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  kd_restore_events();
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  return true;
}

static ssize_t forward_output(void *printed, const char *bytes, size_t count) {
  ((void (*)(const void *, size_t))printed)(bytes, count);
  return count;
}

void kd_capture_output(void (*printed)(const void *, size_t)) {
  stdout = fopencookie(printed, "w", (cookie_io_functions_t){.write = forward_output}) ?: stdout;
  setvbuf(stdout, NULL, _IONBF, 0);
}
