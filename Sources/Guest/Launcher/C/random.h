#pragma once
#include "internal.h"

void kd_note_random_device(int descriptor, const char *path);
