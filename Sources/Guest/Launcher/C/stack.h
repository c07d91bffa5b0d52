#pragma once
#include "internal.h"

// Notes where the calling thread's stack ends, and gives it another for signals.
void kd_prepare_thread(void);
uint64_t kd_offset(uintptr_t address);
bool kd_is_in_library(const void *address, const char *name, const void *cache[2]);
bool kd_is_dispatch(const void *address);
