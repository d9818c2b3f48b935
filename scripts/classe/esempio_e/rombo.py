# Consegna di esempio: non è di una persona reale.
n = int(input("Quanto è grande il rombo? "))
print("Ecco il rombo:")
for i in range(n):
    print("".join("1" if abs(2 * i - n + 1) + abs(2 * j - n + 1) <= n else "0" for j in range(n)))
