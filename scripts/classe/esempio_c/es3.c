/* Consegna di esempio: non è di una persona reale. */
#include <stdio.h>
#include <stdlib.h>

void main() {
    int n;
    printf("Lato del quadrato: ");
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++)
            printf("%d", abs(2 * i - n + 1) + abs(2 * j - n + 1) <= n);
        printf("\n");
    }
    system("pause");
}
