#include "fuzz/pages.h"

#include <glib.h>
#include <link.h>
#include <malloc.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGE = 2 << 20, HEAP_SIZE = 30 << 20 };

static char *round_down(char *address) { return address - (uintptr_t)address % PAGE; }
static char *round_up(char *address) { return round_down(address + PAGE - 1); }

// The copy takes the code's place in one system call, so this may be a part of what it moves.
static void replace_code(char *start, size_t size) {
  char *room = mmap(NULL, size + PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED)
    return;
  char *copy = round_up(room);
  if (madvise(copy, size, MADV_HUGEPAGE) == 0) {
    memcpy(copy, start, size);
    __builtin___clear_cache(copy, copy + size);
    if (mprotect(copy, size, PROT_READ | PROT_EXEC) == 0)
      mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, start);
  }
  munmap(room, size + PAGE);
}

// The program itself has no name, and holds MLIR if that was linked statically.
static int enlarge_object(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size, (void)data;
  if (*object->dlpi_name && !strstr(object->dlpi_name, "libMLIR."))
    return 0;
  for (unsigned i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    char *start = GSIZE_TO_POINTER(object->dlpi_addr + segment->p_vaddr);
    char *end = round_down(start + segment->p_memsz);
    if (segment->p_type == PT_LOAD && segment->p_flags == (PF_R | PF_X) && round_up(start) < end)
      replace_code(round_up(start), end - round_up(start));
  }
  return 0;
}

void pages_enlarge_code(void) { dl_iterate_phdr(enlarge_object, NULL); }

void pages_enlarge_heap(void) {
  mallopt(M_MMAP_THRESHOLD, HEAP_SIZE + PAGE);
  mallopt(M_TRIM_THRESHOLD, 4 * HEAP_SIZE);
  char *heap = g_malloc(HEAP_SIZE);
  madvise(round_up(heap), HEAP_SIZE - PAGE, MADV_HUGEPAGE);
  g_free(heap);
}
