/* Consegna di esempio: non è di una persona reale. */
#include <stdio.h>
#include <stdlib.h>

long *Ric(const int V[], long n, int x, long *nj) {
    long quanti = 0;
    for (long i = 0; i < n; i++)
        if (V[i] == x) quanti++;
    *nj = 0;
    if (quanti == 0) return NULL;
    long *indici = malloc(quanti * sizeof(long));
    for (long i = 0; i < n; i++)
        if (V[i] == x) indici[(*nj)++] = i;
    return indici;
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
    long migliore = 0, corrente = 0;
    for (long i = 0; T[i] != '\0'; i++) {
        int trovato = 0;
        for (long j = 0; C[j] != '\0'; j++)
            if (C[j] == T[i]) trovato = 1;
        if (trovato) corrente += trovato;
        else corrente = 0;
        if (corrente > migliore) migliore = corrente;
    }
    return migliore;
}

int Saddle(int n, const float M[][n]) {
    for (int j = n - 1; j >= 0; j--) {
        float max = M[j][0], min = M[0][j];
        for (int k = 0; k < n; k++) {
            if (M[j][k] > max) max = M[j][k];
            if (M[k][j] < min) min = M[k][j];
        }
        if (max == min) return j;
    }
    return -1;
}

int main(void) {
    printf("%ld\n", LenS("prova", "aeiou"));
    return 0;
}
