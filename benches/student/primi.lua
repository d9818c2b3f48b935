local LIMITE = 220000
local floor = math.floor

local function primo(n)
  if n < 2 then return false end
  local divisore = 2
  while divisore * divisore <= n do
    if n % divisore == 0 then return false end
    divisore = divisore + 1
  end
  return true
end

local function somma_cifre(n)
  local totale = 0
  while n > 0 do
    totale = totale + n % 10
    n = floor(n / 10)
  end
  return totale
end

local primi, ultimo, somme_prime = 0, 0, 0
for n = 1, LIMITE do
  if primo(n) then
    primi = primi + 1
    ultimo = n
  end
  if primo(somma_cifre(n)) then somme_prime = somme_prime + 1 end
end
print(string.format("%d primi, l'ultimo è %d", primi, ultimo))
print(somme_prime .. " numeri con la somma delle cifre prima")
