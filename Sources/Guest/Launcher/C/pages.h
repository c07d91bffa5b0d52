#pragma once
#include "internal.h"

void kd_keep_code_mapped(void);
