// Linked with every C++ submission: it sends `cout` through C's `stdout`, where reads are noted.

#include <cstdio>
#include <iostream>

namespace {

class ToStandardOutput : public std::streambuf {
    int_type overflow(int_type next) override { return next == EOF ? 0 : std::fputc(next, stdout); }

    std::streamsize xsputn(const char *bytes, std::streamsize size) override {
        return static_cast<std::streamsize>(std::fwrite(bytes, 1, static_cast<std::size_t>(size), stdout));
    }
};

struct Redirection {
    std::ios_base::Init streams;

    // The buffer is never freed, because a submission's destructors may still print.
    Redirection() { std::cout.rdbuf(new ToStandardOutput); }
};

Redirection redirection __attribute__((init_priority(101)));

} // namespace

// Buffers of their own would hide from support.c how far the program has read.
#if defined(_WIN32)
extern "C" bool __wrap__ZNSt8ios_base15sync_with_stdioEb(bool) { return true; }
#elif defined(__GLIBCXX__)
bool std::ios_base::sync_with_stdio(bool) { return true; }
#endif
