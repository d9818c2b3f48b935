#include <stdio.h>

/* K è il `varia` dell'esercizio. */
int main(void) {
    int n, passi = 0;
    printf("Inserisci n: ");
    if (scanf("%d", &n) != 1) return 1;
    for (; n >= K; n /= K) passi++;
    printf("%d\n", passi);
    return 0;
}
