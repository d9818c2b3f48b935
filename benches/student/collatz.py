record, campione, vetta = 0, 0, 0
for partenza in range(1, 100_001):
    n, passi = partenza, 0
    while n != 1:
        if n % 2 == 0:
            n = n // 2
        else:
            n = 3 * n + 1
            vetta = max(vetta, n)
        passi += 1
    if passi > record:
        record = passi
        campione = partenza
print(f"{campione} fa {record} passi; il massimo è {vetta}")
