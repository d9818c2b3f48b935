//! Habits from other languages, and misspelt keywords.

use super::Scene;
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::closest;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::tokens::{Kind, Token};
use crate::syntax::{Rule, foreign, keywords};

/// The first word of the statement is not gioco's.
pub fn foreign_statement(scene: &Scene) -> Option<Diagnostic> {
    let statement = scene.statement();
    let first = statement.first().unwrap_or(&scene.found);
    let second = statement.iter().chain([&scene.found]).chain(&scene.after).nth(1);
    let is_variable = second
        .is_some_and(|second| second.is_any(&["=", "+=", "-=", "*=", "/=", "[", ".", ":=", "++", "--"]));
    if scene.innermost_bracket().is_some_and(|bracket| bracket.start < first.start) {
        return None;
    }
    let at_first = |problem: Diagnostic| Some(problem.at(scene.span(first)));
    let may_start_clause =
        first.is_any(&keywords::CLAUSES) || first.is_any(&["sia", "costante", "funzione", "fine"]);
    if scene.outline.in_exercise()
        && first.kind != Kind::LineEnd
        && !may_start_clause
        && !first.is("esercizio")
    {
        let help = closest(first.text, keywords::CLAUSES).map_or_else(
            || {
                format!(
                    "le istruzioni vanno dentro `soluzione … fine`. Le clausole sono\n{}",
                    listed_names(keywords::CLAUSES)
                )
            },
            |clause| format!("forse intendevi `{clause}`"),
        );
        return at_first(
            error!("`{}` non è una clausola di un esercizio", shortened(first.text, 30)).help(help),
        );
    }
    if !first.is_name() || is_variable {
        return None;
    }
    let in_structure = scene.outline.open.last().is_some_and(|block| block.word == "struttura");
    if foreign::is_type(first.text) && in_structure {
        return at_first(no_types());
    }
    if foreign::is_type(first.text) && second.is_some_and(Token::is_name) {
        let third = statement.iter().chain([&scene.found]).chain(&scene.after).nth(2);
        let name = second?.text;
        return at_first(match third.map(|third| third.text) {
            Some("(") if name == "main" => {
                error!("in gioco non c'è una funzione `main`").help(foreign::NO_HEADING)
            }
            Some("(") => error!("una funzione non dichiara il tipo del risultato")
                .help(format!("scrivi `funzione {name}(…)`, e chiudila con `fine`")),
            Some("[") => error!("una lista non si dichiara con `{}`", first.text)
                .help(format!("per dieci zeri scrivi `sia {name} = lista(10, 0)`")),
            _ => error!("una variabile non si crea con `{}`", first.text)
                .help(format!("scrivi `sia {name} = …`, senza dire il tipo"))
                .fix(scene.span(first), "sia"),
        });
    }
    let is_call = second.is_some_and(|second| second.is("("))
        && (scene.innermost_bracket().is_some() || scene.found.is("="));
    if let Some(advice) =
        foreign::keyword_advice(first.text).filter(|_| !is_call || first.is_any(&["if", "while", "for"]))
    {
        return Some(scene.foreign_word(first, advice));
    }
    if statement.len() != 1 {
        return None;
    }
    if let Some(example) = foreign::function_example(first.text) {
        return Some(scene.foreign_word(first, &format!("si scrive `{example}`")));
    }
    let starts_value = scene.found.ends_value() && scene.found.kind != Kind::Symbol;
    if first.is_any(&["stampa", "scrivi", "leggi"]) && starts_value {
        let last = scene.after.last().unwrap_or(&scene.found);
        let rest = shortened(&scene.file.text[scene.found.start..last.end()], 40);
        let cure = if first.is("leggi") {
            format!("sia {rest} = leggi()")
        } else {
            format!("{}({rest})", first.text.to_lowercase())
        };
        return at_first(
            error!("`{}` è una funzione e vuole le parentesi", first.text).help(format!("scrivi `{cure}`")),
        );
    }
    if first.is_any(&keywords::CLAUSES)
        && !scene.outline.in_exercise()
        && scene.outline.open.first().is_some_and(|outer| outer.word == "esercizio")
    {
        return super::blocks::missing_end(scene);
    }
    let keyword =
        closest(first.text, keywords::RESERVED.into_iter().chain(["prova", "esercizio", "compito"]));
    let keyword = keyword
        .or((first.is("si") || first.is("sé")).then_some("se"))
        .filter(|_| scene.found.kind != Kind::Symbol && !first.is_any(&["prova", "esercizio", "compito"]))?;
    Some(foreign::misspelt(first.text, scene.span(first), keyword))
}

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
        ("%", [.., amount]) if !precedes_value => &format!(
            "una percentuale si scrive come divisione: `{} / 100`",
            if amount.kind == Kind::Symbol { "…" } else { amount.text }
        ),
        ("!", _) if follows_value && scene.after.first().is_some_and(|next| next.is("=")) => {
            "«diverso» si scrive `!=`, senza spazi in mezzo"
        }
        ("!", _) if follows_value => {
            "un testo va tra virgolette; se invece volevi il fattoriale, scrivi una tua funzione"
        }
        ("->", [first, ..]) if first.is("funzione") => return Some(no_types().at(scene.span(&symbol))),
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
    if let Some(brace) = scene.innermost_bracket().filter(|bracket| bracket.word == "{") {
        let before = scene.file.text[..brace.start].trim_end();
        let last_word = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let starts_block = before.ends_with(')')
            || keywords::is_among(last_word, &["allora", "altrimenti", "fai", "volte", "tenta"]);
        return starts_block.then(|| foreign::no_braces().at(scene.file.span(brace.start, brace.start + 1)));
    }
    let problem = match scene.found.text {
        "{" if scene.after.is_empty() || scene.starts_with(&["se", "mentre", "per", "struttura"]) => {
            foreign::no_braces()
        }
        "}" if scene.innermost_bracket().is_none() => foreign::no_braces(),
        ":" if scene.after.is_empty() && scene.innermost_bracket().is_none() => {
            error!("alla fine della riga non vanno i due punti")
                .help("toglili, e ricorda di chiudere il blocco con `fine`")
                .fix(scene.span(&scene.found), "")
        }
        ":" if scene.starts_with(&["se", "mentre"]) && scene.innermost_bracket().is_none() => {
            error!("dopo la condizione non vanno i due punti")
                .help("vai a capo, oppure usa `allora` dopo `se` e `fai` dopo `mentre`")
        }
        ":" if scene.starts_with(&["sia", "costante", "funzione", "struttura"])
            && !scene.statement().iter().any(|token| token.is("="))
            && scene.after.first().is_some_and(Token::is_name) =>
        {
            no_types()
        }
        ":" if scene.expects(Rule::infix) && scene.after.first().is_some_and(Token::ends_value) => {
            error!("qui i due punti non hanno significato")
                .help("la divisione si scrive `/`; per stampare i due punti mettili tra virgolette")
        }
        _ if scene.starts_with(&["funzione", "sia", "costante"])
            && scene.found.is_name()
            && scene.previous.is_some_and(|word| foreign::is_type(word.text)) =>
        {
            return Some(no_types().at(scene.span(&scene.previous?)));
        }
        _ => return None,
    };
    Some(problem.at(scene.span(&scene.found)))
}

fn no_types() -> Diagnostic {
    error!("in gioco i tipi non si dichiarano").help("basta il nome: `sia x = 0`, `funzione f(x)`")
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
    let prefix = scene.before.last().filter(|word| {
        word.is_any(&["not", "lambda", "new"])
            || scene.starts_with(&["ripeti"])
                && word.is_name()
                && foreign::keyword_advice(word.text).is_some()
    });
    let word = prefix.or(Some(&scene.found).filter(|word| word.is_name() && !scene.before.is_empty()))?;
    let in_header =
        scene.starts_with(&["se", "mentre", "per", "ripeti"]) && scene.innermost_bracket().is_none();
    match foreign::keyword_advice(word.text) {
        _ if word.is("è") => {
            Some(scene.foreign_word(word, "per confrontare si scrive `==`, per unire due condizioni `e`"))
        }
        Some(advice) => Some(scene.foreign_word(word, advice)),
        None if in_header => {
            let keyword = closest(word.text, ["allora", "fai", "volte", "passo", "mod", "div"])?;
            Some(foreign::misspelt(word.text, scene.span(word), keyword))
        }
        None => None,
    }
}
