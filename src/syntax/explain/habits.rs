//! Habits from other languages that show in the middle of a statement: quotes, symbols and words.

use super::scene::Scene;
use crate::diagnostic::spelling::closest;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::tokens::{Kind, Token};
use crate::syntax::{Rule, foreign, keywords};

pub fn single_quotes(scene: &Scene) -> Option<Diagnostic> {
    let is_quote = |token: &Token| token.is_any(&["'", "‘", "’", "`", "´"]);
    if !is_quote(&scene.found) {
        return None;
    }
    if let Some(word) = scene
        .previous
        .filter(|word| word.is_name() && word.end() == scene.found.start && !word.is_any(&["f", "r"]))
    {
        return Some(
            error!("un nome non può contenere l'apostrofo")
                .at(scene.span(&word).to(scene.span(&scene.found)))
                .help("le lettere accentate vanno bene, come in `città`; un testo va tra virgolette doppie"),
        );
    }
    if scene.file.text[scene.found.start..].starts_with("'''") {
        let problem = error!("in gioco `'''` non esiste").at(scene.span(&scene.found));
        return Some(
            problem.help("un commento comincia con `#`; un testo di più righe va tra `\"\"\"` e `\"\"\"`"),
        );
    }
    // One between two letters is an apostrophe, as in `l'età`.
    let text = &scene.file.text;
    let is_apostrophe = |token: &Token| {
        text[..token.start].ends_with(char::is_alphabetic)
            && text[token.end()..].starts_with(char::is_alphabetic)
    };
    let closer = scene.after.iter().find(|token| is_quote(token) && !is_apostrophe(token));
    let content = closer.map(|closer| &scene.file.text[scene.found.end()..closer.start]);
    let problem = error!("i testi vanno tra virgolette doppie, anche quelli di un solo carattere")
        .at(scene.span(&scene.found).to(scene.span(closer.unwrap_or(&scene.found))))
        .help(format!("scrivi `\"{}\"`", shortened(content.unwrap_or("…"), 40)));
    Some(match content.filter(|content| !content.contains(['"', '{', '}', '\\'])) {
        Some(content) => problem.instead(format!("\"{content}\"")),
        None => problem,
    })
}

pub fn foreign_symbol(scene: &Scene) -> Option<Diagnostic> {
    // `--` is two good signs, so parsing only stops after it.
    let symbol = scene.previous.filter(|previous| previous.is_any(&["--", "<-"])).unwrap_or(scene.found);
    let follows_value = scene.before.last().is_some_and(Token::ends_value);
    let precedes_value = scene.after.first().is_some_and(|next| next.kind != Kind::Symbol || next.is("("));
    let advice = match (symbol.text, scene.statement()) {
        ("++" | "--", [name] | [name, _]) if name.is_name() => {
            let update = format!(" {}= 1", &symbol.text[1..]);
            let problem =
                foreign::not_a_gioco_symbol(symbol.text, &format!("scrivi `{}{update}`", name.text));
            return Some(
                problem.at(scene.span(&symbol)).fix(scene.span(name).after().to(scene.span(&symbol)), update),
            );
        }
        ("&", _) if !follows_value => "non ci sono indirizzi: un numero si legge con `n = leggi_intero()`",
        ("|", _) if !follows_value => "il valore assoluto si scrive `assoluto(x)`",
        ("%", [.., text]) if text.kind == Kind::Text => {
            "un valore si mette in un testo con le graffe: `\"{x}\"`, o `\"{x:.2}\"` per due decimali"
        }
        ("%", [.., sign, amount]) if !precedes_value && sign.is_any(&["+", "-", "+=", "-="]) => &format!(
            "una percentuale va moltiplicata per il suo totale, come in `prezzo {} prezzo * {} / 100`",
            sign.text, amount.text
        ),
        ("%", [.., amount]) if !precedes_value => &format!(
            "una percentuale si scrive come divisione: `{} / 100`",
            if amount.kind == Kind::Symbol { "…" } else { amount.text }
        ),
        ("!", _) if follows_value && scene.next_is(&["="]) => {
            "«diverso» si scrive `!=`, senza spazi in mezzo"
        }
        ("!", [.., last])
            if last.is_name() && scene.in_brackets() && !scene.has_earlier(&[last.text], last) =>
        {
            let problem = error!("questa sembra una frase, ma non ha le virgolette").at(scene.span(&symbol));
            return Some(problem.help("mettila tutta tra virgolette: `stampa(\"Ciao!\")`"));
        }
        ("!", _) if follows_value => {
            "un testo va tra virgolette; se invece volevi il fattoriale, scrivi una tua funzione"
        }
        ("->", [first, ..]) if first.is("funzione") => {
            return Some(foreign::no_types().at(scene.span(&symbol)));
        }
        ("->", _) => "un campo si raggiunge con il punto, `p.x`; si assegna con `=`, `x = 5`",
        (other, _) => {
            let problem = foreign::not_a_gioco_symbol(other, foreign::symbol_advice(other)?);
            return Some(foreign::with_equivalent(problem.at(scene.span(&symbol)), scene.file));
        }
    };
    Some(foreign::not_a_gioco_symbol(symbol.text, advice).at(scene.span(&symbol)))
}

pub fn braces_and_colons(scene: &Scene) -> Option<Diagnostic> {
    // After a function's header, a brace is first taken for a dictionary.
    if let Some(brace) = scene.bracket("{") {
        let before = scene.file.text[..brace.start].trim_end();
        let last_word = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let starts_block = before.ends_with(')')
            || keywords::is_among(last_word, &["allora", "altrimenti", "fai", "volte", "tenta"]);
        return starts_block.then(|| foreign::no_braces().at(scene.opener_span(brace)));
    }
    let problem = match scene.found.text {
        "{" if scene.after.is_empty() || scene.starts_with(&["se", "mentre", "per", "struttura"]) => {
            foreign::no_braces()
        }
        "}" if !scene.in_brackets() => foreign::no_braces(),
        ":" if scene.after.is_empty() && !scene.in_brackets() => {
            error!("alla fine della riga non vanno i due punti")
                .help("toglili: un blocco comincia andando a capo, e si chiude con `fine`")
                .fix(scene.span(&scene.found), "")
        }
        ":" if scene.in_header_of(&["se", "mentre"]) => error!("dopo la condizione non vanno i due punti")
            .help("vai a capo, oppure usa `allora` dopo `se` e `fai` dopo `mentre`"),
        ":" if scene.starts_with(&["sia", "costante", "funzione", "struttura"])
            && !scene.statement().iter().any(|token| token.is("="))
            && scene.after.first().is_some_and(Token::is_name) =>
        {
            foreign::no_types()
        }
        ":" if scene.expects(Rule::infix) && scene.after.first().is_some_and(Token::ends_value) => {
            error!("qui i due punti non hanno significato")
                .help("la divisione si scrive `/`; per stampare i due punti mettili tra virgolette")
        }
        _ if scene.starts_with(&["funzione", "sia", "costante"])
            && scene.found.is_name()
            && scene.previous.is_some_and(|word| foreign::is_type(word.text)) =>
        {
            return Some(foreign::no_types().at(scene.span(&scene.previous?)));
        }
        _ => return None,
    };
    Some(problem.at(scene.span(&scene.found)))
}

/// A foreign or misspelt keyword in the middle of a statement.
pub fn foreign_word(scene: &Scene) -> Option<Diagnostic> {
    if scene.previous.is_some_and(|prefix| prefix.is("f") && prefix.end() == scene.found.start)
        && scene.found.kind == Kind::Text
    {
        let problem = error!("davanti a un testo non serve la `f`")
            .help("ogni testo può contenere valori: `\"ciao {nome}\"`");
        return Some(problem.at(scene.span(&scene.previous?)).instead(""));
    }
    if scene.found.is_any(&["if", "for"])
        && !scene.starts_with(&["se", "mentre"])
        && !scene.statement().is_empty()
    {
        let advice = if scene.found.is("if") {
            foreign::symbol_advice("?")?
        } else {
            "per costruire una lista usa `mappa(v, x => x * 2)`, `filtra` o `genera`"
        };
        return Some(foreign::not_a_gioco_word(scene.found.text, advice).at(scene.span(&scene.found)));
    }
    let is_foreign_keyword = |word: &Token| word.is_name() && foreign::keyword_advice(word.text).is_some();
    // These parse as names, so pest stops only at the token after them.
    let prefix = scene.before.last().filter(|word| {
        word.is_any(&["not", "lambda", "new"]) || (scene.starts_with(&["ripeti"]) && is_foreign_keyword(word))
    });
    let word = prefix.or(Some(&scene.found).filter(|word| word.is_name() && !scene.before.is_empty()))?;
    let in_header = scene.in_header_of(&["se", "mentre", "per", "ripeti"]);
    if word.is("è") {
        return Some(
            scene.foreign_word(word, "per confrontare si scrive `==`, per unire due condizioni `e`"),
        );
    }
    match foreign::keyword_advice(word.text) {
        Some(advice) => Some(scene.foreign_word(word, advice)),
        None if in_header => {
            let keyword = closest(word.text, ["allora", "fai", "volte", "passo", "mod", "div"])?;
            Some(foreign::misspelt(word.text, scene.span(word), keyword))
        }
        None => None,
    }
}
