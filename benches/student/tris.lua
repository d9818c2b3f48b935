local LINEE = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {1, 4, 7}, {2, 5, 8}, {3, 6, 9}, {1, 5, 9}, {3, 5, 7}}
local tavola = {" ", " ", " ", " ", " ", " ", " ", " ", " "}
local posizioni = 0
local max, min = math.max, math.min

local function ha_vinto(segno)
  for i = 1, #LINEE do
    local linea = LINEE[i]
    if tavola[linea[1]] == segno and tavola[linea[2]] == segno and tavola[linea[3]] == segno then
      return true
    end
  end
  return false
end

local function piena()
  for casella = 1, 9 do
    if tavola[casella] == " " then return false end
  end
  return true
end

local function minimax(turno)
  posizioni = posizioni + 1
  if turno == "O" and ha_vinto("X") then return 1 end
  if turno == "X" and ha_vinto("O") then return -1 end
  if piena() then return 0 end
  local migliore = turno == "X" and -1 or 1
  for casella = 1, 9 do
    if tavola[casella] == " " then
      tavola[casella] = turno
      if turno == "X" then
        migliore = max(migliore, minimax("O"))
      else
        migliore = min(migliore, minimax("X"))
      end
      tavola[casella] = " "
    end
  end
  return migliore
end

for casella = 1, 9 do
  tavola[casella] = "X"
  posizioni = 0
  local esito = minimax("O")
  tavola[casella] = " "
  print(string.format("casella %d: esito %d, %d posizioni", casella, esito, posizioni))
end
