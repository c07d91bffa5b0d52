#pragma once
#include "internal.h"

// Returns 0, or the errno with which the watcher refuses. A null location is not reported.
int kd_tell(kd_file_event event, const char *location, const char *other);
bool kd_is_watching(void);
