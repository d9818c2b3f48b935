from collections import deque

LATO = 150
LABIRINTI = 22
DIREZIONI = [(-1, 0), (1, 0), (0, -1), (0, 1)]
x = 7


def crea_labirinto() -> list[list[str]]:
    global x
    griglia = [["."] * LATO for _ in range(LATO)]
    for r in range(LATO):
        for c in range(LATO):
            x = x * 16807 % 2147483647
            if x % 100 < 25:
                griglia[r][c] = "#"
    griglia[0][0] = "."
    griglia[LATO - 1][LATO - 1] = "."
    return griglia


def cerca_uscita(griglia: list[list[str]]) -> int:
    distanza = [[-1] * LATO for _ in range(LATO)]
    distanza[0][0] = 0
    coda = deque([(0, 0)])
    while coda:
        r, c = coda.popleft()
        for dr, dc in DIREZIONI:
            nr, nc = r + dr, c + dc
            if 0 <= nr < LATO and 0 <= nc < LATO and griglia[nr][nc] != "#" and distanza[nr][nc] == -1:
                distanza[nr][nc] = distanza[r][c] + 1
                coda.append((nr, nc))
    return distanza[LATO - 1][LATO - 1]


risolti, totale = 0, 0
for _ in range(LABIRINTI):
    passi = cerca_uscita(crea_labirinto())
    if passi >= 0:
        risolti += 1
        totale += passi
print(f"risolti {risolti} labirinti su {LABIRINTI}")
print(f"passi in tutto: {totale}")
