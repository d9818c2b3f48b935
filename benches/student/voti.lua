local n = tonumber(io.read("*l"))
local totali, quanti, nomi = {}, {}, {}
for _ = 1, n do
  local nome, voto = io.read("*l"):match("(%S+) (%d+)")
  if not totali[nome] then
    totali[nome], quanti[nome] = 0, 0
    nomi[#nomi + 1] = nome
  end
  totali[nome] = totali[nome] + tonumber(voto)
  quanti[nome] = quanti[nome] + 1
end
table.sort(nomi)
for _, nome in ipairs(nomi) do
  print(string.format("%-12s %5d %6.2f", nome, quanti[nome], totali[nome] / quanti[nome]))
end
