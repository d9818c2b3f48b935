def serie(s: str, ammessi: set[str]) -> int:
    migliore, corrente = 0, 0
    for i in range(len(s)):
        if s[i] in ammessi:
            corrente += 1
            if corrente > migliore:
                migliore = corrente
        else:
            corrente = 0
    return migliore


def main() -> None:
    lettere, pezzi, x = "abcdefghilmnopqrstuvz", [], 11
    for _ in range(200000):
        x = x * 48271 % 2147483647
        pezzi.append(lettere[x % 21])
    s, h = "".join(pezzi), 0
    for giro in range(40):
        ammessi = set()
        for k in range(10 + giro % 10):
            ammessi.add(lettere[(giro + k) % 21])
        h = (h * 31 + serie(s, ammessi)) % 1000000007
    print("testo", h)


main()
