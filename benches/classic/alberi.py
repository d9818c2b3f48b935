from __future__ import annotations


class Nodo:
    __slots__ = ("dx", "sx", "valore")

    def __init__(self, valore: int, sx: Nodo | None, dx: Nodo | None) -> None:
        self.valore = valore
        self.sx = sx
        self.dx = dx


def crea(p: int) -> Nodo:
    if p == 0:
        return Nodo(1, None, None)
    return Nodo(p, crea(p - 1), crea(p - 1))


def somma(t: Nodo) -> int:
    if t.sx is None:
        return t.valore
    return t.valore + somma(t.sx) + somma(t.dx)  # type: ignore[arg-type]  # a node has both children or none


def main() -> None:
    vecchio, totale = crea(15), 0
    for _ in range(200):
        totale += somma(crea(11))
    for _ in range(20):
        totale += somma(crea(14))
    print("alberi", totale + somma(vecchio))


main()
