Matrice = list[list[float]]


def crea(n: int, seme: int) -> Matrice:
    return [[(i * seme + j) % 17 / 8.0 for j in range(n)] for i in range(n)]


def prodotto(a: Matrice, b: Matrice, n: int) -> Matrice:
    c = []
    for i in range(n):
        ai, riga = a[i], []
        for j in range(n):
            s = 0.0
            for k in range(n):
                s += ai[k] * b[k][j]
            riga.append(s)
        c.append(riga)
    return c


def main() -> None:
    n, totale = 150, 0.0
    a, b = crea(n, 3), crea(n, 5)
    for _ in range(10):
        c = prodotto(a, b, n)
        for i in range(n):
            for j in range(n):
                totale += c[i][j]
    print(f"matrici {totale:.3f}")


main()
