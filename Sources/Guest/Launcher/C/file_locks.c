// Each process has its own copy of a shared file, so the model keeps the locks between them.
#include "file_locks.h"
#include "file_paths.h"
#include "scheduler.h"
#include "watch.h"

HIDES(fcntl)

// Apple's commands, with the numbers that the drop-in gives them.
enum { F_FULLFSYNC = 51, F_BARRIERFSYNC = 85 };

// An `flock` belongs to its descriptor.
static char *flocked[KD_MOST_DESCRIPTORS];

// An `fcntl` lock belongs to the process, and ends when any descriptor of its file is closed.
static struct record_lock {
  ino_t file;
  char *location;
  // A shared lock that becomes exclusive is held twice, so that it is never let go in between.
  bool is_shared, is_exclusive;
  struct record_lock *next;
} *record_locks;

static kd_file_event lock_event(bool is_shared, bool waits) {
  if (is_shared) return waits ? KD_WILL_SHARE : KD_WILL_TRY_SHARE;
  return waits ? KD_WILL_LOCK : KD_WILL_TRY_LOCK;
}

static void release_flock(int descriptor) {
  if ((unsigned)descriptor >= KD_MOST_DESCRIPTORS || !flocked[descriptor]) return;
  char *location = flocked[descriptor];
  flocked[descriptor] = NULL;
  kd_tell(KD_DID_UNLOCK, location, NULL);
  free(location);
}

static bool takes_lock(void *context) {
  int *request = context;
  return kd_system_call(SYS_flock, request[0], request[1] | LOCK_NB, 0, 0, 0, 0) == 0
      || errno != EWOULDBLOCK;
}

int flock(int descriptor, int operation) {
  release_flock(descriptor);
  // The thread that holds it cannot run while this one waits in the kernel.
  int request[] = {descriptor, operation};
  if (!(operation & LOCK_NB) && !takes_lock(request)) kd_wait(takes_lock, request, KD_NEVER);
  if (kd_system_call(SYS_flock, descriptor, operation, 0, 0, 0, 0) != 0) return -1;
  if (operation & LOCK_UN || descriptor >= KD_MOST_DESCRIPTORS) return 0;
  char *location = kd_locate_open(descriptor);
  if (!kd_tell(lock_event(operation & LOCK_SH, !(operation & LOCK_NB)), location, NULL)) {
    flocked[descriptor] = location;
    return 0;
  }
  free(location);
  kd_system_call(SYS_flock, descriptor, LOCK_UN, 0, 0, 0, 0);
  return kd_fail(EWOULDBLOCK);
}

// Null if there is none, unless `location` is given for a new one.
static struct record_lock *record_lock_of(int descriptor, const char *location) {
  struct stat info;
  if ((!record_locks && !location) || fstat(descriptor, &info) != 0) return NULL;
  struct record_lock *lock = record_locks;
  while (lock && lock->file != info.st_ino) lock = lock->next;
  if (!location) return lock;
  if (!lock) {
    if (!(lock = malloc(sizeof *lock))) abort();
    *lock = (struct record_lock){.file = info.st_ino, .next = record_locks};
    record_locks = lock;
  }
  if (!lock->is_shared && !lock->is_exclusive) lock->location = strdup(location);
  return lock;
}

static void release_record_lock(struct record_lock *lock) {
  if (!lock) return;
  int holds = lock->is_shared + lock->is_exclusive;
  lock->is_shared = lock->is_exclusive = false;
  while (holds-- > 0) kd_tell(KD_DID_UNLOCK, lock->location, NULL);
}

void kd_release_locks(int descriptor) {
  // The watcher's own reading of a file must not end the build's lock on it.
  if (!kd_is_watching()) return;
  release_flock(descriptor);
  release_record_lock(record_lock_of(descriptor, NULL));
}

static int take_record_lock(int descriptor, const char *location, bool is_shared, bool waits) {
  struct record_lock *lock = record_lock_of(descriptor, location);
  if (!lock) return 0;
  if (is_shared && lock->is_exclusive) release_record_lock(lock);
  bool *is_held = is_shared ? &lock->is_shared : &lock->is_exclusive;
  if (!*is_held && kd_tell(lock_event(is_shared, waits), location, NULL)) return kd_fail(EAGAIN);
  *is_held = true;
  return 0;
}

// No other process has this copy, so the kernel only checks the request and never waits.
static int lock_record(int descriptor, int command, struct flock *request) {
  int result = REAL(fcntl)(descriptor, command, request);
  if (result != 0) return result;
  char *location = kd_locate_open(descriptor);
  if (command == F_GETLK) {
    kd_tell(KD_WILL_ASK_FOR_HOLDER, location, NULL);
  } else if (request->l_type == F_UNLCK) {
    release_record_lock(record_lock_of(descriptor, NULL));
  } else if (location) {
    if (request->l_start != 0) kd_tell(KD_WILL_LOCK_RANGE, location, NULL);
    result = take_record_lock(descriptor, location, request->l_type == F_RDLCK, command == F_SETLKW);
  }
  free(location);
  return result;
}

int fcntl(int descriptor, int command, ...) {
  va_list list;
  va_start(list, command);
  void *argument = va_arg(list, void *);
  va_end(list);
  switch (command) {
  case F_GETLK:
  case F_SETLK:
  case F_SETLKW: return lock_record(descriptor, command, argument);
  case F_FULLFSYNC:
  case F_BARRIERFSYNC: return fsync(descriptor);
  default: return REAL(fcntl)(descriptor, command, argument);
  }
}

int lockf(int descriptor, int command, off_t length) {
  struct flock request = {command == F_ULOCK ? F_UNLCK : F_WRLCK, SEEK_CUR, 0, length};
  if (command == F_TEST) return lock_record(descriptor, F_GETLK, &request);
  return lock_record(descriptor, command == F_LOCK ? F_SETLKW : F_SETLK, &request);
}
