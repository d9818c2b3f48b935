//! Mistakes inside a text literal.

use super::scene::Scene;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::foreign;
use crate::syntax::tokens::{Kind, Token, open_brace, opening_quote, tokens};

pub fn broken_text(scene: &Scene) -> Option<Diagnostic> {
    let text = scene.found;
    let inside = text.kind == Kind::Text && scene.offset > text.start;
    let is_unclosed = text.kind == Kind::UnclosedText && scene.offset >= text.start;
    if !inside && !is_unclosed {
        return None;
    }
    let (quote, closer) = opening_quote(text.text)?;
    let stop = scene.offset.min(text.end());
    let (read, rest) = text.text.split_at(stop - text.start);
    let at = |start: usize, length: usize| scene.file.span(start, start + length);
    let brace = open_brace(read).filter(|_| !text.text.starts_with('r')).map(|brace| text.start + brace);
    Some(match (brace, rest.starts_with('}')) {
        (Some(brace), _) if scene.starts_with(&["prototipo", "modello", "codice"]) => {
            error!("in un testo `{{` apre un calcolo, ma questa fa parte del codice")
                .at(at(brace, 1))
                .help("metti una `r` prima delle virgolette: in `r\"…\"` le graffe restano come sono")
        }
        (None, true) => error!("in un testo `}}` chiude un calcolo, ma qui non ne è aperto nessuno")
            .at(at(stop, 1))
            .help("per una graffa vera e propria scrivi `\\}`"),
        (Some(brace), true) if scene.file.text[brace + 1..stop].trim().is_empty() => error!(
            "tra `{{` e `}}` manca il valore da mostrare"
        )
        .at(scene.file.span(brace, stop + 1))
        .help(
            "mettici una variabile, come in `\"ciao {nome}\"`; per le graffe vere e proprie scrivi `\\{\\}`",
        ),
        // A `}` that comes after another `{` is that one's.
        (Some(brace), _)
            if rest.lines().next().and_then(|line| line.matches(['{', '}']).next()) == Some("}") =>
        {
            let symbol = tokens(&scene.file.text, brace + 1).find(|token| token.end() > stop)?;
            error!("in un testo, tra `{{` e `}}` va un valore o un calcolo, e questo non lo è")
                .at(scene.span(&symbol))
                .help(interpolation_advice(symbol.text))
        }
        (Some(brace), _) => error!(
            "questa `{{` apre un calcolo dentro il testo, ma manca la `}}` che lo chiude"
        )
        .at(at(brace, 1))
        .help("aggiungi `}` subito dopo il nome o il calcolo; per una graffa vera e propria scrivi `\\{`"),
        (None, false)
            if scene.previous.is_some_and(|word| word.kind == Kind::Word && word.end() == text.start) =>
        {
            error!("queste virgolette chiudono un testo che non è mai stato aperto")
                .at(at(text.start, quote))
                .help("mettile anche dove il testo comincia")
        }
        (None, false) => error!("questo testo non viene mai chiuso")
            .at(at(text.start, quote))
            .label("inizia qui")
            .help(closing_advice(&text, quote, closer)),
    })
}

/// `"Scrivi "stop" per finire"`.
pub fn inner_quotes(scene: &Scene) -> Option<Diagnostic> {
    let (text, word) = (scene.previous?, scene.found);
    (text.kind == Kind::Text && text.end() == word.start && word.kind == Kind::Word).then(|| {
        error!("il testo finisce alle virgolette che precedono questa parola")
            .at(scene.gap())
            .help("per mettere delle virgolette dentro un testo scrivi `\\\"`")
    })
}

/// What to do about the symbol at which an interpolation stops making sense.
fn interpolation_advice(symbol: &str) -> &'static str {
    const GENERAL: &str = "completa il calcolo; per le graffe vere e proprie scrivi `\\{` e `\\}`";
    match symbol {
        "\\" => "tra le graffe le virgolette si scrivono senza barra: `\"{d[\"a\"]}\"`",
        "'" => "anche tra le graffe i testi vogliono le virgolette doppie: `\"{d[\"a\"]}\"`",
        "x" => "la moltiplicazione si scrive `*`",
        "=" => "tra le graffe non si assegna: lascia solo il calcolo, come in `{a + b}`",
        "..." | "…" => GENERAL,
        other => foreign::symbol_advice(other).unwrap_or(GENERAL),
    }
}

/// How to close a text whose opening quote takes `quote` bytes.
fn closing_advice(text: &Token, quote: usize, closer: &str) -> String {
    let content = &text.text[quote..];
    if text.is_long_text() {
        format!("aggiungi `{closer}` dove il testo finisce")
    } else if content.contains(&format!("\\{closer}")) {
        format!("`\\{closer}` non chiude il testo: per finire con una barra scrivi `\\\\{closer}`")
    } else if content.contains(['"', '“', '”', '«', '»']) {
        format!("si chiude solo con `{closer}`: la cosa più sicura è usare `\"` da tutte e due le parti")
    } else if content.trim_end().ends_with(')') && content.matches(')').count() > content.matches('(').count()
    {
        format!("aggiungi `{closer}` dove il testo finisce, prima della `)`")
    } else {
        format!("aggiungi `{closer}` sulla stessa riga; un testo di più righe va tra `\"\"\"` e `\"\"\"`")
    }
}
