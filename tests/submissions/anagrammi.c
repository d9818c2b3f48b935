#include <stdio.h>

int main(void) {
    char a[31], b[31];
    int conti[26] = {0}, uguali = 1;
    printf("Inserisci due parole: ");
    scanf("%30s %30s", a, b);
    for (int i = 0; a[i]; i++) conti[a[i] - 'a']++;
    for (int i = 0; b[i]; i++) conti[b[i] - 'a']--;
    for (int i = 0; i < 26; i++) if (conti[i] != 0) uguali = 0;
    printf("%d\n", uguali);
    return 0;
}
