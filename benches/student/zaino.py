OGGETTI = 380
pesi: list[int] = []
prezzi: list[int] = []
x = 11
for _ in range(OGGETTI):
    x = x * 16807 % 2147483647
    pesi.append(x % 50 + 1)
    x = x * 16807 % 2147483647
    prezzi.append(x % 100 + 1)

for capienza in range(1000, 4001, 1000):
    migliore = [[0] * (capienza + 1) for _ in range(OGGETTI + 1)]
    for i in range(1, OGGETTI + 1):
        peso, prezzo = pesi[i - 1], prezzi[i - 1]
        for spazio in range(capienza + 1):
            if peso > spazio:
                migliore[i][spazio] = migliore[i - 1][spazio]
            else:
                migliore[i][spazio] = max(migliore[i - 1][spazio], migliore[i - 1][spazio - peso] + prezzo)
    presi, resto = 0, capienza
    for i in range(OGGETTI, 0, -1):
        if migliore[i][resto] != migliore[i - 1][resto]:
            presi += 1
            resto -= pesi[i - 1]
    print(f"capienza {capienza}: {presi} oggetti, {migliore[OGGETTI][capienza]} euro")
