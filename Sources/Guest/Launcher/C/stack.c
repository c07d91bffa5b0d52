// Finds the return addresses that lie in the build, as offsets from its start.
#include "stack.h"
#include <execinfo.h>
#include <link.h>
#include <malloc.h>

extern const char __executable_start[], etext[];

enum { SIGNAL_STACK = 64 << 10 };

static __thread uintptr_t stack_top;
static const void *concurrency[2];
static uintptr_t heap_bottom;

// Libraries have allocated by now, so the heap starts as much lower as malloc holds.
__attribute__((constructor)) static void note_heap(void) {
  heap_bottom = (uintptr_t)sbrk(0) - mallinfo2().arena;
}

struct search {
  const char *name;
  const void **range;
};

static int note_range(struct dl_phdr_info *library, size_t size, void *context) {
  struct search *search = context;
  if (!strstr(library->dlpi_name, search->name)) return 0;
  for (int index = 0; index < library->dlpi_phnum; index++) {
    const ElfW(Phdr) *segment = &library->dlpi_phdr[index];
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
    search->range[0] = (char *)library->dlpi_addr + segment->p_vaddr;
    search->range[1] = (char *)search->range[0] + segment->p_memsz;
  }
  return 1;
}

bool kd_is_in_library(const void *address, const char *name, const void *cache[2]) {
  if (!cache[0]) dl_iterate_phdr(note_range, &(struct search){name, cache});
  return address >= cache[0] && address < cache[1];
}

static bool is_concurrency(uintptr_t address) {
  return kd_is_in_library((void *)address, "/libswift_Concurrency.so", concurrency);
}

bool kd_is_dispatch(const void *address) {
  static const void *library[2];
  return kd_is_in_library(address, "/libdispatch.so", library);
}

__attribute__((constructor)) static void find_dispatch(void) { kd_is_dispatch(NULL); }

static bool is_in_build(uintptr_t address) {
  return address >= (uintptr_t)__executable_start && address < (uintptr_t)etext;
}

uint64_t kd_offset(uintptr_t address) { return address - (uintptr_t)__executable_start; }

static void note_stack(void) {
  pthread_attr_t attributes;
  void *bottom;
  size_t size;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  stack_top = (uintptr_t)bottom + size;
  is_concurrency(0);
}

void kd_prepare_thread(void) {
  note_stack();
  sigaltstack(&(stack_t){.ss_sp = malloc(SIGNAL_STACK), .ss_size = SIGNAL_STACK}, NULL);
}

static bool holds_two_words(uintptr_t address, uintptr_t bottom, uintptr_t top) {
  return address % 8 == 0 && address >= bottom && address < top && top - address >= 16;
}

// An async function's callers are not on the stack but in a chain of contexts, each of which
// begins with its parent and the address to resume at. Contexts are on the heap.
static size_t add_async_callers(uintptr_t context, uint64_t *addresses, size_t count) {
  uintptr_t heap_top = (uintptr_t)sbrk(0);
  for (int step = 0; step < KD_MOST_FRAMES && count < KD_MOST_FRAMES; step++) {
    if (!holds_two_words(context, heap_bottom, heap_top)) break;
    const uintptr_t *head = (uintptr_t *)context;
    if (is_in_build(head[1])) addresses[count++] = kd_offset(head[1]) + 1;
    else if (!is_concurrency(head[1])) break;
    context = head[0];
  }
  return count;
}

// SQLite calls back into the build, and has no frame pointers to follow back out.
static bool is_sqlite(uintptr_t address) {
  static const void *library[2];
  return keydrill_install_sqlite && kd_is_in_library((void *)address, "/libsqlite3.so", library);
}

size_t kd_site(uint64_t *addresses) {
  size_t count = 0;
  bool is_build_frame = true;
  uintptr_t *frame = __builtin_frame_address(0);
  while (count < KD_MOST_FRAMES) {
    uintptr_t caller = frame[1], above = frame[0] & ((1ULL << 56) - 1);
    if (is_build_frame && is_concurrency(caller) && above - (uintptr_t)frame < (1 << 20)) {
      size_t extended = add_async_callers(frame[-1], addresses, count);
      if (extended > count) return extended;
    }
    if (is_sqlite(caller)) return kd_slow_site(addresses);
    is_build_frame = is_in_build(caller);
    if (is_build_frame) addresses[count++] = kd_offset(caller);
    // A library built without frame pointers leaves anything at all here.
    if (!holds_two_words(above, (uintptr_t)frame + 1, stack_top)) break;
    frame = (uintptr_t *)above;
  }
  return count;
}

size_t kd_slow_site(uint64_t *addresses) {
  void *frames[2 * KD_MOST_FRAMES];
  size_t count = 0;
  int depth = backtrace(frames, 2 * KD_MOST_FRAMES);
  for (int index = 0; index < depth && count < KD_MOST_FRAMES; index++)
    if (is_in_build((uintptr_t)frames[index]))
      addresses[count++] = kd_offset((uintptr_t)frames[index]);
  return count;
}
