/* Consegna di esempio: non è di una persona reale. */
long LenS(const char T[], const char C[]) {
    long migliore = 0, corrente = 0;
    for (long i = 0; T[i] != '\0'; i++) {
        int trovato = 0;
        for (long j = 0; C[j] != '\0'; j++)
            if (C[j] == T[i]) trovato = 1;
        if (trovato) corrente += trovato;
        else {
            if (corrente > migliore) migliore = corrente;
            corrente = 0;
        }
    }
    return migliore;
}
