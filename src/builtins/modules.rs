//! The modules that come with gioco.

/// A script that is built into gioco, and that `importa` takes by its bare name.
pub struct Module {
    pub name: &'static str,
    /// Its path among the bundled scripts.
    pub path: &'static str,
    pub about: &'static str,
    /// One of its functions, which the help gives as an example.
    pub sample: &'static str,
}

pub const MODULES: [Module; 4] = [
    Module {
        name: "disegno",
        path: "moduli/disegno.gioco",
        about: "Una tartaruga con la penna, forme, scritte e grafici.",
        sample: "avanti",
    },
    Module {
        name: "schermo",
        path: "moduli/schermo.gioco",
        about: "Colori, testo in un punto qualsiasi dello schermo, e tasti senza Invio.",
        sample: "tasto",
    },
    Module {
        name: "carte_italiane",
        path: "moduli/carte_italiane.gioco",
        about: "Il mazzo da 40, con i valori di briscola, scopa e sette e mezzo.",
        sample: "mostra",
    },
    Module {
        name: "mercante",
        path: "mercante/mercante.gioco",
        about: "Mercante in fiera: le mosse, i giocatori e le strategie.",
        sample: "gioca",
    },
];
