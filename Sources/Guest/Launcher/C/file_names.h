#pragma once
#include "internal.h"

int kd_rename(int from_folder, const char *from, int to_folder, const char *to, unsigned flags);
void kd_empty_containers(void);
