FRASE = "anna è già in città perché lunedì otto ottetto e radar andrò più su però ingegni così onorarono"
parole = FRASE.split()


def rovescia(parola: str) -> str:
    risultato = ""
    for lettera in parola:
        risultato = lettera + risultato
    return risultato


def palindroma(parola: str) -> bool:
    i, j = 0, len(parola) - 1
    while i < j:
        if parola[i] != parola[j]:
            return False
        i += 1
        j -= 1
    return True


def conta_vocali(parola: str) -> int:
    quante = 0
    for lettera in parola:
        if lettera in "aeiouàèéìòù":
            quante += 1
    return quante


palindromi, vocali, ultima = 0, 0, ""
x = 3
for _ in range(150_000):
    x = x * 16807 % 2147483647
    parola = parole[x % len(parole)]
    if palindroma(parola):
        palindromi += 1
    vocali += conta_vocali(parola)
    ultima = rovescia(parola)
print(f"{palindromi} palindromi, {vocali} vocali, l'ultima rovesciata è {ultima}")
print(rovescia(FRASE))
