/* Consegna di esempio: non è di una persona reale. */
#include <stdlib.h>

long *Ric(const int V[], long n, int x, long *nj) {
    long quanti = 0;
    for (long i = 0; i < n; i++)
        if (V[i] == x) quanti++;
    *nj = 0;
    if (quanti == 0) return NULL;
    long *indici = malloc(quanti * sizeof(int));
    for (long i = 0; i < n; i++)
        if (V[i] == x) indici[(*nj)++] = i;
    return indici;
}
