/* Consegna di esempio: non è di una persona reale. */
void MinMax(float A[], long n) {
    int basso = 0;
    int alto = 0;
    for (int i = 1; i <= n; i++) {
        if (A[basso] > A[i]) basso = i;
        else if (A[alto] < A[i]) alto = i;
    }
    float primo = A[basso], secondo = A[alto];
    A[alto] = primo;
    A[basso] = secondo;
}
