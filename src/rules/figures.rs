//! The figures on the cards of Mercante in fiera.

const FIGURES: [&str; 40] = [
    "Funghi e carote",
    "Giapponesina",
    "Struzzo",
    "Lattante",
    "Bersagliere",
    "Pagoda",
    "Sfinge",
    "Mietitrice",
    "Maresciallo",
    "Gondola",
    "Moschettiere",
    "Castellana",
    "Caravella",
    "Paradisea",
    "Giraffa",
    "Leone",
    "Rondini",
    "Castello",
    "Elefante",
    "Cacciatore",
    "Pastorella",
    "Farfalla",
    "Zebra",
    "Cervo",
    "Cigno",
    "Tigre",
    "Marinaio",
    "Dama",
    "Paggio",
    "Ciclista",
    "Mulino",
    "Fontana",
    "Pappagallo",
    "Limoni",
    "Rose",
    "Uva",
    "Faro",
    "Treno",
    "Cammello",
    "Ballerina",
];

/// The figure at a place in the deck. Past the fortieth they come round again, numbered.
pub fn figure(place: usize) -> String {
    let name = FIGURES[place % FIGURES.len()];
    match place / FIGURES.len() {
        0 => name.into(),
        round => format!("{name} {}", round + 1),
    }
}
