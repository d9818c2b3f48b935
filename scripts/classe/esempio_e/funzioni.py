# Consegna di esempio: non è di una persona reale.


def MinMax(A: list[float], n: int) -> None:
    i, j = A.index(min(A)), A.index(max(A))
    A[i], A[j] = A[j], A[i]


def LenS(T: str, C: str) -> int:
    migliore = corrente = 0
    for lettera in T:
        if lettera in C:
            corrente += 1
        else:
            migliore = max(migliore, corrente)
            corrente = 0
    return migliore


def Saddle(n: int, M: list[list[float]]) -> int:
    for j in range(n):
        if max(M[j]) == min(riga[j] for riga in M):
            return j
    return -1


def Ric(V: list[int], n: int, x: int, nj: list[int]) -> list[int] | None:
    nj[0] = V.count(x)
    return [i for i in range(n) if V[i] == x] or None
