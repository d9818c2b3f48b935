#include <stdio.h>

/* K è il `varia` dell'esercizio: lo definisce gioco, per ogni variante. */
int main(void) {
    int n, somma = 0;
    printf("Inserisci n: ");
    if (scanf("%d", &n) != 1) return 1;
    for (int multiplo = K; multiplo <= n; multiplo += K) somma += multiplo;
    printf("%d\n", somma);
    return 0;
}
