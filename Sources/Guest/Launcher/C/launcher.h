// What the Swift side of a build's process uses. These files replace functions of libc, so they
// are linked into the builds that keydrill compiles and never into keydrill. Linux only.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma clang assume_nonnull begin

// Descriptors that keydrill hands over: its socket, and the folder of the containers.
enum { KD_SOCKET = 3, KD_CONTAINERS = 4 };
enum { KD_MOST_FRAMES = 48 };
static const bool KD_REPLACES_LIBC = true;

// process.c
void kd_prepare_parent(void);
// Sets up those of the optional modules that the build has.
void kd_prepare_modules(void);
// Returns true in a new child. In the parent it returns false when that child has ended.
bool kd_fork(int *status);
void kd_post(const void *_Nullable bytes, size_t count);
void kd_flush(void);
_Noreturn void kd_finish(void);
_Noreturn void kd_finish_with_parent(void);
// Whether a fork would copy all of the launch: it has one thread, and no file is open.
bool kd_can_pause(void);
// Makes a launch ready to be the parent of others.
void kd_pause(void);
bool kd_child_finished(void);
size_t kd_child_site(uint64_t *addresses);
void kd_capture_output(void (*printed)(const void *bytes, size_t count));

// stack.c: return addresses inside the build. The slow way also sees through C libraries.
size_t kd_site(uint64_t *addresses);
size_t kd_slow_site(uint64_t *addresses);

// scheduler.c and clock.c. Times are nanoseconds since the clock began.
static const int64_t KD_NEVER = INT64_MAX;
// `idle` runs when every thread waits. It must make work, move the clock or end the process.
void kd_on_idle(void (*idle)(int64_t next_deadline));
void kd_note_progress(void);
int64_t kd_now(void);
void kd_advance(int64_t time);
// How many times every thread has been waiting.
int kd_round(void);
bool kd_is_main_thread(void);
// 0 for the main thread. The others get theirs in the order in which they first ask.
int kd_thread_number(void);

// Where the order of work may change. Between jobs no thread is at work, so none can stand aside.
typedef enum __attribute__((enum_extensibility(closed))) {
  KD_BEFORE_CALL, KD_AFTER_CALL, KD_JOB_BEGINS, KD_JOB_QUEUED, KD_BETWEEN_JOBS,
} kd_point;
void kd_on_point(void (*reached)(kd_point point));
void kd_reach(kd_point point);
// From true to the matching false, the running thread passes every point.
void kd_keep_turn(bool keeps);
// Whether another thread could run if this one stood aside.
bool kd_has_rival(void);
// Lets the others run until they all wait, and through any timer that is due within a second.
void kd_stand_aside(void);

// random.c
void kd_seed(uint64_t seed);
bool kd_has_used_seed(void);
void kd_fill_random(void *_Nullable bytes, size_t count);

// watch.c and file_paths.c
typedef enum __attribute__((enum_extensibility(closed))) {
  KD_WILL_READ, KD_WILL_OPEN, KD_WILL_CREATE, KD_WILL_CREATE_NEW, KD_WILL_EMPTY,
  KD_DID_OPEN, KD_DID_WRITE, KD_DID_COPY, KD_DID_CLOSE,
  KD_WILL_REMOVE, KD_WILL_MOVE, KD_WILL_LINK, KD_WILL_MAKE_FOLDER, KD_DID_REMOVE_FOLDER,
  KD_WILL_LOCK, KD_WILL_TRY_LOCK, KD_WILL_SHARE, KD_WILL_TRY_SHARE, KD_DID_UNLOCK,
  KD_WILL_LOCK_RANGE, KD_WILL_ASK_FOR_HOLDER,
  // Only for what may be a preferences file or an app group's.
  KD_WILL_INSPECT, KD_WILL_LIST,
  // The path of these is one outside the containers, and the name of a call that is not modelled.
  KD_WILL_LEAVE, KD_UNSUPPORTED,
  // This has no path.
  KD_DID_TRY_NETWORK,
} kd_file_event;
// `watch` returns 0 or an errno. Its paths are below the containers' folder. `other` is the target
// of a move or the original of a copy.
void kd_watch_files(
    int (*_Nullable watch)(kd_file_event event, const char *path, const char *_Nullable other));
// The watcher's own use of files must not be watched.
void kd_pause_watch(bool pauses);
// Visits everything below the containers' folder, each folder after what is in it.
void kd_list_files(void *context, void (*visit)(void *context, const char *path, bool is_folder));

#pragma clang assume_nonnull end
