// Tells the Swift side which names the build makes, moves and removes.
#include "file_names.h"
#include "file_paths.h"
#include "watch.h"

HIDES(unlinkat)
HIDES(mkdirat)
HIDES(linkat)
HIDES(symlinkat)
HIDES(mkstemp)

// Reports a change that will be made, and gives whether it may be.
static bool may_change(kd_file_event event, int folder, const char *path) {
  char *location = kd_locate_change(folder, path);
  int code = kd_tell(event, location, NULL);
  free(location);
  return code == 0;
}

static int remove_folder(int folder, const char *path) {
  char *location = kd_locate_change(folder, path);
  int result = REAL(unlinkat)(folder, path, AT_REMOVEDIR);
  if (result == 0) kd_tell(KD_DID_REMOVE_FOLDER, location, NULL);
  free(location);
  return result;
}

int unlinkat(int folder, const char *path, int flags) {
  kd_will_look(folder, path, KD_WILL_INSPECT);
  if (!kd_exists(folder, path)) return kd_fail(ENOENT);
  if (flags & AT_REMOVEDIR) return remove_folder(folder, path);
  return may_change(KD_WILL_REMOVE, folder, path) ? REAL(unlinkat)(folder, path, flags) : -1;
}

int unlink(const char *path) { return unlinkat(AT_FDCWD, path, 0); }
int rmdir(const char *path) { return unlinkat(AT_FDCWD, path, AT_REMOVEDIR); }
int remove(const char *path) { return unlink(path) == 0 ? 0 : errno == EISDIR ? rmdir(path) : -1; }

static void remove_entry(void *context, const char *path, bool is_folder) {
  unlinkat(KD_CONTAINERS, path, is_folder ? AT_REMOVEDIR : 0);
}

// The sandbox keeps the empty folder itself from going. The next run sweeps it away.
void kd_empty_containers(void) {
  kd_pause_watch(true);
  kd_list_files("", remove_entry);
}

int mkdirat(int folder, const char *path, mode_t mode) {
  kd_will_look(folder, path, KD_WILL_INSPECT);
  if (kd_exists(folder, path)) return kd_fail(EEXIST);
  return may_change(KD_WILL_MAKE_FOLDER, folder, path) ? REAL(mkdirat)(folder, path, mode) : -1;
}

int mkdir(const char *path, mode_t mode) { return mkdirat(AT_FDCWD, path, mode); }

int kd_rename(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
  kd_will_look(from_folder, from, KD_WILL_INSPECT);
  if (!kd_exists(from_folder, from)) return kd_fail(ENOENT);
  if (flags & RENAME_NOREPLACE && kd_exists(to_folder, to)) return kd_fail(EEXIST);
  char *source = kd_locate_change(from_folder, from), *target = kd_locate_change(to_folder, to);
  // With no target its folder is missing, and the move fails by itself.
  int result = target && kd_tell(KD_WILL_MOVE, source, target) ? -1
      : kd_system_call(SYS_renameat2, from_folder, (long)from, to_folder, (long)to, flags, 0);
  free(source);
  free(target);
  return result;
}

int rename(const char *from, const char *to) { return kd_rename(AT_FDCWD, from, AT_FDCWD, to, 0); }

int renameat(int from_folder, const char *from, int to_folder, const char *to) {
  return kd_rename(from_folder, from, to_folder, to, 0);
}

int link(const char *from, const char *to) {
  kd_require_inside(AT_FDCWD, from);
  return may_change(KD_WILL_LINK, AT_FDCWD, to) ? REAL(linkat)(AT_FDCWD, from, AT_FDCWD, to, 0) : -1;
}

int symlink(const char *target, const char *path) {
  return may_change(KD_WILL_LINK, AT_FDCWD, path) ? REAL(symlinkat)(target, AT_FDCWD, path) : -1;
}

int mkfifo(const char *path, mode_t mode) {
  kd_require_inside(AT_FDCWD, path);
  return mkfifoat(AT_FDCWD, path, mode);
}

// Foundation's draft of an atomic write, which is reported when it takes its real name.
int mkstemp(char *pattern) {
  free(kd_locate_change(AT_FDCWD, pattern));
  return REAL(mkstemp)(pattern);
}

// These would be the host's, shared by every launch that runs at the time.
void *sem_open(const char *name, int flags, ...) {
  kd_tell(KD_UNSUPPORTED, "a named semaphore", NULL);
  errno = ENOSYS;
  return NULL;
}

int shm_open(const char *name, int flags, mode_t mode) {
  kd_tell(KD_UNSUPPORTED, "shared memory", NULL);
  return kd_fail(ENOSYS);
}
