local LATO, LABIRINTI = 150, 22
local DIREZIONI = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}
local x = 7

local function matrice(valore)
  local m = {}
  for r = 1, LATO do
    local riga = {}
    for c = 1, LATO do riga[c] = valore end
    m[r] = riga
  end
  return m
end

local function crea_labirinto()
  local griglia = matrice(".")
  for r = 1, LATO do
    for c = 1, LATO do
      x = x * 16807 % 2147483647
      if x % 100 < 25 then griglia[r][c] = "#" end
    end
  end
  griglia[1][1] = "."
  griglia[LATO][LATO] = "."
  return griglia
end

local function cerca_uscita(griglia)
  local distanza = matrice(-1)
  distanza[1][1] = 0
  local coda, testa, fondo = {{1, 1}}, 1, 1
  while testa <= fondo do
    local cella = coda[testa]
    local r, c = cella[1], cella[2]
    testa = testa + 1
    for i = 1, #DIREZIONI do
      local d = DIREZIONI[i]
      local nr, nc = r + d[1], c + d[2]
      if nr >= 1 and nr <= LATO and nc >= 1 and nc <= LATO
        and griglia[nr][nc] ~= "#" and distanza[nr][nc] == -1 then
        distanza[nr][nc] = distanza[r][c] + 1
        fondo = fondo + 1
        coda[fondo] = {nr, nc}
      end
    end
  end
  return distanza[LATO][LATO]
end

local risolti, totale = 0, 0
for _ = 1, LABIRINTI do
  local passi = cerca_uscita(crea_labirinto())
  if passi >= 0 then
    risolti = risolti + 1
    totale = totale + passi
  end
end
print(string.format("risolti %d labirinti su %d", risolti, LABIRINTI))
print("passi in tutto: " .. totale)
