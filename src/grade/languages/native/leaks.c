/* Counts the blocks that a submission has lost, for the rule "libera la memoria".

   The sanitizer's own search needs to trace the process, which the sandbox forbids. So its hooks note each
   block here. At the end a block is lost unless it was freed, given back to the caller, or belongs to one of
   the system's libraries, which keep some for good. */

#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __ELF__
#include <link.h>
#endif

#define WEAK __attribute__((weak))
#define UNCHECKED __attribute__((no_sanitize_address))

WEAK int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                                   void (*)(const volatile void *));

/* A lent block is a node of a list that the function may only have meant to read. */
enum State { GONE, OWNED, LENT };
enum { TABLE_BITS = 21, TABLE_SIZE = 1 << TABLE_BITS, MAX_DEPTH = 100 };

/* An address is never taken out: the allocator soon uses it again. */
static struct Block {
    uintptr_t address;
    uint32_t size, state;
} *table;
static long addresses, counts[3];
static int is_watching, is_unreliable, has_used_lent;

static struct Block *find(uintptr_t address) {
    size_t place = (size_t)((uint64_t)address * 0x9E3779B97F4A7C15u >> (64 - TABLE_BITS));
    while (table[place].address && table[place].address != address) place = (place + 1) % TABLE_SIZE;
    return &table[place];
}

static void add(const volatile void *address, size_t size, enum State state) {
    if (!table || addresses > TABLE_SIZE / 4 * 3) return;
    struct Block *block = find((uintptr_t)address);
    addresses += !block->address;
    counts[block->state]--, counts[state]++;
    *block = (struct Block){(uintptr_t)address, (uint32_t)size, state};
}

static void allocated(const volatile void *address, size_t size) {
    if (is_watching) add(address, size, OWNED);
}

/* It has been freed, or given back. */
void gioco_settle(const volatile void *address) {
    struct Block *block = table && address ? find((uintptr_t)address) : NULL;
    if (!block || block->state == GONE) return;
    has_used_lent |= block->state == LENT;
    counts[block->state]--;
    block->state = GONE;
}

/* With `is_given`, the function must free it or give it back whatever it does with the others. */
void gioco_lend(const void *node, int is_given) { add(node, 0, is_given ? OWNED : LENT); }

void gioco_watch(int is_on) { is_watching = is_on; }

/* prelude.rs sends C++'s `exit` here. It destroys no local variable, and that is not the student's leak. */
void gioco_exit(int status) {
    is_unreliable = 1;
    exit(status);
}

#ifdef __ELF__

UNCHECKED static void settle_all_named_in(uintptr_t start, size_t size, int depth) {
    const size_t step = sizeof(uintptr_t);
    for (uintptr_t word = (start + step - 1) / step * step; word + step <= start + size; word += step) {
        uintptr_t named = *(const uintptr_t *)word;
        struct Block *block = named ? find(named) : NULL;
        if (!block || block->state != OWNED) continue;
        gioco_settle((void *)named);
        if (depth < MAX_DEPTH) settle_all_named_in(named, block->size, depth + 1);
    }
}

static int settle_library(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size, (void)unused;
    const char *name = library->dlpi_name;
    if (!strstr(name, "/libc.") && !strstr(name, "/libc-") && !strstr(name, "c++.so") && !strstr(name, "/ld-")) return 0;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            settle_all_named_in(library->dlpi_addr + segment->p_vaddr, segment->p_memsz, 0);
    }
    return 0;
}

#endif

/* program.rs looks for this line. */
static void report(void) {
    is_watching = 0;
#ifdef __ELF__
    if (counts[OWNED] > 0) dl_iterate_phdr(settle_library, NULL);
#endif
    long lost = counts[OWNED] + (has_used_lent ? counts[LENT] : 0);
    if (!is_unreliable) fprintf(stderr, "\n\036gioco lost %ld", lost);
}

/* Before the submission is loaded, so that the count comes after its destructors. */
void gioco_count_leaks(void) {
    if (!__sanitizer_install_malloc_and_free_hooks) return;
    table = calloc(TABLE_SIZE, sizeof *table);
    __sanitizer_install_malloc_and_free_hooks(allocated, gioco_settle);
    atexit(report);
}
