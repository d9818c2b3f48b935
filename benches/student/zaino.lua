local OGGETTI = 380
local max = math.max
local pesi, prezzi = {}, {}
local x = 11
for i = 1, OGGETTI do
  x = x * 16807 % 2147483647
  pesi[i] = x % 50 + 1
  x = x * 16807 % 2147483647
  prezzi[i] = x % 100 + 1
end

local function matrice(ultima_riga, ultima_colonna)
  local m = {}
  for i = 0, ultima_riga do
    local riga = {}
    for j = 0, ultima_colonna do riga[j] = 0 end
    m[i] = riga
  end
  return m
end

for capienza = 1000, 4000, 1000 do
  local migliore = matrice(OGGETTI, capienza)
  for i = 1, OGGETTI do
    local peso, prezzo = pesi[i], prezzi[i]
    for spazio = 0, capienza do
      if peso > spazio then
        migliore[i][spazio] = migliore[i - 1][spazio]
      else
        migliore[i][spazio] = max(migliore[i - 1][spazio], migliore[i - 1][spazio - peso] + prezzo)
      end
    end
  end
  local presi, resto = 0, capienza
  for i = OGGETTI, 1, -1 do
    if migliore[i][resto] ~= migliore[i - 1][resto] then
      presi = presi + 1
      resto = resto - pesi[i]
    end
  end
  print(string.format("capienza %d: %d oggetti, %d euro", capienza, presi, migliore[OGGETTI][capienza]))
end
