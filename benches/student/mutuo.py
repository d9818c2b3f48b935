for capitale in range(1000, 900_001, 1000):
    debito = float(capitale)
    rata = capitale / 171
    for mese in range(1, 301):
        interessi = debito * 0.0040741238
        debito = debito + interessi - rata
        print(f"rata {mese:3}: interessi {interessi:9.2f}, restano {debito:10.2f}")
