#pragma once
#include "internal.h"

// Lets other threads run until `ready` is true, or until the deadline. Returns whether it is.
bool kd_wait(bool (*ready)(void *), void *context, int64_t deadline);
// Yields now and then, so that a loop which polls cannot starve the thread that it waits for.
void kd_count_spin(void);
bool kd_is_alone(void);
