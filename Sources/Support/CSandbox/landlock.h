// Landlock's three system calls, which Swift cannot make. The kernel's numbers are repeated here,
// since the headers that keydrill is built with may be older than the kernel that it runs on.
#pragma once
#ifdef __linux__
#include <stdint.h>
#include <unistd.h>

enum { KD_CREATE_RULESET = 444, KD_ADD_RULE = 445, KD_RESTRICT_SELF = 446 };

// Negative where there is no Landlock.
static inline int kd_landlock_version(void) { return syscall(KD_CREATE_RULESET, NULL, 0, 1); }

static inline int kd_landlock_create(uint64_t file_rights, uint64_t scopes) {
  uint64_t attributes[] = {file_rights, 0, scopes};
  return syscall(KD_CREATE_RULESET, attributes, sizeof attributes, 0);
}

static inline int kd_landlock_allow(int ruleset, int file, uint64_t rights) {
  struct __attribute__((packed)) {
    uint64_t rights;
    int32_t file;
  } rule = {rights, file};
  return syscall(KD_ADD_RULE, ruleset, 1, &rule, 0);
}

// Binds only the calling thread, and what it starts.
static inline int kd_landlock_enter(int ruleset) { return syscall(KD_RESTRICT_SELF, ruleset, 0); }
#endif
