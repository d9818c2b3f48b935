/* Makes Windows' C library behave as support.c expects. windows.rs knows what still differs.

   That library has no way to put a function behind `stdout`. So kit.rs has the linker wrap each function that
   prints, and the wrapper notes any read that has come before it. */

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* <windows.h> would be the stand-in that submissions get. */
typedef struct { int new_mode; } StartupInfo;
unsigned __stdcall SetErrorMode(unsigned);
int __stdcall WideCharToMultiByte(unsigned, unsigned long, const wchar_t *, int, char *, int, const char *, int *);
int __wgetmainargs(int *, wchar_t ***, wchar_t ***, int, StartupInfo *);

void gioco_note_reads(void);
int gioco_has_paused(void);

enum { NO_DIALOGS = 3, UTF8 = 65001, INPUT_BYTES = 32 << 20 };
#define CRASHED 0xC0000409

void *__real_malloc(size_t);
size_t __real_fwrite(const void *, size_t, size_t, FILE *);

static char *input;
static long input_size;
static int is_noting, heap_byte = -1;

/* By itself `abort` ends with 3, which is any program's exit status. */
static void crash(int number) {
    (void)number;
    _exit((int)CRASHED);
}

void gioco_be_like_linux(void) {
    SetErrorMode(NO_DIALOGS);
    signal(SIGABRT, crash);
    _fmode = _O_BINARY;
    for (int stream = 0; stream <= 2; stream++) _setmode(stream, _O_BINARY);
}

/* All of the input fits one buffer, so a read always moves the stream's pointer. */
void gioco_start_noting(void) {
    input_size = _filelength(0);
    input = __real_malloc((size_t)input_size + 1);
    if (!input || _read(0, input, (unsigned)input_size) != input_size || _lseek(0, 0, SEEK_SET) != 0) abort();
    setvbuf(stdin, NULL, _IOFBF, (size_t)(input_size < INPUT_BYTES ? input_size + 4096 : INPUT_BYTES));
    is_noting = 1;
}

int gioco_input_at(long position) { return position < input_size ? (unsigned char)input[position] : EOF; }

void gioco_put(const char *bytes, size_t size) { __real_fwrite(bytes, 1, size, stdout); }

/* `ftell` asks the system, which is too slow for each character. Both of Microsoft's libraries start a
   `FILE` with the pointer into its buffer. */
static void before_printing(FILE *stream) {
    static char *last_pointer;
    static int last_end;
    if (!is_noting || stream != stdout) return;
    char *pointer;
    memcpy(&pointer, stdin, sizeof pointer);
    if (pointer != last_pointer || feof(stdin) != last_end || gioco_has_paused()) gioco_note_reads();
    last_pointer = pointer;
    last_end = feof(stdin);
}

#define WRAPPED(Result, name, parameters, arguments, stream) \
    Result __real_##name parameters;                         \
    Result __wrap_##name parameters {                        \
        before_printing(stream);                             \
        return __real_##name arguments;                      \
    }

/* MinGW's own `printf`, which kit.rs asks for, prints through `fputc`. */
WRAPPED(int, fputc, (int c, FILE *stream), (c, stream), stream)
WRAPPED(int, putc, (int c, FILE *stream), (c, stream), stream)
WRAPPED(int, putchar, (int c), (c), stdout)
WRAPPED(int, puts, (const char *text), (text), stdout)
WRAPPED(int, fputs, (const char *text, FILE *stream), (text, stream), stream)
WRAPPED(size_t, fwrite, (const void *bytes, size_t size, size_t count, FILE *stream), (bytes, size, count, stream), stream)

/* These two are reached without <stdio.h>, and as `printf_s`. */
int __wrap_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = __mingw_vfprintf(stdout, format, arguments);
    va_end(arguments);
    return count;
}

int __wrap_fprintf(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = __mingw_vfprintf(stream, format, arguments);
    va_end(arguments);
    return count;
}

/* With the newer library, `printf_s` is an inline function over this. */
int __wrap___stdio_common_vfprintf_s(unsigned long long options, FILE *stream, const char *format, void *locale,
                                     va_list arguments) {
    (void)options, (void)locale;
    return __mingw_vfprintf(stream, format, arguments);
}

void gioco_fill_heap(int byte) { heap_byte = byte; }

void *__wrap_malloc(size_t size) {
    void *block = __real_malloc(size);
    return block && heap_byte >= 0 ? memset(block, heap_byte, size) : block;
}

int __real_main(int, char **, char **);

/* The library's own arguments are in a code page, with `*` expanded. */
int __wrap_main(int count, char **arguments, char **environment) {
    wchar_t **wide, **wide_environment;
    StartupInfo startup = {0};
    if (__wgetmainargs(&count, &wide, &wide_environment, 0, &startup) != 0) abort();
    arguments = calloc((size_t)count + 1, sizeof *arguments);
    arguments[0] = "programma";
    for (int i = 1; i < count; i++) {
        int size = WideCharToMultiByte(UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        arguments[i] = __real_malloc((size_t)size);
        WideCharToMultiByte(UTF8, 0, wide[i], -1, arguments[i], size, NULL, NULL);
    }
    return __real_main(count, arguments, environment);
}
