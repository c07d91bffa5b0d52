// Passes what happens to a file on to the Swift side.
#include "watch.h"

static int (*watcher)(kd_file_event, const char *, const char *);
static bool is_paused;

void kd_watch_files(int (*watch)(kd_file_event, const char *, const char *)) { watcher = watch; }
void kd_pause_watch(bool pauses) { is_paused = pauses; }
bool kd_is_watching(void) { return watcher && !is_paused; }

int kd_tell(kd_file_event event, const char *location, const char *other) {
  if (!kd_is_watching() || !location) return 0;
  int saved_errno = errno, code = watcher(event, location, other);
  errno = code ?: saved_errno;
  return code;
}
