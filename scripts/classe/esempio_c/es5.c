/* Consegna di esempio: non è di una persona reale. */
#include <stdlib.h>

long *Ric(const int V[], long n, int x, long *nj) {
    int volte = 0;
    for (int i = 0; i < n; i++) volte += V[i] == x;
    *nj = volte;
    if (!volte) return NULL;
    long *indici = malloc(volte * sizeof(int));
    while (n-- > 0)
        if (V[n] == x) indici[--volte] = n;
    return indici;
}
