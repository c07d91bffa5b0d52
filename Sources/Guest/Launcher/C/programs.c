// An app on a phone starts no program and signals none. The sandbox would only make the call
// fail, and the launch would go on as it never does; these end it, at the app's line.
#include "watch.h"
#include <limits.h>

static int refuse_program(const char *path) {
  char what[PATH_MAX];
  snprintf(what, sizeof what, "another program (%s)", path);
  kd_tell(KD_UNSUPPORTED, what, NULL);
  return kd_fail(EPERM);
}

int posix_spawn(pid_t *child, const char *path, ...) {
  refuse_program(path);
  return EPERM;
}

int posix_spawnp(pid_t *child, const char *name, ...) __attribute__((alias("posix_spawn")));

int execv(const char *path, char *const words[]) { return refuse_program(path); }
int execvp(const char *name, char *const words[]) { return refuse_program(name); }

int execve(const char *path, char *const words[], char *const variables[]) {
  return refuse_program(path);
}

// The command is not quoted, since it may hold a secret.
int system(const char *command) { return refuse_program("a shell"); }

FILE *popen(const char *command, const char *mode) {
  refuse_program("a shell");
  return NULL;
}

int kill(pid_t process, int number) {
  if (process == getpid()) {
    pid_t real = kd_system_call(SYS_getpid, 0, 0, 0, 0, 0, 0);
    return kd_system_call(SYS_kill, real, number, 0, 0, 0, 0);
  }
  kd_tell(KD_UNSUPPORTED, "a signal to another process", NULL);
  return kd_fail(EPERM);
}
