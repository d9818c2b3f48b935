local LATO = 60
local function matrice()
  local m = {}
  for i = 1, LATO do
    local riga = {}
    for j = 1, LATO do riga[j] = 0 end
    m[i] = riga
  end
  return m
end
local griglia = matrice()
local x = 5
for i = 1, LATO do
  for j = 1, LATO do
    x = x * 75 % 65537
    if x % 3 == 0 then griglia[i][j] = 1 end
  end
end

local function vicini(i, j)
  local vivi = 0
  for di = -2, 0 do
    for dj = -2, 0 do
      vivi = vivi + griglia[(i + di) % LATO + 1][(j + dj) % LATO + 1]
    end
  end
  return vivi - griglia[i][j]
end

for generazione = 1, 250 do
  local nuova, vive = matrice(), 0
  for i = 1, LATO do
    for j = 1, LATO do
      local n = vicini(i, j)
      if n == 3 or n == 2 and griglia[i][j] == 1 then
        nuova[i][j] = 1
        vive = vive + 1
      end
    end
  end
  griglia = nuova
  print(string.format("generazione %d: %d", generazione, vive))
end
