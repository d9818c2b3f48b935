import sys

n = int(sys.stdin.readline())
totali: dict[str, int] = {}
quanti: dict[str, int] = {}
for _ in range(n):
    nome, voto = sys.stdin.readline().split()
    if nome not in totali:
        totali[nome] = 0
        quanti[nome] = 0
    totali[nome] += int(voto)
    quanti[nome] += 1
for nome in sorted(totali):
    print(f"{nome:<12} {quanti[nome]:5} {totali[nome] / quanti[nome]:6.2f}")
