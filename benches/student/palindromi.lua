-- LuaJIT has no `utf8` library, so a pattern picks out the characters.
local CARATTERE = "[^\128-\191][\128-\191]*"
local FRASE = "anna è già in città perché lunedì otto ottetto e radar andrò più su però ingegni così onorarono"
local find, gmatch = string.find, string.gmatch
local parole = {}
for parola in gmatch(FRASE, "[^ ]+") do parole[#parole + 1] = parola end

local function caratteri(parola)
  local lettere, n = {}, 0
  for lettera in gmatch(parola, CARATTERE) do
    n = n + 1
    lettere[n] = lettera
  end
  return lettere
end

local function rovescia(lettere)
  local risultato = ""
  for i = 1, #lettere do
    risultato = lettere[i] .. risultato
  end
  return risultato
end

local function palindroma(lettere)
  local i, j = 1, #lettere
  while i < j do
    if lettere[i] ~= lettere[j] then return false end
    i = i + 1
    j = j - 1
  end
  return true
end

local function conta_vocali(lettere)
  local quante = 0
  for i = 1, #lettere do
    if find("aeiouàèéìòù", lettere[i], 1, true) then quante = quante + 1 end
  end
  return quante
end

local palindromi, vocali, ultima = 0, 0, ""
local x = 3
for _ = 1, 150000 do
  x = x * 16807 % 2147483647
  local lettere = caratteri(parole[x % #parole + 1])
  if palindroma(lettere) then palindromi = palindromi + 1 end
  vocali = vocali + conta_vocali(lettere)
  ultima = rovescia(lettere)
end
print(string.format("%d palindromi, %d vocali, l'ultima rovesciata è %s", palindromi, vocali, ultima))
print(rovescia(caratteri(FRASE)))
