// A location is a path below the containers' folder.
#pragma once
#include "internal.h"
#include <limits.h>
#include <sys/file.h>
#include <sys/stat.h>

enum { KD_MOST_DESCRIPTORS = 1024 };

// These give null outside the containers, and while nothing watches. The caller frees the result.
char *kd_locate(int folder, const char *path);
char *kd_locate_open(int descriptor);
// As `kd_locate`, for a path that is about to change. One outside the containers ends the launch.
char *kd_locate_change(int folder, const char *path);
// These end the launch if the file is outside the containers, and are no chance for another thread.
void kd_require_inside(int folder, const char *path);
void kd_require_open_inside(int descriptor);
// Ends the launch if it was the sandbox that has just refused to open `path`.
void kd_note_failed_open(int folder, const char *path);
bool kd_exists(int folder, const char *path);
// Lets the watcher bring a preferences file or a shared file up to date before the build looks.
void kd_will_look(int folder, const char *path, kd_file_event event);
