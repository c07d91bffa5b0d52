// The sandbox cannot tell whose file a path names when its mode or dates are set, and so refuses
// them all. These set them through a descriptor, once the file is known to be the app's.
#include "file_paths.h"
#include <sys/time.h>

HIDES(openat)
HIDES(close)
HIDES(fchmod)
HIDES(futimens)

static int open_own(int folder, const char *path, int flags) {
  kd_require_inside(folder, path);
  int descriptor = REAL(openat)(folder, path, O_RDONLY | O_NONBLOCK | flags);
  if (descriptor >= 0 || errno != EACCES) return descriptor;
  return REAL(openat)(folder, path, O_WRONLY | O_NONBLOCK | flags);
}

static int closing(int descriptor, int result) {
  int saved_errno = errno;
  REAL(close)(descriptor);
  errno = saved_errno;
  return result;
}

int fchmod(int descriptor, mode_t mode) {
  kd_require_open_inside(descriptor);
  return REAL(fchmod)(descriptor, mode);
}

int fchmodat(int folder, const char *path, mode_t mode, int flags) {
  int descriptor = open_own(folder, path, flags & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0);
  return descriptor < 0 ? -1 : closing(descriptor, fchmod(descriptor, mode));
}

int chmod(const char *path, mode_t mode) { return fchmodat(AT_FDCWD, path, mode, 0); }

int futimens(int descriptor, const struct timespec times[2]) {
  kd_require_open_inside(descriptor);
  return REAL(futimens)(descriptor, times);
}

int utimensat(int folder, const char *path, const struct timespec times[2], int flags) {
  int descriptor = open_own(folder, path, flags & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0);
  return descriptor < 0 ? -1 : closing(descriptor, futimens(descriptor, times));
}

int utimes(const char *path, const struct timeval given[2]) {
  struct timespec times[2];
  for (int index = 0; given && index < 2; index++) TIMEVAL_TO_TIMESPEC(&given[index], &times[index]);
  return utimensat(AT_FDCWD, path, given ? times : NULL, 0);
}

// A phone has one user, so there is nothing to change.
int chown(const char *path, uid_t user, gid_t group) {
  kd_require_inside(AT_FDCWD, path);
  return kd_exists(AT_FDCWD, path) ? 0 : kd_fail(ENOENT);
}
