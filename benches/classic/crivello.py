# The list is grown by append, as in the Lua version; no slice assignment.
def crivello(n: int) -> int:
    primo = []
    for _ in range(n + 1):
        primo.append(True)
    quanti = 0
    for i in range(2, n + 1):
        if primo[i]:
            quanti += 1
            for j in range(i * i, n + 1, i):
                primo[j] = False
    return quanti


def main() -> None:
    totale = 0
    for _ in range(100):
        totale += crivello(100000)
    print("crivello", totale)


main()
