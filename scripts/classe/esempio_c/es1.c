/* Consegna di esempio: non è di una persona reale. */
void MinMax(float A[], long n)
{
    long p = 0, q = 0;
    float piccolo = A[0], grande = 0;
    for (long k = 0; k < n; k++)
    {
        if (A[k] < piccolo)
        {
            piccolo = A[k];
            p = k;
        }
        if (A[k] > grande)
        {
            grande = A[k];
            q = k;
        }
    }
    float aiuto = A[p]; // scambio
    A[p] = A[q];
    A[q] = aiuto;
}
