from conto import Conto  # type: ignore[import-not-found]

conto = Conto()
for parola in input().split():
    importo = int(parola)
    if importo > 0:
        conto.deposita(importo)
    elif not conto.preleva(-importo):
        print("rifiutato")
    print(conto.saldo())
