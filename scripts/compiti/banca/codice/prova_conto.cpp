#include <iostream>

int main() {
    Conto conto;
    for (int importo; std::cin >> importo;) {
        if (importo > 0) conto.deposita(importo);
        else if (!conto.preleva(-importo)) std::cout << "rifiutato\n";
        std::cout << conto.saldo() << "\n";
    }
}
