// The Swift runtime, Foundation and libdispatch make some system calls by number.
#include "file_names.h"
#include "locks.h"
#include <sys/random.h>

long syscall(long number, ...) {
  long a[6];
  va_list list;
  va_start(list, number);
  for (int index = 0; index < 6; index++) a[index] = va_arg(list, long);
  va_end(list);
  switch (number) {
  case SYS_futex: return kd_futex((int *)a[0], a[1], a[2], (void *)a[3]);
  case SYS_gettid: return gettid();
  case SYS_getrandom: return getrandom((void *)a[0], a[1], a[2]);
  case SYS_renameat2: return kd_rename(a[0], (char *)a[1], a[2], (char *)a[3], a[4]);
  default: return kd_system_call(number, a[0], a[1], a[2], a[3], a[4], a[5]);
  }
}
