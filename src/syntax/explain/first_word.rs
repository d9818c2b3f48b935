//! Statements whose first word is not gioco's: it is another language's, misspelt, or out of place.

use super::blocks::missing_end;
use super::scene::Scene;
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::{closest, did_you_mean};
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::tokens::{Kind, Token};
use crate::syntax::{foreign, keywords};

/// Words that start a statement of the top level without being reserved.
const TITLED: [&str; 3] = ["prova", "esercizio", "compito"];

pub fn foreign_statement(scene: &Scene) -> Option<Diagnostic> {
    let mut tokens = scene.statement().iter().chain(scene.rest_of_line());
    let (first, second) = (tokens.next()?, tokens.next());
    if scene.innermost_bracket().is_some_and(|bracket| bracket.start < first.start) {
        return None;
    }
    if scene.outline.in_exercise() && !may_start_clause(first) {
        return Some(not_a_clause(first).at(scene.span(first)));
    }
    let is_variable = second
        .is_some_and(|second| second.is_any(&["=", "+=", "-=", "*=", "/=", "[", ".", ":=", "++", "--"]));
    if !first.is_name() || is_variable {
        return None;
    }
    if foreign::is_type(first.text) {
        if scene.outline.is_right_inside("struttura") {
            return Some(foreign::no_types().at(scene.span(first)));
        }
        if let Some(name) = second.filter(|second| second.is_name()) {
            return Some(typed_declaration(scene, first, name.text, tokens.next()));
        }
    }
    let is_call = second.is_some_and(|second| second.is("(")) && (scene.in_brackets() || scene.found.is("="));
    let may_be_keyword = !is_call || first.is_any(&["if", "while", "for"]);
    if may_be_keyword && let Some(advice) = foreign::keyword_advice(first.text) {
        return Some(scene.foreign_word(first, advice));
    }
    if scene.statement().len() == 1 { lone_word(scene, first) } else { None }
}

fn may_start_clause(first: &Token) -> bool {
    first.kind == Kind::LineEnd
        || first.is_any(&keywords::CLAUSES)
        || first.is_any(&["sia", "costante", "funzione", "fine", "esercizio"])
}

fn not_a_clause(word: &Token) -> Diagnostic {
    let help = did_you_mean(word.text, keywords::CLAUSES).unwrap_or_else(|| {
        let clauses = listed_names(keywords::CLAUSES);
        format!("le istruzioni vanno dentro `soluzione … fine`. Le clausole sono\n{clauses}")
    });
    error!("`{}` non è una clausola di un esercizio", shortened(word.text, 30)).help(help)
}

/// `int x`, `int v[10]` or `int f()`, told apart by the token after the name.
fn typed_declaration(scene: &Scene, type_word: &Token, name: &str, next: Option<&Token>) -> Diagnostic {
    let problem = match next.map(|next| next.text) {
        Some("(") if name == "main" => {
            error!("in gioco non c'è una funzione `main`").help(foreign::NO_HEADING)
        }
        Some("(") => error!("una funzione non dichiara il tipo del risultato")
            .help(format!("scrivi `funzione {name}(…)`, e chiudila con `fine`")),
        Some("[") => error!("una lista non si dichiara con `{}`", type_word.text)
            .help(format!("per dieci zeri scrivi `sia {name} = lista(10, 0)`")),
        _ => error!("una variabile non si crea con `{}`", type_word.text)
            .help(format!("scrivi `sia {name} = …`, senza dire il tipo"))
            .fix(scene.span(type_word), "sia"),
    };
    problem.at(scene.span(type_word))
}

/// pest took `word` for a name, and stopped right after it.
fn lone_word(scene: &Scene, word: &Token) -> Option<Diagnostic> {
    if let Some(example) = foreign::function_example(word.text) {
        return Some(scene.foreign_word(word, &format!("si scrive `{example}`")));
    }
    let starts_value = scene.found.ends_value() && scene.found.kind != Kind::Symbol;
    if word.is_any(&["stampa", "scrivi", "leggi"]) && starts_value {
        return Some(command_without_parentheses(scene, word));
    }
    let is_deep_in_exercise = scene.outline.enclosing_exercise().is_some() && !scene.outline.in_exercise();
    if word.is_any(&keywords::CLAUSES) && is_deep_in_exercise {
        return missing_end(scene);
    }
    if scene.found.kind == Kind::Symbol || word.is_any(&TITLED) {
        return None;
    }
    // `closest` allows no slip in a word of two letters.
    let keyword = closest(word.text, keywords::RESERVED.into_iter().chain(TITLED))
        .or(word.is_any(&["si", "sé"]).then_some("se"))?;
    Some(foreign::misspelt(word.text, scene.span(word), keyword))
}

/// `stampa x`, or `leggi x`.
fn command_without_parentheses(scene: &Scene, function: &Token) -> Diagnostic {
    let last = scene.after.last().unwrap_or(&scene.found);
    let rest = shortened(&scene.file.text[scene.found.start..last.end()], 40);
    let cure = if function.is("leggi") {
        format!("sia {rest} = leggi()")
    } else {
        format!("{}({rest})", function.text.to_lowercase())
    };
    error!("`{}` è una funzione e vuole le parentesi", function.text)
        .at(scene.span(function))
        .help(format!("scrivi `{cure}`"))
}
