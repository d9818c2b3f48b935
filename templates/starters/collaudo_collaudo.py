from consegna import Contatore  # type: ignore[import-not-found]

contatore = Contatore()
for parola in input().split():
    contatore.aggiungi(int(parola))
    print(contatore.valore())
