def piazza(r: int, n: int, col: list[bool], d1: list[bool], d2: list[bool]) -> int:
    if r == n:
        return 1
    modi = 0
    for c in range(n):
        if not col[c] and not d1[r + c] and not d2[r - c + n]:
            col[c] = True
            d1[r + c] = True
            d2[r - c + n] = True
            modi += piazza(r + 1, n, col, d1, d2)
            col[c] = False
            d1[r + c] = False
            d2[r - c + n] = False
    return modi


def main() -> None:
    n = 12
    print("regine", piazza(0, n, [False] * n, [False] * (2 * n), [False] * (2 * n)))


main()
