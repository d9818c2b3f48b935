def ordina(v: list[int], da: int, a: int) -> None:
    if da >= a:
        return
    perno, i, j = v[da], da, a
    while i <= j:
        while v[i] < perno:
            i += 1
        while v[j] > perno:
            j -= 1
        if i <= j:
            v[i], v[j] = v[j], v[i]
            i += 1
            j -= 1
    ordina(v, da, j)
    ordina(v, i, a)


def main() -> None:
    n, x, v = 600000, 42, []
    for _ in range(n):
        x = x * 48271 % 2147483647
        v.append(x % 1000000)
    ordina(v, 0, n - 1)
    h = 0
    for e in v:
        h = (h * 31 + e) % 1000000007
    print("ordina", h)


main()
