QUANTI = 80_000


def fondi(sinistra: list[int], destra: list[int]) -> list[int]:
    risultato: list[int] = []
    i, j = 0, 0
    while i < len(sinistra) and j < len(destra):
        if sinistra[i] <= destra[j]:
            risultato.append(sinistra[i])
            i += 1
        else:
            risultato.append(destra[j])
            j += 1
    return risultato + sinistra[i:] + destra[j:]


def ordina_per_fusione(v: list[int]) -> list[int]:
    if len(v) <= 1:
        return v
    m = len(v) // 2
    return fondi(ordina_per_fusione(v[:m]), ordina_per_fusione(v[m:]))


numeri: list[int] = []
x = 42
for _ in range(QUANTI):
    x = x * 16807 % 2147483647
    numeri.append(x % 1_000_000)

ordinati = ordina_per_fusione(numeri)
controllo = 0
for n in ordinati:
    controllo = (controllo * 31 + n) % 1_000_003
print(f"minimo {ordinati[0]}, massimo {ordinati[QUANTI - 1]}")
print(f"controllo: {controllo}")
