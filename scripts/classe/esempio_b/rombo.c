/* Consegna di esempio: non è di una persona reale. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n;
    printf("Lato del quadrato: ");
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++)
            printf("%d", abs(i - n / 2) + abs(j - n / 2) <= n / 2);
        printf("\n");
    }
    return 0;
}
