// The way to the kernel past this program's own `syscall`.
#include "internal.h"

HIDES(syscall)

long kd_system_call(long number, long a, long b, long c, long d, long e, long f) {
  return REAL(syscall)(number, a, b, c, d, e, f);
}
