-- LuaJIT has no `//`, and Lua 5.4 is far slower on floats, so each gets its own operator.
local sorgente = [[
local record, campione, vetta = 0, 0, 0
local max = math.max
for partenza = 1, 100000 do
  local n, passi = partenza, 0
  while n ~= 1 do
    if n % 2 == 0 then
      n = n DIVISO 2
    else
      n = 3 * n + 1
      vetta = max(vetta, n)
    end
    passi = passi + 1
  end
  if passi > record then record, campione = passi, partenza end
end
print(string.format("%d fa %d passi; il massimo è %.0f", campione, record, vetta))
]]
load((sorgente:gsub("DIVISO", _VERSION == "Lua 5.1" and "/" or "//")))()
