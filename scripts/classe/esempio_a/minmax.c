/* Consegna di esempio: non è di una persona reale. */
void MinMax(float A[], long n) {
    long imin = 0, imax = 0;
    float min = A[0], max = A[0];
    for (long i = 0; i < n; i++) {
        if (A[i] < min) { min = A[i]; imin = i; }
        if (A[i] > max) { max = A[i]; imax = i; }
    }
    float t = A[imin];
    A[imin] = A[imax];
    A[imax] = t;
}
