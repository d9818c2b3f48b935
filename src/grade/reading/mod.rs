//! Finds the answer among all that a program printed.

pub mod frames;
pub mod own_prompts;
pub mod prompts;
pub mod values;

/// Why an answer that is not accepted may still be right. Only the teacher can tell. The gravest is last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    /// The values are right, under a comparison that wants the very text.
    OtherText,
    /// A Python function gives the right result, and treats its arguments otherwise than the solution.
    Arguments,
    OtherCase,
    /// With the frame, such as `Risultato: ….`
    Framed(String),
    Spacing,
    Typo,
    FewerDigits,
    Rounding,
    Cents,
    Unclear,
    StrayValues,
    Order,
    OwnSentence,
    Renamed,
    SwappedLabels,
    /// `Massimo-7` for 7, which is also what a reversed subtraction prints.
    Dash,
}

impl Excuse {
    /// Whether the answer is right or wrong by what its words mean, so that each wording must be read.
    pub fn depends_on_the_words(&self) -> bool {
        *self >= Excuse::Unclear
    }

    pub fn explanation(&self) -> String {
        let explanation = match self {
            Excuse::Arguments => {
                "Il risultato è giusto, ma gli argomenti restano diversi da come li lascia la soluzione."
            }
            Excuse::OtherText => {
                "I valori sono quelli attesi, ma sono scritti in un altro modo o dentro altro testo."
            }
            Excuse::OtherCase => "Le risposte sono giuste, ma con altre maiuscole o altri accenti.",
            Excuse::Framed(frame) => {
                return format!("Le risposte sono giuste, ma dentro altro testo: «{frame}».");
            }
            Excuse::Spacing => "Le risposte differiscono da quelle attese solo negli spazi o negli a capo.",
            Excuse::Typo => "La risposta sembra quella attesa, ma con un errore di battitura.",
            Excuse::FewerDigits => "I numeri sono quelli attesi, ma stampati con meno cifre.",
            Excuse::Rounding => {
                "Qualche numero è arrotondato in un altro modo: cambia di uno l'ultima cifra."
            }
            Excuse::Cents => "Il valore atteso c'è, ma diviso in unità e centesimi.",
            Excuse::Unclear => {
                "Il valore atteso compare, ma non è chiaro se è proprio quella la risposta del programma."
            }
            Excuse::StrayValues => {
                "I valori attesi ci sono, ma il programma ne stampa anche altri che non erano richiesti."
            }
            Excuse::SwappedLabels => {
                "I valori attesi ci sono, ma quello chiamato minimo supera quello chiamato massimo."
            }
            Excuse::Dash => {
                "I valori sono quelli attesi solo se il trattino che hanno davanti non è un segno meno."
            }
            Excuse::Order => {
                "I valori attesi ci sono, ma in un altro ordine: sono giusti solo se ognuno ha accanto le parole giuste."
            }
            Excuse::OwnSentence => {
                "In qualche caso il programma risponde con una frase sua, al posto di un valore atteso."
            }
            Excuse::Renamed => {
                "Il programma risponde con parole che non riconosco, ma le cambia negli stessi casi della soluzione."
            }
        };
        explanation.into()
    }
}

/// The runs of letters in a text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}
