local CLIENTI = 200
local conti = {}
local contatori = {versamenti = 0, prelievi = 0, bonifici = 0, rifiuti = 0}
local x = 2024

local function a_caso(n)
  x = x * 16807 % 2147483647
  return x % n
end

local function versa(conto, importo)
  conto.saldo = conto.saldo + importo
  conto.movimenti = conto.movimenti + 1
end

local function preleva(conto, importo)
  if conto.saldo < importo then return false end
  conto.saldo = conto.saldo - importo
  conto.movimenti = conto.movimenti + 1
  return true
end

for numero = 1, CLIENTI do
  conti[numero] = {numero = numero, saldo = 1000.0, movimenti = 0}
end

for _ = 1, 365 do
  for _ = 1, 2000 do
    local conto = conti[a_caso(CLIENTI) + 1]
    local importo = a_caso(50000) / 100
    local scelta = a_caso(3)
    local esito = "rifiuti"
    if scelta == 0 then
      versa(conto, importo)
      esito = "versamenti"
    elseif scelta == 1 then
      if preleva(conto, importo) then esito = "prelievi" end
    elseif preleva(conto, importo) then
      versa(conti[a_caso(CLIENTI) + 1], importo)
      esito = "bonifici"
    end
    contatori[esito] = contatori[esito] + 1
  end
  for _, conto in ipairs(conti) do
    conto.saldo = conto.saldo + conto.saldo * 0.02 / 365
  end
end

local totale, ricco = 0.0, conti[1]
for _, conto in ipairs(conti) do
  totale = totale + conto.saldo
  if conto.saldo > ricco.saldo then ricco = conto end
end
for _, nome in ipairs({"versamenti", "prelievi", "bonifici", "rifiuti"}) do
  print(nome .. ": " .. contatori[nome])
end
print(string.format("in banca: %.2f euro", totale))
print(string.format("il più ricco è il conto %d: %.2f euro, %d movimenti", ricco.numero, ricco.saldo, ricco.movimenti))
