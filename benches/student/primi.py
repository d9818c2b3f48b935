LIMITE = 220_000


def primo(n: int) -> bool:
    if n < 2:
        return False
    divisore = 2
    while divisore * divisore <= n:
        if n % divisore == 0:
            return False
        divisore += 1
    return True


def somma_cifre(n: int) -> int:
    totale = 0
    while n > 0:
        totale += n % 10
        n = n // 10
    return totale


primi, ultimo, somme_prime = 0, 0, 0
for n in range(1, LIMITE + 1):
    if primo(n):
        primi += 1
        ultimo = n
    if primo(somma_cifre(n)):
        somme_prime += 1
print(f"{primi} primi, l'ultimo è {ultimo}")
print(f"{somme_prime} numeri con la somma delle cifre prima")
