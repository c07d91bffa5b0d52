#pragma once
#include "internal.h"

// Ends the locks that closing a descriptor ends.
void kd_release_locks(int descriptor);
