local QUANTI = 80000
local floor, move = math.floor, table.move

local function fondi(sinistra, destra)
  local risultato = {}
  local i, j, k = 1, 1, 1
  while i <= #sinistra and j <= #destra do
    if sinistra[i] <= destra[j] then
      risultato[k] = sinistra[i]
      i = i + 1
    else
      risultato[k] = destra[j]
      j = j + 1
    end
    k = k + 1
  end
  if i <= #sinistra then return move(sinistra, i, #sinistra, k, risultato) end
  return move(destra, j, #destra, k, risultato)
end

local function ordina_per_fusione(v)
  if #v <= 1 then return v end
  local m = floor(#v / 2)
  return fondi(ordina_per_fusione(move(v, 1, m, 1, {})), ordina_per_fusione(move(v, m + 1, #v, 1, {})))
end

local numeri = {}
local x = 42
for i = 1, QUANTI do
  x = x * 16807 % 2147483647
  numeri[i] = x % 1000000
end

local ordinati = ordina_per_fusione(numeri)
local controllo = 0
for i = 1, #ordinati do
  controllo = (controllo * 31 + ordinati[i]) % 1000003
end
print(string.format("minimo %d, massimo %d", ordinati[1], ordinati[QUANTI]))
print("controllo: " .. controllo)
