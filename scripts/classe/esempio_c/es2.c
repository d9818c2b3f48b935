/* Consegna di esempio: non è di una persona reale. */
#include <string.h>

long LenS(const char T[], const char C[]) {
    long migliore = 0;
    long inizio = 0;
    for (long i = 0; i < strlen(T); i++) {
        if (strchr(C, T[i]) == NULL) inizio = i + 1;
        else if (i + 1 - inizio > migliore) migliore = i + 1 - inizio;
    }
    return migliore
}
