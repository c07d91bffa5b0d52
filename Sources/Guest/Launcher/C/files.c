// Tells the Swift side, as it happens, which files the build opens and what it writes to them.
#include "clock.h"
#include "file_locks.h"
#include "file_paths.h"
#include "random.h"
#include "watch.h"
#include <sys/sendfile.h>
#include <sys/uio.h>

HIDES(openat)
HIDES(close)
HIDES(fopen)
HIDES(freopen)
HIDES(fclose)
HIDES(write)
HIDES(pwrite)
HIDES(writev)
HIDES(sendfile)
HIDES(ftruncate)

// Apple's flags for an open that also locks, with the numbers that the drop-in gives them.
enum { O_EXLOCK = 0x10000000, O_SHLOCK = 0x20000000 };

// Where each file that is open for writing was when it was opened, by descriptor.
static char *written[KD_MOST_DESCRIPTORS];

// An open follows a link in the last place too.
static char *locate_opened(int folder, const char *path, int flags) {
  if (flags & (O_DIRECTORY | O_PATH)) return NULL;
  bool changes = (flags & O_ACCMODE) != O_RDONLY || flags & (O_CREAT | O_TRUNC);
  char *(*locate)(int, const char *) = changes ? kd_locate_change : kd_locate;
  char *location = locate(folder, path), target[PATH_MAX];
  struct stat info;
  if (!location || fstatat(folder, path, &info, AT_SYMLINK_NOFOLLOW) != 0) return location;
  if (!S_ISLNK(info.st_mode) || !realpath(path, target)) return location;
  free(location);
  return locate(AT_FDCWD, target);
}

static bool may_open(const char *location, int flags) {
  if (!location) return true;
  bool exists = kd_exists(KD_CONTAINERS, location), reads = (flags & O_ACCMODE) != O_WRONLY;
  bool creates = flags & O_CREAT, empties = flags & O_TRUNC && (exists || creates);
  if (creates && flags & O_EXCL) return !kd_tell(KD_WILL_CREATE_NEW, location, NULL);
  if (empties) return !kd_tell(KD_WILL_EMPTY, location, NULL);
  if (creates && kd_tell(KD_WILL_CREATE, location, NULL)) return false;
  if (creates && !(reads && exists)) return true;
  return !kd_tell(reads ? KD_WILL_READ : KD_WILL_OPEN, location, NULL);
}

static void note_open(int descriptor, char *location, bool writes) {
  if ((unsigned)descriptor >= KD_MOST_DESCRIPTORS || !writes || !location) return free(location);
  kd_tell(KD_DID_OPEN, location, NULL);
  written[descriptor] = location;
  kd_reach(KD_AFTER_CALL);
}

static bool is_written(int descriptor) {
  return kd_is_watching() && (unsigned)descriptor < KD_MOST_DESCRIPTORS && written[descriptor];
}

static void note_close(int descriptor) {
  if (!is_written(descriptor)) return;
  char *location = written[descriptor];
  written[descriptor] = NULL;
  kd_tell(KD_DID_CLOSE, location, NULL);
  free(location);
}

static int open_file(int folder, const char *path, int all_flags, mode_t mode) {
  int flags = all_flags & ~(O_EXLOCK | O_SHLOCK);
  char *location = locate_opened(folder, path, flags);
  int descriptor = may_open(location, flags) ? REAL(openat)(folder, path, flags, mode) : -1;
  if (descriptor < 0) kd_note_failed_open(folder, path);
  kd_note_random_device(descriptor, path);
  note_open(descriptor, location, (flags & O_ACCMODE) != O_RDONLY);
  if (descriptor < 0 || flags == all_flags) return descriptor;
  int lock = (all_flags & O_EXLOCK ? LOCK_EX : LOCK_SH) | (flags & O_NONBLOCK ? LOCK_NB : 0);
  if (flock(descriptor, lock) == 0) return descriptor;
  close(descriptor);
  return kd_fail(EWOULDBLOCK);
}

#define MODE_AFTER(flags) \
  ({ va_list list; va_start(list, flags); mode_t mode = va_arg(list, int); va_end(list); mode; })

int open(const char *path, int flags, ...) {
  return open_file(AT_FDCWD, path, flags, MODE_AFTER(flags));
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int openat(int folder, const char *path, int flags, ...) {
  return open_file(folder, path, flags, MODE_AFTER(flags));
}

int creat(const char *path, mode_t mode) { return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode); }

int close(int descriptor) {
  kd_forget_timer(descriptor);
  kd_note_random_device(descriptor, "");
  note_close(descriptor);
  kd_release_locks(descriptor);
  return REAL(close)(descriptor);
}

static int flags_of(const char *mode) {
  int flags = strchr(mode, '+') ? O_RDWR : *mode == 'r' ? O_RDONLY : O_WRONLY;
  if (*mode != 'r') flags |= O_CREAT;
  if (*mode == 'w') flags |= O_TRUNC;
  if (strchr(mode, 'x')) flags |= O_EXCL;
  return flags;
}

// What a stream such as stderr then writes there is found afterwards, as an unwatched write.
FILE *freopen(const char *path, const char *mode, FILE *stream) {
  if (path && flags_of(mode) != O_RDONLY) kd_require_inside(AT_FDCWD, path);
  FILE *reopened = REAL(freopen)(path, mode, stream);
  if (path && !reopened) kd_note_failed_open(AT_FDCWD, path);
  return reopened;
}

FILE *fopen(const char *path, const char *mode) {
  int flags = flags_of(mode);
  char *location = locate_opened(AT_FDCWD, path, flags);
  FILE *stream = may_open(location, flags) ? REAL(fopen)(path, mode) : NULL;
  if (!stream) kd_note_failed_open(AT_FDCWD, path);
  note_open(stream ? fileno(stream) : -1, location, (flags & O_ACCMODE) != O_RDONLY);
  return stream;
}

int fclose(FILE *stream) {
  fflush(stream);
  note_close(fileno(stream));
  kd_release_locks(fileno(stream));
  return REAL(fclose)(stream);
}

static void will_write(int descriptor) {
  if (is_written(descriptor)) kd_reach(KD_BEFORE_CALL);
}

// Reports a write that has been made, and moved the offset by `advance`. The watcher takes back
// one that the device refuses.
static bool may_keep(int descriptor, kd_file_event event, const char *original, off_t advance) {
  char *location = is_written(descriptor) ? kd_locate_open(descriptor) : NULL;
  int code = kd_tell(event, location, original);
  free(location);
  if (code == 0) return true;
  lseek(descriptor, -advance, SEEK_CUR);
  errno = code;
  return false;
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
  will_write(descriptor);
  ssize_t done = REAL(write)(descriptor, bytes, count);
  return done <= 0 || may_keep(descriptor, KD_DID_WRITE, NULL, done) ? done : -1;
}

ssize_t writev(int descriptor, const struct iovec *pieces, int count) {
  will_write(descriptor);
  ssize_t done = REAL(writev)(descriptor, pieces, count);
  return done <= 0 || may_keep(descriptor, KD_DID_WRITE, NULL, done) ? done : -1;
}

ssize_t pwrite(int descriptor, const void *bytes, size_t count, off_t offset) {
  will_write(descriptor);
  ssize_t done = REAL(pwrite)(descriptor, bytes, count, offset);
  return done <= 0 || may_keep(descriptor, KD_DID_WRITE, NULL, 0) ? done : -1;
}

// How Foundation copies a file.
ssize_t sendfile(int descriptor, int source, off_t *offset, size_t count) {
  will_write(descriptor);
  ssize_t done = REAL(sendfile)(descriptor, source, offset, count);
  if (done <= 0 || !is_written(descriptor)) return done;
  char *original = kd_locate_open(source);
  bool is_kept = may_keep(descriptor, KD_DID_COPY, original, done);
  free(original);
  return is_kept ? done : -1;
}

int ftruncate(int descriptor, off_t length) {
  will_write(descriptor);
  if (REAL(ftruncate)(descriptor, length) != 0) return -1;
  return may_keep(descriptor, KD_DID_WRITE, NULL, 0) ? 0 : -1;
}

int truncate(const char *path, off_t length) {
  int descriptor = open(path, O_WRONLY);
  if (descriptor < 0) return -1;
  int result = ftruncate(descriptor, length), code = errno;
  close(descriptor);
  return result == 0 ? 0 : kd_fail(code);
}
