#pragma once
#include "internal.h"

long kd_futex(int *word, int operation, int value, const struct timespec *time);
