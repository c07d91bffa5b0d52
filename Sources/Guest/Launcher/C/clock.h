#pragma once
#include "internal.h"

// Each reading takes a microsecond.
void kd_read_clock(clockid_t clock, struct timespec *time);
int64_t kd_deadline_at(const struct timespec *time);
int64_t kd_deadline_after(const struct timespec *delay);

int64_t kd_next_timer(void);
void kd_fire_timers(void);
void kd_forget_timer(int descriptor);
void kd_save_events(void);
void kd_restore_events(void);
