local LARGHEZZA, ALTEZZA, LIMITE = 540, 360, 100

local function iterazioni(cx, cy)
  local x, y = 0.0, 0.0
  local n = 0
  while n < LIMITE and x^2 + y^2 <= 4 do
    x, y = x^2 - y^2 + cx, 2 * x * y + cy
    n = n + 1
  end
  return n
end

local dentro, totale = 0, 0
for riga = 0, ALTEZZA - 1 do
  for colonna = 0, LARGHEZZA - 1 do
    local n = iterazioni(3 * colonna / LARGHEZZA - 2, 2 * riga / ALTEZZA - 1)
    totale = totale + n
    if n == LIMITE then dentro = dentro + 1 end
  end
end
print("punti dentro: " .. dentro)
print("iterazioni: " .. totale)
