// Finds where a path leads, however it is spelled, and hides where the containers really are.
#include "file_paths.h"
#include "watch.h"
#include <dirent.h>
#include <fts.h>

HIDES(openat)
HIDES(close)
HIDES(access)
HIDES(opendir)
HIDES(fts_read)
HIDES(realpath)

// The containers' folder as the build spells it, which is the same in every worker.
static const char shown_root[] = "/proc/self/fd/4";
static char root[PATH_MAX];

static bool path_of(int descriptor, char *path) {
  char link[32];
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  ssize_t length = readlink(link, path, PATH_MAX - 1);
  path[length < 0 ? 0 : length] = 0;
  return length > 0;
}

__attribute__((constructor)) static void find_root(void) { path_of(KD_CONTAINERS, root); }

// What follows `folder` in `path`: nothing, or a slash and more. Null if it is not in there.
static const char *below(const char *folder, const char *path) {
  size_t length = strlen(folder);
  return !strncmp(path, folder, length) && (!path[length] || path[length] == '/')
      ? path + length : NULL;
}

// Follows every link but one in the last place. False when the folder that holds it is missing.
static bool resolve(int folder, const char *path, char resolved[2 * PATH_MAX]) {
  char parent[PATH_MAX];
  size_t length = strlen(path);
  if (length == 0 || length >= PATH_MAX) return false;
  strcpy(parent, path);
  while (length > 1 && parent[length - 1] == '/') parent[--length] = 0;
  const char *slash = strrchr(parent, '/');
  size_t start = slash ? slash - parent + 1 : 0;
  parent[start] = 0;
  int descriptor = REAL(openat)(folder, start ? parent : ".", O_PATH | O_CLOEXEC);
  if (descriptor < 0) return false;
  bool is_known = path_of(descriptor, resolved);
  REAL(close)(descriptor);
  snprintf(resolved + strlen(resolved), PATH_MAX, "/%.*s", (int)(length - start), path + start);
  return is_known;
}

static char *location_of(const char *resolved) {
  const char *rest = below(root, resolved);
  return rest && *rest ? strdup(rest + 1) : NULL;
}

char *kd_locate(int folder, const char *path) {
  char resolved[2 * PATH_MAX];
  int saved_errno = errno;
  char *location = kd_is_watching() && resolve(folder, path, resolved) ? location_of(resolved) : NULL;
  errno = saved_errno;
  // Nothing has been done to the file yet, or learned of it, so another thread may go first.
  if (location) kd_reach(KD_BEFORE_CALL);
  return location;
}

char *kd_locate_open(int descriptor) {
  char path[PATH_MAX];
  struct stat info;
  if (!kd_is_watching() || fstat(descriptor, &info) != 0 || info.st_nlink == 0) return NULL;
  return path_of(descriptor, path) ? location_of(path) : NULL;
}

static bool is_device(const char *path) {
  const char *devices[] = {"/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/zero"};
  for (size_t index = 0; index < sizeof devices / sizeof *devices; index++)
    if (!strcmp(path, devices[index])) return true;
  return below("/dev/fd", path);
}

void kd_require_inside(int folder, const char *path) {
  char resolved[2 * PATH_MAX];
  if (!kd_is_watching() || is_device(path)) return;
  // In a missing folder of the containers the change simply fails.
  bool is_outside = resolve(folder, path, resolved)
      ? !below(root, resolved) : *path == '/' && !below(shown_root, path);
  if (is_outside) kd_tell(KD_WILL_LEAVE, path, NULL);
}

void kd_require_open_inside(int descriptor) {
  char path[PATH_MAX];
  if (kd_is_watching() && path_of(descriptor, path) && *path == '/' && !below(root, path))
    kd_tell(KD_WILL_LEAVE, path, NULL);
}

char *kd_locate_change(int folder, const char *path) {
  char *location = kd_locate(folder, path);
  if (!location) kd_require_inside(folder, path);
  return location;
}

// The system's libraries look for these, and do without them.
static bool is_system_setting(const char *path) { return below("/etc", path) || below("/sys", path); }

void kd_note_failed_open(int folder, const char *path) {
  if (errno != EACCES || !kd_is_watching()) return;
  char real[PATH_MAX], what[PATH_MAX];
  int descriptor = REAL(openat)(folder, path, O_PATH | O_CLOEXEC);
  bool is_known = descriptor >= 0 && path_of(descriptor, real);
  REAL(close)(descriptor);
  errno = EACCES;
  if (!is_known || below(root, real) || is_system_setting(real)) return;
  snprintf(what, sizeof what, "a read outside its containers (%s)", path);
  kd_tell(KD_UNSUPPORTED, what, NULL);
}

bool kd_exists(int folder, const char *path) {
  struct stat info;
  int saved_errno = errno;
  bool exists = fstatat(folder, path, &info, AT_SYMLINK_NOFOLLOW) == 0;
  errno = saved_errno;
  return exists;
}

void kd_will_look(int folder, const char *path, kd_file_event event) {
  if (!strstr(path, "Preferences") && !strstr(path, "/Groups/")) return;
  char *location = kd_locate(folder, path);
  kd_tell(event, location, NULL);
  free(location);
}

int access(const char *path, int mode) {
  kd_will_look(AT_FDCWD, path, KD_WILL_INSPECT);
  return REAL(access)(path, mode);
}

int stat(const char *path, struct stat *info) {
  kd_will_look(AT_FDCWD, path, KD_WILL_INSPECT);
  return fstatat(AT_FDCWD, path, info, 0);
}

// The way to the containers is made of links, which `resolvingSymlinksInPath` must not follow.
int lstat(const char *path, struct stat *info) {
  kd_will_look(AT_FDCWD, path, KD_WILL_INSPECT);
  return fstatat(AT_FDCWD, path, info, below(path, shown_root) ? 0 : AT_SYMLINK_NOFOLLOW);
}

char *realpath(const char *path, char *result) {
  char real[PATH_MAX], shown[PATH_MAX];
  if (!REAL(realpath)(path, real)) return NULL;
  const char *rest = below(root, real);
  snprintf(shown, sizeof shown, "%s%s", rest ? shown_root : "", rest ?: real);
  return result ? strcpy(result, shown) : strdup(shown);
}

DIR *opendir(const char *path) {
  kd_will_look(AT_FDCWD, path, KD_WILL_LIST);
  DIR *folder = REAL(opendir)(path);
  if (!folder) kd_note_failed_open(AT_FDCWD, path);
  return folder;
}

// A folder is given once before it is read.
FTSENT *fts_read(FTS *walk) {
  FTSENT *entry = REAL(fts_read)(walk);
  if (entry && entry->fts_info == FTS_D) kd_will_look(AT_FDCWD, entry->fts_path, KD_WILL_LIST);
  if (entry && entry->fts_info == FTS_DNR) {
    errno = entry->fts_errno;
    kd_note_failed_open(AT_FDCWD, entry->fts_path);
  }
  return entry;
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
