// Every source of randomness follows the launch's seed. Fit for a drill, and for nothing else.
#include "random.h"
#include <sys/random.h>

HIDES(read)

static uint64_t state, first_state;
static bool is_random_device[1024];

static void restart(void) {
  state = first_state;
  srandom(first_state ^ first_state >> 32);
}

void kd_seed(uint64_t seed) {
  first_state = seed;
  restart();
}

// Only for the end of a launch. `random()` shows its state by no other means than its next number.
bool kd_has_used_seed(void) {
  if (state != first_state) return true;
  long next = random();
  restart();
  return next != random();
}

// SplitMix64.
void kd_fill_random(void *bytes, size_t count) {
  for (size_t done = 0; done < count; done += 8) {
    uint64_t mixed = state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    mixed ^= mixed >> 31;
    memcpy((char *)bytes + done, &mixed, count - done < 8 ? count - done : 8);
  }
}

ssize_t getrandom(void *bytes, size_t count, unsigned flags) {
  kd_fill_random(bytes, count);
  return count;
}

int getentropy(void *bytes, size_t count) {
  kd_fill_random(bytes, count);
  return 0;
}

// `UUID()` reads one of these.
void kd_note_random_device(int descriptor, const char *path) {
  if ((unsigned)descriptor < sizeof is_random_device)
    is_random_device[descriptor] = !strcmp(path, "/dev/urandom") || !strcmp(path, "/dev/random");
}

ssize_t read(int descriptor, void *bytes, size_t count) {
  bool is_random = (unsigned)descriptor < sizeof is_random_device && is_random_device[descriptor];
  return is_random ? getrandom(bytes, count, 0) : REAL(read)(descriptor, bytes, count);
}

void arc4random_buf(void *bytes, size_t count) { kd_fill_random(bytes, count); }

uint32_t arc4random(void) {
  uint32_t number;
  kd_fill_random(&number, sizeof number);
  return number;
}

uint32_t arc4random_uniform(uint32_t limit) { return (uint64_t)arc4random() * limit >> 32; }

// Foundation and libcrypto mix the process id into what they make up. No real process has this one.
enum { CONSTANT_ID = (1 << 22) + 1 };

pid_t getpid(void) { return CONSTANT_ID; }

// The main thread is the one whose id is the process's.
pid_t gettid(void) {
  static __thread pid_t id;
  if (id) return id;
  id = kd_system_call(SYS_gettid, 0, 0, 0, 0, 0, 0);
  return id == kd_system_call(SYS_getpid, 0, 0, 0, 0, 0, 0) ? (id = CONSTANT_ID) : id;
}
