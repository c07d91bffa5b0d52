// Makes the code that every launch runs cheap to inherit.
#include "pages.h"
#include <link.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

// fork leaves out the page tables of code that is mapped from a file, so each child faults it in
// again, which is a tenth of a launch. A copy in private memory is inherited, in huge pages
// where there are any. If a step fails, the file's mapping simply stays.
static void replace_with_copy(char *start, size_t size) {
  size_t room = size + HUGE_PAGE;
  char *area = mmap(NULL, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED) return;
  char *copy = area + (((uintptr_t)start - (uintptr_t)area) % HUGE_PAGE);
  madvise(area, room, MADV_HUGEPAGE);
  memcpy(copy, start, size);
  __builtin___clear_cache(copy, copy + size);
  if (mprotect(copy, size, PROT_READ | PROT_EXEC) == 0)
    mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, start);
  munmap(area, room);
}

static int copy_code(struct dl_phdr_info *library, size_t size, void *context) {
  const char *name = library->dlpi_name;
  bool is_hot = strstr(name, "/libswiftCore.so") || strstr(name, "/libFoundation.so");
  uintptr_t page = sysconf(_SC_PAGESIZE);
  for (int index = 0; is_hot && index < library->dlpi_phnum; index++) {
    const ElfW(Phdr) *segment = &library->dlpi_phdr[index];
    if (segment->p_type != PT_LOAD || segment->p_flags != (PF_R | PF_X)) continue;
    uintptr_t start = library->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
    start = (start + page - 1) / page * page;
    if (end > start + page) replace_with_copy((char *)start, (end - start) / page * page);
  }
  return 0;
}

void kd_keep_code_mapped(void) { dl_iterate_phdr(copy_code, NULL); }
