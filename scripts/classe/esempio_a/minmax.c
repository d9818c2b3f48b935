/* Consegna di esempio: non è di una persona reale. */
void MinMax(float A[], long n) {
    float *minimo = A, *massimo = A;
    for (float *p = A + 1; p < A + n; p++) {
        if (*p < *minimo) minimo = p;
        if (*p > *massimo) massimo = p;
    }
    float t = *minimo;
    *minimo = *massimo;
    *massimo = t;
}
