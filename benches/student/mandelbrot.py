LARGHEZZA = 540
ALTEZZA = 360
LIMITE = 100


def iterazioni(cx: float, cy: float) -> int:
    x, y = 0.0, 0.0
    n = 0
    while n < LIMITE and x**2 + y**2 <= 4:
        x, y = x**2 - y**2 + cx, 2 * x * y + cy
        n += 1
    return n


dentro, totale = 0, 0
for riga in range(ALTEZZA):
    for colonna in range(LARGHEZZA):
        n = iterazioni(3 * colonna / LARGHEZZA - 2, 2 * riga / ALTEZZA - 1)
        totale += n
        if n == LIMITE:
            dentro += 1
print(f"punti dentro: {dentro}")
print(f"iterazioni: {totale}")
