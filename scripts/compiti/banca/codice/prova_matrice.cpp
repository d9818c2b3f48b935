#include <iostream>

int main() {
    int m[10][10], righe, colonne, riga = -1, colonna = -1;
    std::cin >> righe >> colonne;
    riempi(m, righe, colonne);
    for (int r = 0; r < righe; r++)
        for (int c = 0; c < colonne; c++) std::cout << m[r][c] << (c + 1 < colonne ? " " : "\n");
    trova_massimo(m, righe, colonne, riga, colonna);
    std::cout << "massimo in " << riga << " " << colonna << "\n";
}
