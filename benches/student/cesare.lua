local frase = "nel mezzo del cammin di nostra vita mi ritrovai per una selva oscura"
local vocali = 0
local byte, char, find, sub = string.byte, string.char, string.find, string.sub
for giro = 1, 40000 do
  local cifrata = ""
  for i = 1, #frase do
    local lettera = sub(frase, i, i)
    if lettera == " " then
      cifrata = cifrata .. lettera
    else
      cifrata = cifrata .. char((byte(lettera) - 97 + giro) % 26 + 97)
    end
    if find("aeiou", lettera, 1, true) then vocali = vocali + 1 end
  end
  frase = cifrata
end
print(frase .. " " .. vocali)
