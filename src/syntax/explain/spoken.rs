//! Comparisons and operations written as they are said aloud.

use super::scene::Scene;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::tokens::{Kind, Token};
use crate::syntax::{Rule, foreign};

pub const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
/// What ends the side of a comparison, to one who reads it backwards.
const BEFORE_A_SIDE: [&str; 10] = ["se", "mentre", "quando", "restituisci", "e", "o", "non", "=", ",", "=>"];

/// Each phrase, with its symbol and that of its opposite. It comes before any phrase that it starts with.
const PHRASES: [(&str, &str, &str); 15] = [
    ("maggiore o uguale a", ">=", "<"),
    ("maggiore o uguale di", ">=", "<"),
    ("maggiore di o uguale a", ">=", "<"),
    ("> o uguale a", ">=", "<"),
    ("minore o uguale a", "<=", ">"),
    ("minore o uguale di", "<=", ">"),
    ("minore di o uguale a", "<=", ">"),
    ("< o uguale a", "<=", ">"),
    ("maggiore di", ">", "<="),
    ("minore di", "<", ">="),
    ("diverso da", "!=", "=="),
    ("diversa da", "!=", "=="),
    ("uguale a", "==", "!="),
    ("uguale ad", "==", "!="),
    ("pari a", "==", "!="),
];
/// A phrase's words parse as names, so pest can stop this many tokens into `e maggiore o uguale a`.
const LONGEST_PARSED: usize = 4;

const OPERATIONS: [(&str, &str); 9] = [
    ("x", "*"),
    ("per", "*"),
    ("moltiplicato per", "*"),
    ("diviso per", "/"),
    ("diviso", "/"),
    ("fratto", "/"),
    ("più", "+"),
    ("meno", "-"),
    ("elevato a", "^"),
];

/// `base x altezza`, and `totale diviso 2`.
pub fn operation_in_words(scene: &Scene) -> Option<Diagnostic> {
    let follows_a_value =
        scene.before.last().is_some_and(|last| last.ends_value() && last.kind != Kind::Text);
    let words: Vec<Token> = scene.rest_of_line().copied().collect();
    let starts_a_loop = words.iter().any(|word| word.is_any(&["da", "ogni", "in"]));
    if !follows_a_value || !scene.expects(Rule::infix) || scene.starts_with(&["ripeti"]) || starts_a_loop {
        return None;
    }
    let &(phrase, symbol) = OPERATIONS.iter().find(|(phrase, _)| starts_with(&words, phrase))?;
    let (said, [next, ..]) = words.split_at(phrase.split(' ').count()) else { return None };
    let last = said.last()?;
    // Neither `più grande di` nor `per cento` is an operation, and a variable called `x` is no sign.
    let is_a_variable = |word: &Token| word.is_name() && scene.has_earlier(&[word.text], &scene.found);
    let starts_a_value =
        is_a_variable(next) || next.kind == Kind::Number || (next.is("(") && next.start > last.end());
    let span = scene.span(&scene.found).to(scene.span(last));
    (starts_a_value && !is_a_variable(&scene.found)).then(|| {
        error!("un'operazione si scrive con il suo simbolo, non con `{phrase}`")
            .at(span)
            .help(format!("al suo posto scrivi `{symbol}`"))
            .instead(symbol)
    })
}

/// `se n diverso da 0`, `se n non è maggiore di 3` and `se n è pari`.
pub fn comparison_in_words(scene: &Scene) -> Option<Diagnostic> {
    let statement = scene.statement();
    if !scene.starts_with(&["se", "mentre"]) && !statement.iter().any(|token| token.is("quando")) {
        return None;
    }
    let line: Vec<Token> = statement.iter().chain(scene.rest_of_line()).copied().collect();
    let starts = statement.len().saturating_sub(LONGEST_PARSED)..=statement.len();
    let mut problems = starts.filter_map(|start| said_after(scene, line[..start].last()?, &line[start..]));
    problems.find(|problem| problem.span.is_some_and(|span| span.end > scene.span(&scene.found).start))
}

fn said_after(scene: &Scene, previous: &Token, rest: &[Token]) -> Option<Diagnostic> {
    // An `e` may be the conjunction or an `è` without its accent, so what follows it gets no fix.
    let is_after_conjunction = previous.is_any(&["e", "o"]);
    if !is_after_conjunction && !previous.ends_value() {
        return None;
    }
    let is_denied = rest.first()?.is("non");
    let words = without_verb(&rest[usize::from(is_denied)..]);
    let up_to = |last: &Token| {
        let span = scene.span(&rest[0]).to(scene.span(last));
        error!("in gioco non si scrive `{}`", scene.file.slice(span)).at(span)
    };
    let Some(&(phrase, plain, opposite)) = PHRASES.iter().find(|(phrase, ..)| starts_with(words, phrase))
    else {
        // In `se n mod 2 == 0 pari += 1` it is a counter, and `allora` is missing.
        let is_a_variable = words.get(1).is_some_and(|next| next.is_any(&["=", "+=", "-=", "(", "[", "."]));
        let advice = foreign::divisibility_advice(words.first()?.text).filter(|_| !is_a_variable)?;
        return Some(up_to(&words[0]).help(advice));
    };
    let problem = up_to(&words[phrase.split(' ').count() - 1]);
    let symbol = if is_denied { opposite } else { plain };
    Some(if is_after_conjunction {
        problem.help(format!(
            "scrivi `{symbol}` proprio in mezzo ai due valori da confrontare, come in `n {symbol} 2`"
        ))
    } else {
        problem.help(format!("scrivi `{symbol}`")).instead(symbol)
    })
}

fn without_verb<'w, 't>(words: &'w [Token<'t>]) -> &'w [Token<'t>] {
    match words {
        [verb, rest @ ..] if verb.is("è") => rest,
        [verb, accent, rest @ ..] if verb.is("e") && accent.is_any(&["'", "’"]) => rest,
        _ => words,
    }
}

fn starts_with(words: &[Token], phrase: &str) -> bool {
    phrase.split(' ').enumerate().all(|(place, word)| words.get(place).is_some_and(|token| token.is(word)))
}

/// The cure for `x < 1 o > 10`.
pub fn missing_subject_advice(scene: &Scene, conjunction: &Token) -> String {
    match compared_before(scene) {
        Some(subject) => format!(
            "ripeti quello che confronti: `… {} {} {} …`",
            conjunction.text,
            shortened(subject, 40),
            scene.found.text
        ),
        None if conjunction.is("o") => "ripeti quello che confronti, come in `x < 0 o x > 10`".into(),
        None => "ripeti quello che confronti, come in `x > 0 e x < 10`".into(),
    }
}

/// The side of the last comparison that is being compared again, where there is no doubt which.
fn compared_before<'a>(scene: &Scene<'a>) -> Option<&'a str> {
    let [first @ .., _conjunction] = scene.statement() else { return None };
    let start = last_outside_brackets(first, &BEFORE_A_SIDE).map_or(0, |place| place + 1);
    let sides: Vec<&[Token]> = first[start..].split(|token| token.is_any(&COMPARISONS)).collect();
    let named: Vec<&&[Token]> =
        sides.iter().filter(|side| side.iter().any(|token| token.kind == Kind::Word)).collect();
    let [subject] = named[..] else { return None };
    let is_whole = subject.iter().map(Token::depth_change).sum::<i64>() == 0;
    // After `n mod 2 == 0` it is `n` that is meant.
    let is_a_remainder = subject.iter().any(|token| token.is("mod"));
    (sides.len() > 1 && is_whole && !is_a_remainder && scene.found.is_any(&COMPARISONS))
        .then(|| &scene.file.text[subject[0].start..subject[subject.len() - 1].end()])
}

/// The place of the last of these words at the depth of the last token, or else of the bracket that is open there.
fn last_outside_brackets(tokens: &[Token], words: &[&str]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().rposition(|token| {
        depth -= token.depth_change();
        depth < 0 || (depth == 0 && token.is_any(words))
    })
}
