#include <stdio.h>

int valore(int carta) { return (carta - 1) % 13 == 0 ? 14 : (carta - 1) % 13 + 1; }
int seme(int carta) { return (carta - 1) / 13; }

/* Un numero che è più grande per la mano migliore. */
long forza(const int mano[5]) {
    int quante[15] = {0}, colore = 1, scala = 0, alta = 0, bassa = 0, tris = 0, poker = 0, sola = 0, suo_seme = 0;
    for (int i = 0; i < 5; i++) {
        quante[valore(mano[i])]++;
        if (seme(mano[i]) != seme(mano[0])) colore = 0;
    }
    for (int v = 2; v <= 14; v++) {
        if (quante[v] == 1) sola = v;
        if (quante[v] == 2) { bassa = alta; alta = v; }
        if (quante[v] == 3) tris = v;
        if (quante[v] == 4) poker = v;
    }
    quante[1] = quante[14];
    for (int v = 5; v <= 14; v++)
        if (quante[v] && quante[v - 1] && quante[v - 2] && quante[v - 3] && quante[v - 4]) scala = sola = v;
    for (int i = 0; i < 5; i++) if (valore(mano[i]) == sola) suo_seme = 3 - seme(mano[i]);
    int livello = scala && colore ? 8 : poker ? 7 : tris && alta ? 6 : colore ? 5 : scala ? 4 : tris ? 3 : bassa ? 2 : alta ? 1 : 0;
    int prima = poker ? poker : tris ? tris : alta;
    return (((livello * 15L + prima) * 15 + bassa) * 15 + sola) * 4 + suo_seme;
}

int main(void) {
    int carte[20];
    long forze[4];
    for (int i = 0; i < 20; i++) scanf("%d", &carte[i]);
    for (int g = 0; g < 4; g++) forze[g] = forza(carte + 5 * g);
    for (int posto = 0; posto < 4; posto++) {
        int migliore = 0;
        for (int g = 1; g < 4; g++) if (forze[g] > forze[migliore]) migliore = g;
        printf("%d\n", migliore + 1);
        forze[migliore] = -1;
    }
    return 0;
}
