//! Whole constructs that come from a book, another language or another window.

use super::scene::Scene;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::tokens::{Kind, Token};

/// `1 sia x = 3`, copied with its line's number.
pub fn line_number(scene: &Scene) -> Option<Diagnostic> {
    let ([number] | [number, _]) = &scene.before[..] else { return None };
    let is_followed_by_code = scene.found.kind == Kind::Word || scene.found.is_any(&[":", ")", "|", "│"]);
    let has_only_a_dot_between = scene.before.get(1).is_none_or(|dot| dot.is("."));
    let starts_statement =
        scene.rest_of_line().any(|token| token.is_any(&["=", "(", "se", "per", "mentre", "fine"]));
    let is_a_number = number.kind == Kind::Number && number.text.bytes().all(|byte| byte.is_ascii_digit());
    (is_a_number
        && has_only_a_dot_between
        && is_followed_by_code
        && starts_statement
        && !scene.found.is("volte")
        && !scene.in_brackets())
    .then(|| {
        error!("le righe di un programma non cominciano con il loro numero")
            .at(scene.span(number))
            .help("togli i numeri copiati insieme al codice")
    })
}

/// `scegli n`, and `caso 1:` under it.
pub fn switch(scene: &Scene) -> Option<Diagnostic> {
    let first = scene
        .before
        .first()
        .filter(|first| first.is_any(&["scegli", "seleziona", "secondo", "caso", "casi", "nel"]))?;
    let next_line = scene.file.text[first.start..]
        .lines()
        .skip(1)
        .find(|line| !line.trim().is_empty())
        .unwrap_or_default();
    let has_case =
        ["caso", "case", "quando"].iter().any(|word| next_line.trim_start().to_lowercase().starts_with(word));
    let is_in_exercise = scene.outline.is_anywhere_inside("esercizio");
    (has_case && !is_in_exercise && !scene.in_brackets()).then(|| {
        error!("in gioco non c'è un'istruzione per scegliere tra più casi")
            .at(scene.span(first))
            .help("usa una catena: `se n == 1 … altrimenti se n == 2 … altrimenti … fine`")
    })
}

/// `oppure se`, and `sennò se`.
pub fn other_else(scene: &Scene) -> Option<Diagnostic> {
    let [word] = &scene.before[..] else { return None };
    let is_other_word = word.is_any(&["oppure", "o", "invece", "ma", "senno", "sennò"]);
    (is_other_word && scene.found.is("se") && scene.outline.is_right_inside("se")).then(|| {
        error!("un altro caso non comincia con `{}`", word.text)
            .at(scene.span(word))
            .help("scrivi `altrimenti se`")
            .instead("altrimenti")
    })
}

/// `{1, 2, 3}`.
pub fn list_in_braces(scene: &Scene) -> Option<Diagnostic> {
    let brace = scene.bracket("{")?;
    let inside: Vec<&Token> = scene.before.iter().filter(|token| token.start > brace.start).collect();
    let before_brace = scene.before.iter().rfind(|token| token.start < brace.start)?;
    let is_a_value = before_brace.is_any(&["=", "(", ",", "[", "in", "restituisci"]);
    let has_only_items = !inside.is_empty() && !inside.iter().any(|token| token.is(":"));
    if let ([only], true) = (&inside[..], scene.found.is("}") && is_a_value)
        && only.is_name()
    {
        let problem = error!("le graffe intorno a un nome servono solo dentro un testo")
            .at(scene.opener_span(brace).to(scene.span(&scene.found)));
        return Some(problem.help(format!("qui scrivi solo `{}`", only.text)));
    }
    (is_a_value && has_only_items && scene.found.is_any(&[",", "}"])).then(|| {
        error!("una lista va tra parentesi quadre")
            .at(scene.opener_span(brace))
            .help("scrivi `[1, 2, 3]`; le graffe sono per i dizionari, come `{\"re\": 10}`")
    })
}

/// `["Ada": 15]`.
pub fn dictionary_in_brackets(scene: &Scene) -> Option<Diagnostic> {
    let bracket = scene.bracket("[")?;
    let [.., opening, key] = scene.before[..] else { return None };
    (opening.start == bracket.start && key.kind == Kind::Text && scene.found.is(":")).then(|| {
        error!("un dizionario va tra parentesi graffe")
            .at(scene.opener_span(bracket))
            .help("scrivi `{` e `}` al posto delle quadre")
    })
}

/// `importa random`.
pub fn foreign_module(scene: &Scene) -> Option<Diagnostic> {
    if !scene.starts_with(&["importa"]) || scene.statement().len() != 1 {
        return None;
    }
    let help = match &*scene.found.text.to_lowercase() {
        "random" | "casuale" => "togli questa riga: `casuale(1, 6)`, `scegli(v)` e `mescola(v)` ci sono già",
        "math" | "matematica" => "togli questa riga: `radice(x)`, `PI`, `sin(x)` e le altre ci sono già",
        "time" | "tempo" => "togli questa riga: `pausa(1)` e `orologio()` ci sono già",
        "sys" | "os" | "string" => {
            "togli questa riga: le funzioni predefinite ci sono sempre, e `aiuto()` le elenca"
        }
        _ => return None,
    };
    Some(
        error!("in gioco non c'è bisogno di importare `{}`", scene.found.text)
            .at(scene.span(&scene.found))
            .help(help),
    )
}

/// `„ciao”`, as some word processors write it.
pub fn low_quotes(scene: &Scene) -> Option<Diagnostic> {
    let rest = scene.file.text[scene.found.start..].strip_prefix(['„', '‚'])?.lines().next()?;
    let content = rest.split_once(['”', '“', '"', '‘', '’']).map_or("…", |(content, _)| content);
    Some(
        error!("queste virgolette basse non aprono un testo")
            .at(scene.span(&scene.found))
            .help(format!("usa quelle dritte: `\"{}\"`", shortened(content, 40))),
    )
}

/// `soluzione "sol.c"`, which opens a block that is never closed.
pub fn file_without_da(scene: &Scene) -> Option<Diagnostic> {
    let names_a_file = |(start, _): &(usize, &str)| {
        let rest = scene.file.text[start + "soluzione".len()..].lines().next().unwrap_or_default().trim();
        rest.starts_with('"')
            && [".c\"", ".cpp\"", ".py\"", ".gioco\""].iter().any(|ending| rest.ends_with(ending))
    };
    let exercise = scene.outline.enclosing_exercise()?;
    let (start, word) = scene.file.text[..scene.offset]
        .match_indices("soluzione")
        .filter(|(start, _)| *start > exercise.start)
        .find(names_a_file)?;
    Some(
        error!("prima del nome del file manca `da`")
            .at(scene.file.span(start, start + word.len()))
            .help("scrivi `soluzione da \"…\"`"),
    )
}

/// `gioco> sia x = 3`, copied from a session.
pub fn prompt(scene: &Scene) -> Option<Diagnostic> {
    let line =
        scene.file.line_range(scene.previous.filter(|_| scene.at_line_end()).unwrap_or(scene.found).start);
    let text = &scene.file.text[line.clone()];
    let code = ["gioco>", "...>"].iter().find_map(|prompt| text.trim_start().strip_prefix(prompt))?;
    let span = scene.file.span(line.start, line.end - code.strip_prefix(' ').unwrap_or(code).len());
    let problem = error!("`{}` non fa parte del programma", scene.file.slice(span).trim()).at(span);
    Some(problem.help("lo scrive la sessione interattiva: toglilo").instead(""))
}
