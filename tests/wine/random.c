/* Rust's library takes random bytes from a DLL that Windows has and Wine 8 lacks. */

#include <stddef.h>

unsigned char __stdcall SystemFunction036(void *, unsigned long);

__declspec(dllexport) int __stdcall ProcessPrng(void *bytes, size_t size) {
    return SystemFunction036(bytes, (unsigned long)size);
}
