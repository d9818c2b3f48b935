LATO = 60
griglia = [[0] * LATO for _ in range(LATO)]
x = 5
for i in range(LATO):
    for j in range(LATO):
        x = x * 75 % 65537
        if x % 3 == 0:
            griglia[i][j] = 1


def vicini(i: int, j: int) -> int:
    vivi = 0
    for di in range(-1, 2):
        for dj in range(-1, 2):
            vivi += griglia[(i + di + LATO) % LATO][(j + dj + LATO) % LATO]
    return vivi - griglia[i][j]


for generazione in range(1, 251):
    nuova = [[0] * LATO for _ in range(LATO)]
    vive = 0
    for i in range(LATO):
        for j in range(LATO):
            n = vicini(i, j)
            if n == 3 or n == 2 and griglia[i][j] == 1:
                nuova[i][j] = 1
                vive += 1
    griglia = nuova
    print(f"generazione {generazione}: {vive}")
