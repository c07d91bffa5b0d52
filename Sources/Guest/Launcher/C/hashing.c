// Gives Swift's hashing the seed that keydrill chose, before anything has been hashed.
#include "internal.h"

__attribute__((constructor(101))) static void seed_hashing(void) {
  // The runtime's two seed words. Its deterministic mode, which keydrill sets, leaves them zero.
  uint64_t *words = dlsym(RTLD_DEFAULT, "_swift_stdlib_Hashing_parameters");
  const char *seed = getenv("KEYDRILL_HASH_SEED");
  if (!words) abort();
  words[0] = seed ? strtoull(seed, NULL, 10) : 0;
}
