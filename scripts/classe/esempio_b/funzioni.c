/* Consegna di esempio: non è di una persona reale. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long *Ric(const int V[], long n, int x, long *nj) {
    long *posti = malloc(n * sizeof *posti);
    long k = 0;
    for (long p = 0; p < n; p++) {
        if (x == V[p]) {
            posti[k] = p;
            k++;
        }
    }
    *nj = k;
    if (k > 0) return posti;
    free(posti);
    return NULL;
}

void MinMax(float A[], long n) {
    long imin = 0, imax = 0;
    float min = A[0], max = 0;
    for (long i = 0; i < n; i++) {
        if (A[i] < min) { min = A[i]; imin = i; }
        if (A[i] > max) { max = A[i]; imax = i; }
    }
    float t = A[imin];
    A[imin] = A[imax];
    A[imax] = t;
}

long LenS(const char T[], const char C[]) {
    long record = 0;
    for (const char *p = T; *p; p++) {
        long lunga = strspn(p, C);
        record = lunga > record ? lunga : record;
    }
    return record;
}

int Saddle(int n, const float M[][n]) {
    for (int d = 0; d < n; d++) {
        int ok = 1, k = 0;
        while (ok && k < n) {
            ok = M[d][k] <= M[d][d] && M[k][d] >= M[d][d];
            k++;
        }
        if (ok) return d;
    }
    return -1;
}

int main(void) {
    printf("%ld\n", LenS("prova", "aeiou"));
    return 0;
}
