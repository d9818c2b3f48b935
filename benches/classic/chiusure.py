from collections.abc import Callable

Funzione = Callable[[int], int]


def mappa(v: list[int], f: Funzione) -> list[int]:
    r = []
    for e in v:
        r.append(f(e))
    return r


def filtra(v: list[int], f: Callable[[int], bool]) -> list[int]:
    r = []
    for e in v:
        if f(e):
            r.append(e)
    return r


def riduci(v: list[int], f: Callable[[int, int], int], acc: int) -> int:
    for e in v:
        acc = f(acc, e)
    return acc


def sommatore(k: int) -> Funzione:
    return lambda x: x + k


def componi(f: Funzione, g: Funzione) -> Funzione:
    return lambda x: g(f(x))


def contatore() -> Callable[[], int]:
    n = 0

    def prossimo() -> int:
        nonlocal n
        n += 1
        return n

    return prossimo


def main() -> None:
    v, h = list(range(1, 21)), 0
    for giro in range(1, 60001):
        prossimo = contatore()
        f = componi(sommatore(giro), lambda x: x * 2 + prossimo())
        w = filtra(mappa(v, f), lambda x: x % 4 != 0)
        h = riduci(w, lambda a, x: (a * 31 + x) % 1000003, h)
    print("chiusure", h)


main()
