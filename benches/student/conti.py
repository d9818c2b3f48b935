from dataclasses import dataclass

CLIENTI = 200


@dataclass
class Conto:
    numero: int
    saldo: float
    movimenti: int = 0


conti: list[Conto] = []
contatori = {"versamenti": 0, "prelievi": 0, "bonifici": 0, "rifiuti": 0}
x = 2024


def a_caso(n: int) -> int:
    global x
    x = x * 16807 % 2147483647
    return x % n


def versa(conto: Conto, importo: float) -> None:
    conto.saldo += importo
    conto.movimenti += 1


def preleva(conto: Conto, importo: float) -> bool:
    if conto.saldo < importo:
        return False
    conto.saldo -= importo
    conto.movimenti += 1
    return True


for numero in range(1, CLIENTI + 1):
    conti.append(Conto(numero, 1000.0))

for _ in range(365):
    for _ in range(2000):
        conto = conti[a_caso(CLIENTI)]
        importo = a_caso(50_000) / 100
        scelta = a_caso(3)
        esito = "rifiuti"
        if scelta == 0:
            versa(conto, importo)
            esito = "versamenti"
        elif scelta == 1:
            if preleva(conto, importo):
                esito = "prelievi"
        elif preleva(conto, importo):
            versa(conti[a_caso(CLIENTI)], importo)
            esito = "bonifici"
        contatori[esito] += 1
    for conto in conti:
        conto.saldo += conto.saldo * 0.02 / 365

totale, ricco = 0.0, conti[0]
for conto in conti:
    totale += conto.saldo
    if conto.saldo > ricco.saldo:
        ricco = conto
for nome, quanti in contatori.items():
    print(f"{nome}: {quanti}")
print(f"in banca: {totale:.2f} euro")
print(f"il più ricco è il conto {ricco.numero}: {ricco.saldo:.2f} euro, {ricco.movimenti} movimenti")
