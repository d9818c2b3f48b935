/* Linked with every C and C++ submission: it notes reads, and supplies what beginners' compilers have. */

#define _GNU_SOURCE
#include <ctype.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define WEAK __attribute__((weak))
/* A function that takes the library's place, unless the student has one of that name. A weak one does not
   on Windows, where kit.rs has the linker wrap each of these. */
#ifdef _WIN32
#define REPLACED(name) __wrap_##name
#else
#define REPLACED(name) WEAK name
#endif
#define UNCHECKED __attribute__((no_sanitize_address))

/* Without /proc, the sanitizers cannot read their settings from the environment. */
#ifdef __linux__
#define SHARED_OPTIONS "exitcode=86:disable_coredump=0:symbolize=0:print_summary=0:color=never"
#else
#define SHARED_OPTIONS "exitcode=86:abort_on_error=0:color=never"
#endif

UNCHECKED const char *__asan_default_options(void) {
    return SHARED_OPTIONS ":detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0"
                          ":detect_stack_use_after_return=1:max_uar_stack_size_log=16"
                          ":malloc_context_size=0:quarantine_size_mb=16:max_allocation_size_mb=1024"
                          ":detect_odr_violation=0";
}

UNCHECKED const char *__ubsan_default_options(void) { return SHARED_OPTIONS; }

/* Reads are noted among the output, with the marks that transcript.rs looks for. */

static long noted_position;
static int is_noting, noted_end, has_paused, has_exited;
void gioco_note_reads(void);

#if defined(__GLIBC__)

static char pending[1 << 14];
static size_t pending_size;

static void send_pending(void) {
    for (size_t sent = 0; sent < pending_size;) {
        ssize_t count = write(STDOUT_FILENO, pending + sent, pending_size - sent);
        if (count <= 0) break;
        sent += (size_t)count;
    }
    pending_size = 0;
}

static void put(const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (pending_size == sizeof pending) send_pending();
        pending[pending_size++] = bytes[i];
    }
}

static int input_at(long position) {
    unsigned char byte;
    return pread(STDIN_FILENO, &byte, 1, position) == 1 ? byte : EOF;
}

static ssize_t write_output(void *cookie, const char *bytes, size_t size) {
    (void)cookie;
    gioco_note_reads();
    put(bytes, size);
    if (has_exited) send_pending();
    return (ssize_t)size;
}

static void start_noting(void) {
    /* Once a stream has been positioned, `ftell` needs no system call. */
    fseek(stdin, 0, SEEK_SET);
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_output});
    setvbuf(stdout, NULL, _IONBF, 0);
}

/* The C library fills new blocks with the complement of this setting. */
static void fill_heap(int byte) { mallopt(M_PERTURB, byte ^ 0xFF); }

#elif defined(_WIN32)

/* windows.c has these. */
void gioco_put(const char *, size_t), gioco_start_noting(void), gioco_fill_heap(int), gioco_be_like_linux(void);
int gioco_input_at(long);
#define put gioco_put
#define input_at gioco_input_at
#define start_noting gioco_start_noting
#define fill_heap gioco_fill_heap
static void send_pending(void) { fflush(stdout); }

#else

static void put(const char *bytes, size_t size) { (void)bytes, (void)size; }
static int input_at(long position) { return (void)position, '\n'; }
static void start_noting(void) {}
static void fill_heap(int byte) { (void)byte; }
static void send_pending(void) {}

#endif

void gioco_note_reads(void) {
    long position = ftell(stdin);
    int is_at_end = feof(stdin), took_something = 0;
    for (long i = noted_position; i < position && !took_something; i++) took_something = !isspace(input_at(i));
    if (position != noted_position || is_at_end != noted_end || has_paused)
        put(took_something ? "\0\036gioco+" : "\0\036gioco-", 8);
    noted_position = position;
    noted_end = is_at_end;
    has_paused = 0;
}

__attribute__((destructor)) static void finish_noting(void) {
    if (!is_noting) return;
    gioco_note_reads();
    send_pending();
    has_exited = 1;
}

static void note_pause(void) { has_paused = 1; }
int gioco_has_paused(void) { return has_paused; }

/* On Windows this drops the rest of the line, which at a keyboard is the line end just typed. */
static void flush_input(void) {
    long position = ftell(stdin);
    if (!getenv("GIOCO_FLUSH_INPUT") || position <= 0 || input_at(position - 1) == '\n') return;
    while (input_at(position) == ' ') position++, getchar();
    if (input_at(position) == '\n') getchar();
}

/* What a variable holds before it is given a value; unset.rs adds the calls. */

static int fill_byte, fill_only = -1;

void *gioco_fill(int number, void *variable, size_t size) {
    return memset(variable, fill_only < 0 || fill_only == number ? fill_byte : 0, size);
}

static int number_in(const char *setting, int otherwise) {
    const char *value = getenv(setting);
    return value ? atoi(value) : otherwise;
}

void gioco_count_leaks(void), gioco_watch(int), gioco_settle(const volatile void *);

/* Called before any of the submission's code. */
void gioco_start(void) {
    /* Like the other static buffers here, it spares each case an allocation. */
    static char input_buffer[4096];
    setvbuf(stdin, input_buffer, _IOFBF, sizeof input_buffer);
#ifdef _WIN32
    gioco_be_like_linux();
#endif
    fill_byte = number_in("GIOCO_FILL", 0);
    fill_only = number_in("GIOCO_FILL_ONLY", -1);
    if (getenv("GIOCO_FILL_HEAP")) fill_heap(number_in("GIOCO_FILL_HEAP", 0));
    if (!getenv("GIOCO_FUNCTION")) start_noting(), is_noting = 1;
    if (getenv("GIOCO_LEAKS")) gioco_count_leaks();
}

/* host.c starts each case itself. */
__attribute__((constructor(101))) static void start_alone(void) {
    if (!getenv("GIOCO_LIBRARY")) gioco_start(), gioco_watch(1);
}

/* prelude.rs sends these four here. */

/* The case's own numbers, round and round. */
int gioco_rand(void) {
    static char *next;
    if (!next || !*next++) next = getenv("GIOCO_DRAWS");
    return next ? (int)strtol(next, &next, 10) : rand();
}

int gioco_fflush(FILE *stream) {
    if (stream == stdin) return flush_input(), 0;
    int outcome = fflush(stream);
    send_pending();
    return outcome;
}

/* A program that keeps asking after the end of its input is waiting for Enter. */
int gioco_getchar(void) {
    static unsigned ends;
    note_pause();
    int next = getchar();
    return next == EOF && ++ends % 1000 == 0 ? '\n' : next;
}

/* The library's own is out of the address sanitizer's sight. */
char *gioco_gets(char *line) {
    int next = getchar();
    if (next == EOF) return NULL;
    char *end = line;
    for (; next != EOF && next != '\n'; next = getchar()) *end++ = (char)next;
    *end = '\0';
    return line;
}

/* Commands do nothing, and nobody is there to press a key. */

int REPLACED(system)(const char *command) {
    if (command && tolower((unsigned char)command[0]) == 'p') note_pause();
    return 0;
}

int REPLACED(getch)(void) { return note_pause(), '\r'; }
int REPLACED(_getch)(void) { return note_pause(), '\r'; }
int REPLACED(getche)(void) { return note_pause(), '\r'; }
void REPLACED(clrscr)(void) {}

/* Seeding from the clock would give a different mark each time. */
void REPLACED(srand)(unsigned seed) { (void)seed; }

void REPLACED(Sleep)(unsigned milliseconds) { (void)milliseconds; }
int REPLACED(SetConsoleOutputCP)(unsigned page) { return page != 0; }

#ifndef _WIN32

WEAK int stricmp(const char *first, const char *second) { return strcasecmp(first, second); }
WEAK int strcmpi(const char *first, const char *second) { return strcasecmp(first, second); }

WEAK char *strlwr(char *text) {
    for (char *c = text; *c; c++) *c = (char)tolower((unsigned char)*c);
    return text;
}

WEAK char *strupr(char *text) {
    for (char *c = text; *c; c++) *c = (char)toupper((unsigned char)*c);
    return text;
}

WEAK char *strrev(char *text) {
    for (size_t left = 0, right = strlen(text); left + 1 < right; left++, right--) {
        char kept = text[left];
        text[left] = text[right - 1];
        text[right - 1] = kept;
    }
    return text;
}

/* Only in base 10 has a number a sign. */
WEAK char *itoa(int number, char *text, int base) {
    int is_negative = base == 10 && number < 0;
    unsigned rest = is_negative ? -(unsigned)number : (unsigned)number;
    char *end = text;
    do *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base];
    while ((rest /= (unsigned)base) > 0);
    if (is_negative) *end++ = '-';
    *end = '\0';
    return strrev(text);
}

/* Visual C's `scanf`, in which a size follows the address of each text or character. */
static int scan_sized(FILE *stream, const char *format, va_list arguments) {
    enum { MAX_TARGETS = 12 };
    void *to[MAX_TARGETS] = {0};
    const char *next = format;
    for (int count = 0; count < MAX_TARGETS && (next = strchr(next, '%'));) {
        int is_stored = next[1] != '*' && next[1] != '%';
        next += 1 + strspn(next + 1, "*0123456789hlLz");
        if (!*next) break;
        if (is_stored) to[count++] = va_arg(arguments, void *);
        if (is_stored && strchr("sc[", *next)) (void)va_arg(arguments, unsigned);
        next++;
    }
    return fscanf(stream, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]);
}

WEAK int scanf_s(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = scan_sized(stdin, format, arguments);
    va_end(arguments);
    return count;
}

WEAK int fscanf_s(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = scan_sized(stream, format, arguments);
    va_end(arguments);
    return count;
}

WEAK int fopen_s(FILE **stream, const char *path, const char *mode) { return !(*stream = fopen(path, mode)); }

/* The system's own folder for these is out of reach. */
WEAK FILE *tmpfile(void) {
    FILE *stream = fopen(".temporaneo", "w+");
    remove(".temporaneo");
    return stream;
}

#endif

/* A function's arguments and results travel as wire.rs describes. */

static int results;
static char given[1 << 12];
static size_t given_size;

static void send_given(void) {
    if (write(results, given, given_size) != (ssize_t)given_size) abort();
    given_size = 0;
}

static void give_text(const char *text) {
    for (; *text; text++) {
        if (given_size == sizeof given) send_given();
        given[given_size++] = *text;
    }
}

/* From here on, what the student prints goes nowhere. */
void gioco_begin(void) {
#ifdef _WIN32
    int nowhere = open("NUL", O_WRONLY);
#else
    int nowhere = open("/dev/null", O_WRONLY);
#endif
    gioco_watch(0);
    results = dup(STDOUT_FILENO);
    if (results < 0 || nowhere < 0 || dup2(nowhere, STDOUT_FILENO) < 0) abort();
}

static int take_digit(void) {
    int digit = getchar();
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

long gioco_take_count(void) {
    long count;
    if (scanf("%ld:", &count) != 1) abort();
    return count;
}

static unsigned char take_byte(void) {
    int high = take_digit();
    return (unsigned char)(high * 16 + take_digit());
}

/* A block is exactly as large as its contents, so that one step past it is caught. */
void *gioco_room(long size) { return calloc(1, (size_t)size); }
void gioco_release(void *block) { free(block); }

void *gioco_take(long *size) {
    if ((*size = gioco_take_count()) < 0) return NULL;
    unsigned char *block = gioco_room(*size);
    for (long i = 0; i < *size; i++) block[i] = take_byte();
    return block;
}

/* The student may have made an array shorter than the prototype's. */
void gioco_take_into(void *place, long room) {
    for (long i = 0, size = gioco_take_count(); i < size; i++) {
        unsigned char byte = take_byte();
        if (i < room) ((unsigned char *)place)[i] = byte;
    }
}

/* Tells a crash inside the function from one in reading what it returned. */
void gioco_returned(void) {
    gioco_watch(0);
    give_text("returned\n");
    send_given();
}

void gioco_give(const void *block, long size) {
    static const char digits[] = "0123456789abcdef";
    gioco_settle(block);
    if (!block) give_text("null");
    for (long i = 0; block && i < size; i++) {
        unsigned char byte = ((const unsigned char *)block)[i];
        give_text((char[]){digits[byte / 16], digits[byte % 16], '\0'});
    }
    give_text("\n");
}

/* `room` is negative if only the terminator ends the text. */
void gioco_give_text(const char *text, long room) {
    long size = 0;
    while (text && size != room && text[size]) size++;
    gioco_give(text, size);
}

void gioco_give_count(const void *block, long count) {
    char digits[24];
    gioco_settle(block);
    snprintf(digits, sizeof digits, "%ld\n", count);
    give_text(block ? digits : "null\n");
}

void gioco_end(void) {
    give_text("end\n");
    send_given();
}
