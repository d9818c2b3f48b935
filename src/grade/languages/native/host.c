/* Loads a submission that was built as a library, and calls its `main`. As a forker it does so in a
   new child for each case; sandbox/forker.rs describes the messages. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CONTROL = 3, MAX_INSTRUCTIONS = 512, MAX_VARIABLES = 32, MAX_REQUEST = 1 << 16, NOT_LOADED = 87 };

void gioco_start(void), gioco_watch(int);

static struct {
    uint32_t own_id;
    struct sock_filter instructions[MAX_INSTRUCTIONS];
} filter;
static unsigned short filter_length;
static char request[MAX_REQUEST];
/* The settings in the request, and then what was inherited. */
static char *environment[MAX_VARIABLES];

static void answer(int32_t number) {
    if (write(CONTROL, &number, sizeof number) != sizeof number) _exit(1);
}

/* `putenv` would allocate, and under the address sanitizer each new size of block costs a child as
   much as a small case does. */
static void add_to_environment(char *settings) {
    int count = 0;
    for (char *setting; count < MAX_VARIABLES - 1 && (setting = strsep(&settings, " "));)
        if (*setting) environment[count++] = setting;
    for (char **inherited = environ; count < MAX_VARIABLES - 1 && *inherited; inherited++)
        environment[count++] = *inherited;
    environ = environment;
}

/* Whether the child is now as confined as any program. */
static int confine(void) {
    char *rest;
    rlim_t seconds = strtoull(request, &rest, 10), bytes = strtoull(rest, &rest, 10);
    add_to_environment(rest);

    uint32_t own_id = (uint32_t)getpid();
    for (int i = 0; i < filter_length; i++)
        if (filter.instructions[i].k == filter.own_id) filter.instructions[i].k = own_id;
    struct sock_fprog program = {filter_length, filter.instructions};
    return close(CONTROL) == 0 && setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
           setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1}) == 0 &&
           setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes}) == 0 &&
           (filter_length == 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0);
}

/* Returns only in a confined child. */
static void fork_for_each_case(void) {
    ssize_t size = read(CONTROL, &filter, sizeof filter);
    if (size < (ssize_t)sizeof filter.own_id || size == sizeof filter) _exit(1);
    filter_length = (unsigned short)(((size_t)size - sizeof filter.own_id) / sizeof *filter.instructions);
    answer(0);
    for (pid_t child = 0;;) {
        size = read(CONTROL, request, sizeof request - 1);
        if (child > 0) waitpid(child, NULL, 0);
        if (size <= 0) _exit(0);
        request[size] = '\0';
        child = fork();
        if (child == 0) break;
        answer(child);
        siginfo_t ended;
        if (child < 0 || waitid(P_PID, (id_t)child, &ended, WEXITED | WNOWAIT) != 0) _exit(1);
        answer(ended.si_code == CLD_EXITED ? ended.si_status << 8 : ended.si_status);
    }
    if (!confine()) raise(SIGKILL);
}

static int digit(char hexadecimal) { return hexadecimal <= '9' ? hexadecimal - '0' : hexadecimal - 'a' + 10; }

/* Gives their number, with the program's own name. */
static int take_arguments(const char *coded, char ***arguments) {
    static char bytes[MAX_REQUEST / 2], *words[MAX_REQUEST / 2];
    int count = 0;
    words[count++] = "programma";
    for (char *next = bytes, *start = bytes; coded && *coded; coded += 2) {
        *next = (char)(digit(coded[0]) * 16 + digit(coded[1]));
        if (!*next++) words[count++] = start, start = next;
    }
    *arguments = words;
    return count;
}

int main(int count, char **arguments) {
    if (getenv("GIOCO_FORKER")) {
        fork_for_each_case();
        count = take_arguments(getenv("GIOCO_ARGUMENTS"), &arguments);
    }
    gioco_start();
    void *library = dlopen(getenv("GIOCO_LIBRARY"), RTLD_NOW);
    int (*own_main)(int, char **, char **) = NULL;
    if (library) *(void **)&own_main = dlsym(library, "main");
    if (!own_main) _exit(NOT_LOADED);
    if (getenv("GIOCO_LOAD_ONLY")) _exit(0);
    gioco_watch(1);
    return own_main(count, arguments, environ);
}
