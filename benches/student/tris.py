LINEE = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
tavola = [" "] * 9
posizioni = 0


def ha_vinto(segno: str) -> bool:
    for linea in LINEE:
        if tavola[linea[0]] == segno and tavola[linea[1]] == segno and tavola[linea[2]] == segno:
            return True
    return False


def minimax(turno: str) -> int:
    global posizioni
    posizioni += 1
    if turno == "O" and ha_vinto("X"):
        return 1
    if turno == "X" and ha_vinto("O"):
        return -1
    if " " not in tavola:
        return 0
    migliore = -1 if turno == "X" else 1
    for casella in range(9):
        if tavola[casella] == " ":
            tavola[casella] = turno
            if turno == "X":
                migliore = max(migliore, minimax("O"))
            else:
                migliore = min(migliore, minimax("X"))
            tavola[casella] = " "
    return migliore


for casella in range(9):
    tavola[casella] = "X"
    posizioni = 0
    esito = minimax("O")
    tavola[casella] = " "
    print(f"casella {casella + 1}: esito {esito}, {posizioni} posizioni")
