//! Comparisons written as they are said aloud.

use super::scene::Scene;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::foreign;
use crate::syntax::tokens::{Kind, Token};

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
/// What ends the side of a comparison, to one who reads it backwards.
const BEFORE_A_SIDE: [&str; 10] = ["se", "mentre", "quando", "restituisci", "e", "o", "non", "=", ",", "=>"];

/// Each phrase, with its symbol and that of its opposite.
const PHRASES: [(&str, &str, &str); 10] = [
    ("maggiore o uguale a", ">=", "<"),
    ("maggiore o uguale di", ">=", "<"),
    ("minore o uguale a", "<=", ">"),
    ("minore o uguale di", "<=", ">"),
    ("maggiore di", ">", "<="),
    ("minore di", "<", ">="),
    ("diverso da", "!=", "=="),
    ("diversa da", "!=", "=="),
    ("uguale a", "==", "!="),
    ("uguale ad", "==", "!="),
];
/// Both `e` and the phrase's first word parse, so pest can stop this many tokens into `e maggiore o uguale a`.
const LONGEST_PARSED: usize = 4;

/// `n diverso da 0`, `n non è maggiore di 3` and `n è pari`.
pub fn comparison_in_words(scene: &Scene) -> Option<Diagnostic> {
    let line: Vec<Token> = scene.statement().iter().chain(scene.rest_of_line()).copied().collect();
    let stop = scene.statement().len();
    (stop.saturating_sub(LONGEST_PARSED).max(1)..=stop).find_map(|start| {
        let (before, rest) = line.split_at(start);
        before.last().filter(|last| last.ends_value() || last.is_any(&["e", "o"]))?;
        let is_denied = rest.first()?.is("non");
        let after_denial = &rest[usize::from(is_denied)..];
        let words = without_verb(after_denial, before);
        let in_words = |count: usize| {
            let said = &rest[..rest.len() - words.len() + count];
            let span = scene.span(&said[0]).to(scene.span(said.last()?));
            (start + said.len() > stop)
                .then(|| error!("in gioco non si scrive `{}`", scene.file.slice(span)).at(span))
        };
        if let Some(&(phrase, plain, opposite)) =
            PHRASES.iter().find(|(phrase, ..)| starts_with(words, phrase))
        {
            let symbol = if is_denied { opposite } else { plain };
            return Some(
                in_words(phrase.split(' ').count())?.help(format!("scrivi `{symbol}`")).instead(symbol),
            );
        }
        let is_a_condition = words.len() < after_denial.len() || scene.in_header_of(&["se", "mentre"]);
        let advice = foreign::divisibility_advice(words.first()?.text).filter(|_| is_a_condition)?;
        Some(in_words(1)?.help(advice))
    })
}

/// The words after `è`, however it was typed. After a whole comparison, `e` is the conjunction.
fn without_verb<'w, 't>(words: &'w [Token<'t>], before: &[Token]) -> &'w [Token<'t>] {
    match words {
        [verb, rest @ ..] if verb.is("è") => rest,
        [verb, accent, rest @ ..] if verb.is("e") && accent.is_any(&["'", "’"]) => rest,
        [verb, rest @ ..] if verb.is("e") && !before.iter().any(|token| token.is_any(&COMPARISONS)) => rest,
        _ => words,
    }
}

fn starts_with(words: &[Token], phrase: &str) -> bool {
    phrase.split(' ').enumerate().all(|(place, word)| words.get(place).is_some_and(|token| token.is(word)))
}

/// `x < 1 o > 10`, made whole with its author's own words.
pub fn completed_comparison(scene: &Scene) -> Option<String> {
    let [first @ .., conjunction] = scene.statement() else { return None };
    let sign = last_outside_brackets(first, &COMPARISONS).filter(|_| scene.found.is_any(&COMPARISONS))?;
    if !first[sign].is_any(&COMPARISONS) {
        return None;
    }
    let start = last_outside_brackets(&first[..sign], &BEFORE_A_SIDE).map_or(0, |place| place + 1);
    // In `0 < x e < 10` it is the right side that is compared again.
    let has_a_name = |side: &&[Token]| side.iter().any(|token| token.kind == Kind::Word);
    let subject = [&first[start..sign], &first[sign + 1..]].into_iter().find(has_a_name)?;
    let written = &scene.file.text[subject.first()?.start..subject.last()?.end()];
    Some(format!("{} {} {} …", conjunction.text, shortened(written, 40), scene.found.text))
}

/// The place of the last of these words at the depth of the last token, or else of the bracket that is open there.
fn last_outside_brackets(tokens: &[Token], words: &[&str]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().rposition(|token| {
        depth -= token.depth_change();
        depth < 0 || (depth == 0 && token.is_any(words))
    })
}
