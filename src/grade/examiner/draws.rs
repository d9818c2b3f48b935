//! Programs that may be right, and fail only because their random numbers are not those that a case has fixed.

use std::collections::HashSet;

use super::paper::Paper;
use crate::grade::languages::Source;
use crate::grade::listing::TokenKind;
use crate::grade::outline::PartKind;
use crate::grade::verdict::{Status, Verdict};

/// Leaves such a failure to the teacher.
pub fn doubting_its_draws(verdict: Verdict, source: &Source, paper: &Paper) -> Verdict {
    let has_draws = paper.cases.iter().any(|case| !case.input.launch().draws.is_empty());
    let has_run =
        !matches!(verdict.status, Status::Right | Status::Uncompiled | Status::Forbidden | Status::Fault);
    if !has_draws || !has_run {
        return verdict;
    }
    let doubt = if let Some(name) = other_draw(source) {
        format!(
            "Il programma estrae i numeri con `{name}`, e può non avere quelli che l'esercizio ha fissato: va guardato."
        )
    } else if draws_twice_in_a_statement(source) {
        "Il programma estrae più numeri nella stessa istruzione, e l'ordine lo sceglie il compilatore: va guardato.".into()
    } else if discards_a_draw(source) {
        "Il programma scarta un numero estratto, e quelli dopo non sono più quelli attesi: va guardato."
            .into()
    } else {
        return verdict;
    };
    Verdict { points: None, proposal: None, explanation: Some(doubt.clone()), doubt: Some(doubt), ..verdict }
}

/// The name of a way in which the program draws numbers that a case does not fix.
fn other_draw(source: &Source) -> Option<&'static str> {
    source.language.other_draws().iter().find_map(|&written| {
        // A name that ends in a bracket counts only as a call.
        let name = written.trim_end_matches('(');
        (source.mentions(name) && source.files.iter().any(|file| file.text.contains(written))).then_some(name)
    })
}

/// Also through the student's own functions and macros.
fn draws_twice_in_a_statement(source: &Source) -> bool {
    let Some(draw) = source.language.unordered_draw() else { return false };
    let graph = source.graph();
    let direct = graph.such_that(|part| part.uses.iter().any(|used| used.name == draw));
    let callers = graph.reaching(direct).into_iter().map(|part| graph.parts[part]);
    let callers = callers.filter(|part| part.is_function() || part.kind == PartKind::Constant);
    let drawing: HashSet<&str> =
        callers.flat_map(|part| &part.names).map(String::as_str).chain([draw]).collect();
    source.files.iter().any(|file| {
        bare_code(source, &file.text).split([';', '{', '}']).any(|statement| {
            let words = statement.split(|c| !unicode_ident::is_xid_continue(c));
            words.filter(|word| drawing.contains(word)).count() > 1
        })
    })
}

/// `rand();`, which some courses teach to write after `srand`.
fn discards_a_draw(source: &Source) -> bool {
    let Some(call) = source.language.unordered_draw().map(|draw| format!("{draw}()")) else { return false };
    let is_only_the_call = |statement: &str| {
        let statement: String = statement.split_whitespace().collect();
        let Some(before) = statement.strip_suffix(&call) else { return false };
        let before = before.trim_end_matches("std::");
        // A closing bracket ends a loop's header, or a cast.
        before.is_empty() || (before.ends_with(')') && !before.contains('=') && !before.contains("return"))
    };
    source.files.iter().any(|file| bare_code(source, &file.text).split([';', '{', '}']).any(is_only_the_call))
}

/// The code without comments and texts, and with each macro's body as a statement. Such a body is one token, so
/// the tokens alone would not do.
fn bare_code(source: &Source, text: &str) -> String {
    let (mut code, mut end) = (String::new(), 0);
    for token in source.language.tokens(text) {
        if matches!(token.kind, TokenKind::Comment | TokenKind::Text) {
            code.extend([&text[end..token.range.start], " "]);
            end = token.range.end;
        }
    }
    code.push_str(&text[end..]);
    let lines = code.lines().map(|line| match line.trim_start().strip_prefix("#define") {
        Some(definition) => {
            format!(";{};", definition.trim_start().trim_start_matches(unicode_ident::is_xid_continue))
        }
        None => format!("{line}\n"),
    });
    lines.collect()
}
