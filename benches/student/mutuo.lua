-- The rate gives no exact half cents, which LuaJIT rounds in its own way.
for capitale = 1000, 900000, 1000 do
  local debito, rata = capitale + 0.0, capitale / 171
  for mese = 1, 300 do
    local interessi = debito * 0.0040741238
    debito = debito + interessi - rata
    io.write(string.format("rata %3d: interessi %9.2f, restano %10.2f\n", mese, interessi, debito))
  end
end
