//! The keywords, with what `aiuto` says of each. A test holds them against the grammar.

pub struct Keyword {
    /// The first is the one that the entry is about; the others belong to the same construct.
    pub words: &'static [&'static str],
    pub help: &'static str,
    pub example: &'static str,
}

/// These can never be names. The list is closed: a new keyword must be one by position alone.
pub const RESERVED: [&str; 23] = [
    "sia",
    "costante",
    "parametro",
    "funzione",
    "restituisci",
    "se",
    "allora",
    "altrimenti",
    "fine",
    "mentre",
    "per",
    "ripeti",
    "interrompi",
    "continua",
    "struttura",
    "tenta",
    "cattura",
    "importa",
    "vero",
    "falso",
    "nulla",
    "non",
    "in",
];

/// The words that start a clause of an `esercizio`.
pub const CLAUSES: [&str; 29] = [
    "punti",
    "facoltativo",
    "varia",
    "vincolo",
    "testo",
    "prototipo",
    "esempio",
    "caso",
    "casi",
    "soluzione",
    "errore_tipico",
    "confronto",
    "tolleranza",
    "giudice",
    "vieta",
    "consenti",
    "tempo",
    "parziale",
    "sinonimi",
    "regola",
    "criterio",
    "collaudo",
    "modello",
    "codice",
    "risposta",
    "spazio",
    "richiede",
    "suggerimento",
    "insegna",
];

const BLOCK_OPENERS: [&str; 13] = [
    "se",
    "mentre",
    "per",
    "ripeti",
    "funzione",
    "struttura",
    "tenta",
    "prova",
    "esercizio",
    "casi",
    "soluzione",
    "errore_tipico",
    "giudice",
];

pub const KEYWORDS: &[Keyword] = &[
    Keyword {
        words: &["sia"],
        help: "Crea una variabile e le dà il primo valore. Per cambiarlo poi basta `=`.",
        example: "sia punti = 0\npunti = punti + 10",
    },
    Keyword {
        words: &["costante"],
        help: "Dà un nome a un valore; quel nome non si può più assegnare.",
        example: "costante CARTE = 40",
    },
    Keyword {
        words: &["parametro"],
        help: "Una costante che si può scegliere all'avvio: `gioco partita.gioco giocatori=8`.",
        example: "parametro giocatori = 4",
    },
    Keyword {
        words: &["se", "allora", "altrimenti"],
        help: "Esegue un blocco solo se la condizione è vera. `se c allora x altrimenti y` è anche un valore.",
        example: "sia voto = 7\nse voto >= 8\n    stampa(\"ottimo\")\naltrimenti se voto >= 6\n    \
                  stampa(\"bene\")\naltrimenti\n    stampa(\"riprova\")\nfine",
    },
    Keyword {
        words: &["mentre", "fai"],
        help: "Ripete un blocco per tutto il tempo in cui la condizione resta vera.",
        example: "sia n = 3\nmentre n > 0\n    stampa(n)\n    n -= 1\nfine",
    },
    Keyword {
        words: &["per", "ogni", "da", "a", "passo"],
        help: "Conta da un intero a un altro, compresi, oppure visita una lista, un testo o un dizionario.",
        example: "per i da 1 a 9 passo 2\n    stampa(i)\nfine\nper ogni lettera in \"ciao\"\n    stampa(lettera)\nfine",
    },
    Keyword {
        words: &["ripeti", "volte", "quando"],
        help: "Ripete un blocco un certo numero di volte, oppure fino a che la condizione di `fine quando` è vera.",
        example: "ripeti 3 volte\n    stampa(\"ciao\")\nfine\nsia dado = 0\nripeti\n    dado = casuale(1, 6)\n\
                  fine quando dado == 6",
    },
    Keyword {
        words: &["interrompi", "continua"],
        help: "`interrompi` esce dal ciclo più interno; `continua` passa al suo giro successivo.",
        example: "per i da 1 a 9\n    se i == 2 allora continua fine\n    se i == 4 allora interrompi fine\n    \
                  stampa(i)\nfine",
    },
    Keyword {
        words: &["funzione", "restituisci"],
        help: "Definisce una funzione; `restituisci` la conclude con un risultato. In breve: `x => x * 2`.",
        example: "funzione area(base, altezza = 1)\n    restituisci base * altezza\nfine\nstampa(area(3, 4))",
    },
    Keyword {
        words: &["fine"],
        help: "Chiude un blocco. Può ripetere la parola che lo ha aperto, come in `fine se`.",
        example: "se 2 > 1\n    stampa(\"sì\")\nfine se",
    },
    Keyword {
        words: &["struttura"],
        help: "Definisce un tipo di valore fatto di campi con un nome.",
        example: "struttura Punto\n    x\n    y = 0\nfine\nsia p = Punto(x: 3)\nstampa(p.x, p.y)",
    },
    Keyword {
        words: &["tenta", "cattura"],
        help: "Se nel primo blocco c'è un errore, prosegue dal secondo invece di fermare il programma.",
        example: "tenta\n    stampa(intero(\"tre\"))\ncattura problema\n    stampa(problema)\nfine",
    },
    Keyword {
        words: &["importa", "come"],
        help: "Esegue un altro file, o un modulo incluso in gioco, e ne rende disponibili i nomi.",
        example: "importa \"mercante\" come fiera\nstampa(fiera.POSTA)",
    },
    Keyword {
        words: &["vero", "falso", "e", "o", "non"],
        help: "`vero` e `falso` sono i valori delle condizioni; si combinano con `e`, `o` e `non`.",
        example: "stampa(3 > 2 e non (1 == 2 o falso))",
    },
    Keyword {
        words: &["nulla"],
        help: "L'assenza di un valore: lo danno una funzione senza `restituisci` e `leggi` a fine ingresso.",
        example: "stampa(ottieni({\"a\": 1}, \"b\") == nulla)",
    },
    Keyword {
        words: &["in"],
        help: "Dice se un valore è in una lista, una chiave in un dizionario, un pezzo in un testo.",
        example: "stampa(2 in [1, 2], \"z\" non in \"ciao\")",
    },
    Keyword {
        words: &["div", "mod"],
        help: "Il quoziente, arrotondato per difetto, e il resto della divisione tra interi.",
        example: "stampa(17 div 5, 17 mod 5)",
    },
    Keyword {
        words: &["prova"],
        help: "Un controllo che `gioco prova` esegue e una normale esecuzione salta.",
        example: "prova \"la somma\"\n    verifica(1 + 1 == 2)\nfine",
    },
    Keyword {
        words: &["esercizio", "compito", "criterio", "adatta"],
        help: "Un esercizio con testo, casi e soluzione; `compito` dà il titolo al foglio, `criterio` aggiunge una voce che valuta il docente, e `adatta` descrive un foglio personalizzato. Comincia da `gioco nuovo`.",
        example: "esercizio doppio \"Il doppio\"\n    testo \"Leggi un intero e stampa il suo doppio.\"\n    \
                  esempio \"4\" => \"8\"\n    soluzione\n        stampa(2 * leggi_intero())\n    fine\nfine",
    },
];

pub fn find(word: &str) -> Option<&'static Keyword> {
    KEYWORDS.iter().find(|keyword| is_among(word, keyword.words))
}

/// Every keyword outside exercises.
pub fn all() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().flat_map(|keyword| keyword.words).copied()
}

pub fn is_among(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub fn is_reserved(word: &str) -> bool {
    is_among(word, &RESERVED)
}

pub fn opens_block(word: &str) -> bool {
    is_among(word, &BLOCK_OPENERS)
}

pub fn starts_name(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(starts_name) && word.chars().all(unicode_ident::is_xid_continue) && !is_reserved(word)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const GRAMMAR: &str = include_str!("../../grammar/gioco.pest");

    fn words_in(grammar: &str) -> BTreeSet<&str> {
        grammar
            .split("^\"")
            .skip(1)
            .filter_map(|rest| rest.split('"').next())
            .filter(|word| is_name(word) || is_reserved(word))
            .collect()
    }

    #[test]
    fn every_example_runs() {
        for Keyword { example, .. } in KEYWORDS {
            let mut interpreter = crate::Interpreter::new(crate::MemoryHost::default(), Default::default());
            if let Err(report) = interpreter.run("esempio.gioco", example) {
                panic!("{}", report.render(false));
            }
        }
    }

    #[test]
    fn the_tables_hold_exactly_the_words_of_the_grammar() {
        assert_eq!(words_in(GRAMMAR), all().chain(CLAUSES).collect());
        let reserved_rule = GRAMMAR.split("\nreserved = ").nth(1).unwrap().split('}').next().unwrap();
        assert_eq!(words_in(reserved_rule), RESERVED.into());
    }
}
