def main() -> None:
    sillabe = ["ba", "ce", "di", "fo", "gu", "la", "me", "ni", "po", "ru", "sa", "te"]
    conta: dict[str, int] = {}
    x = 7
    for _ in range(1500000):
        x = x * 48271 % 2147483647
        parola = ""
        for _ in range(2 + x % 3):
            x = x * 48271 % 2147483647
            parola += sillabe[x % 12]
        conta[parola] = conta.get(parola, 0) + 1
    diverse, h = 0, 0
    for parola, n in conta.items():
        diverse += 1
        h += len(parola) * n * n
    print("parole", diverse, h)


main()
