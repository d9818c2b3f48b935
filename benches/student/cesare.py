frase = "nel mezzo del cammin di nostra vita mi ritrovai per una selva oscura"
vocali = 0
for giro in range(1, 40_001):
    cifrata = ""
    for lettera in frase:
        if lettera == " ":
            cifrata += lettera
        else:
            cifrata += chr((ord(lettera) - 97 + giro) % 26 + 97)
        if lettera in "aeiou":
            vocali += 1
    frase = cifrata
print(frase, vocali)
