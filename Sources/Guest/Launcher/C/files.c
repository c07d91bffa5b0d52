// Tells the Swift side, as it happens, what the build does to the files in its containers.
#include "internal.h"
#include <dirent.h>
#include <limits.h>
#include <sys/file.h>

HIDES(openat)
HIDES(close)
HIDES(fopen)
HIDES(fclose)
HIDES(unlinkat)

static int (*watcher)(kd_file_event, const char *, const char *);
static char root[PATH_MAX];
// The paths of the files that are open for writing, and of those that are locked, by descriptor.
enum { MOST_DESCRIPTORS = 1024 };
static char *written[MOST_DESCRIPTORS], *locked[MOST_DESCRIPTORS];

static bool path_of(int descriptor, char *path) {
  char link[32];
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  ssize_t length = readlink(link, path, PATH_MAX - 1);
  path[length < 0 ? 0 : length] = 0;
  return length > 0;
}

__attribute__((constructor)) static void find_root(void) { path_of(KD_CONTAINERS, root); }

void kd_watch_files(int (*watch)(kd_file_event, const char *, const char *)) { watcher = watch; }

// The path below the containers' folder, however it is spelled, or null. The caller frees it.
static char *locate(int folder, const char *path) {
  if (!watcher || strlen(path) >= PATH_MAX) return NULL;
  char parent[PATH_MAX] = ".", *location = NULL;
  const char *slash = strrchr(path, '/');
  if (slash) snprintf(parent, sizeof parent, "%.*s", (int)(slash - path + 1), path);
  int descriptor = REAL(openat)(folder, parent, O_PATH | O_CLOEXEC);
  if (descriptor < 0) return NULL;
  size_t length = strlen(root);
  if (path_of(descriptor, parent) && !strncmp(parent, root, length) && parent[length] == '/')
    if (asprintf(&location, "%s/%s", parent + length + 1, slash ? slash + 1 : path) < 0) abort();
  REAL(close)(descriptor);
  // Nothing has been done to the file yet, or learned of it, so another thread may go first.
  if (location) kd_reach(KD_BEFORE_CALL);
  return location;
}

// The watcher's own use of files is not watched.
static int tell(kd_file_event event, const char *path, const char *target) {
  __typeof__(watcher) watch = watcher;
  if (!watch || (!path && !target)) return 0;
  int saved_errno = errno;
  watcher = NULL;
  int code = watch(event, path, target);
  watcher = watch;
  errno = code ?: saved_errno;
  return code;
}

static bool may_open(const char *location, int flags) {
  if (!location) return true;
  bool exists = faccessat(KD_CONTAINERS, location, F_OK, 0) == 0;
  if (exists && flags & O_EXCL) return true;
  if (flags & (exists ? O_TRUNC : O_CREAT)) return !tell(KD_WILL_EMPTY, location, NULL);
  return (flags & O_ACCMODE) == O_WRONLY || !tell(KD_WILL_READ, location, NULL);
}

static void note_open(int descriptor, char *location, bool writes) {
  if (descriptor < 0 || !writes || !location) return free(location);
  tell(KD_DID_OPEN, location, NULL);
  if (descriptor < MOST_DESCRIPTORS) written[descriptor] = location;
  kd_reach(KD_AFTER_CALL);
}

static void forget(char **paths, int descriptor, kd_file_event event) {
  if (descriptor < 0 || descriptor >= MOST_DESCRIPTORS || !paths[descriptor]) return;
  char *location = paths[descriptor];
  paths[descriptor] = NULL;
  tell(event, location, NULL);
  free(location);
}

static void note_close(int descriptor) {
  // The watcher's own files can get the number of one whose closing it is being told of.
  if (!watcher) return;
  forget(written, descriptor, KD_DID_CLOSE);
  forget(locked, descriptor, KD_DID_UNLOCK);
}

static bool takes_lock(void *context) {
  int *request = context;
  return kd_system_call(SYS_flock, request[0], request[1] | LOCK_NB, 0, 0, 0, 0) == 0
      || errno != EWOULDBLOCK;
}

// Each process has its own copy of a shared file, so the model keeps the lock between them.
int flock(int descriptor, int operation) {
  char path[PATH_MAX];
  forget(locked, descriptor, KD_DID_UNLOCK);
  // The thread that holds it cannot run while this one waits in the kernel.
  int request[] = {descriptor, operation};
  if (!(operation & LOCK_NB) && !takes_lock(request)) kd_wait(takes_lock, request, KD_NEVER);
  if (kd_system_call(SYS_flock, descriptor, operation, 0, 0, 0, 0) != 0) return -1;
  if (operation & LOCK_UN || descriptor >= MOST_DESCRIPTORS || !path_of(descriptor, path)) return 0;
  char *location = locate(AT_FDCWD, path);
  kd_file_event event = operation & LOCK_SH
      ? (operation & LOCK_NB ? KD_WILL_TRY_SHARE : KD_WILL_SHARE)
      : (operation & LOCK_NB ? KD_WILL_TRY_LOCK : KD_WILL_LOCK);
  if (!tell(event, location, NULL)) {
    locked[descriptor] = location;
    return 0;
  }
  free(location);
  kd_system_call(SYS_flock, descriptor, LOCK_UN, 0, 0, 0, 0);
  errno = EWOULDBLOCK;
  return -1;
}

static int open_file(int folder, const char *path, int flags, mode_t mode) {
  char *location = flags & (O_DIRECTORY | O_PATH) ? NULL : locate(folder, path);
  int descriptor = may_open(location, flags) ? REAL(openat)(folder, path, flags, mode) : -1;
  kd_note_random_device(descriptor, path);
  note_open(descriptor, location, (flags & O_ACCMODE) != O_RDONLY);
  return descriptor;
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

int close(int descriptor) {
  kd_forget_timer(descriptor);
  kd_note_random_device(descriptor, "");
  int result = REAL(close)(descriptor);
  note_close(descriptor);
  return result;
}

FILE *fopen(const char *path, const char *mode) {
  char *location = locate(AT_FDCWD, path);
  int flags = *mode == 'r' ? O_RDONLY : O_WRONLY | O_CREAT | (*mode == 'w' ? O_TRUNC : 0);
  FILE *stream = may_open(location, flags) ? REAL(fopen)(path, mode) : NULL;
  note_open(stream ? fileno(stream) : -1, location, strpbrk(mode, "wa+"));
  return stream;
}

int fclose(FILE *stream) {
  int descriptor = fileno(stream), result = REAL(fclose)(stream);
  note_close(descriptor);
  return result;
}

int unlinkat(int folder, const char *path, int flags) {
  char *location = flags & AT_REMOVEDIR ? NULL : locate(folder, path);
  int result = tell(KD_WILL_REMOVE, location, NULL) ? -1 : REAL(unlinkat)(folder, path, flags);
  free(location);
  return result;
}

int unlink(const char *path) { return unlinkat(AT_FDCWD, path, 0); }

int remove(const char *path) { return unlink(path) == 0 ? 0 : errno == EISDIR ? rmdir(path) : -1; }

int kd_rename(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
  char *source = locate(from_folder, from), *target = locate(to_folder, to);
  int result = tell(KD_WILL_MOVE, source, target) ? -1
      : kd_system_call(SYS_renameat2, from_folder, (long)from, to_folder, (long)to, flags, 0);
  // A file that comes from outside can be read only now.
  if (result == 0 && !source) tell(KD_DID_CLOSE, target, NULL);
  free(source);
  free(target);
  return result;
}

int rename(const char *from, const char *to) { return kd_rename(AT_FDCWD, from, AT_FDCWD, to, 0); }

int renameat(int from_folder, const char *from, int to_folder, const char *to) {
  return kd_rename(from_folder, from, to_folder, to, 0);
}

static void list(const char *path, void *context, void (*visit)(void *, const char *, bool)) {
  DIR *folder = fdopendir(REAL(openat)(KD_CONTAINERS, *path ? path : ".", O_RDONLY | O_DIRECTORY));
  if (!folder) return;
  for (struct dirent *entry; (entry = readdir(folder));) {
    char *child;
    if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
    if (asprintf(&child, "%s%s%s", path, *path ? "/" : "", entry->d_name) < 0) abort();
    if (entry->d_type == DT_DIR) list(child, context, visit);
    visit(context, child, entry->d_type == DT_DIR);
    free(child);
  }
  closedir(folder);
}

void kd_list_files(void *context, void (*visit)(void *, const char *, bool)) {
  list("", context, visit);
}

static void remove_entry(void *context, const char *path, bool is_folder) {
  unlinkat(KD_CONTAINERS, path, is_folder ? AT_REMOVEDIR : 0);
}

void kd_remove_containers(void) {
  kd_list_files(root, remove_entry);
  rmdir(root);
}
