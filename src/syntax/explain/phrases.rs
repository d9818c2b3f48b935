//! Statements and headers written as they are said aloud.

use super::scene::Scene;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::tokens::Token;

/// `casuale(da 1 a 6)`.
pub fn range_as_arguments(scene: &Scene) -> Option<Diagnostic> {
    let ([.., opening, from], [to, last, end, ..]) = (&scene.before[..], &scene.after[..]) else {
        return None;
    };
    let is_a_range = from.is_any(&["da", "tra", "fra"]) && to.is_any(&["a", "e"]);
    (is_a_range && opening.is("(") && end.is(")")).then(|| {
        error!("tra le parentesi vanno solo i valori, separati da una virgola")
            .at(scene.span(from).to(scene.span(last)))
            .help(format!("scrivi `{}, {}`", scene.found.text, last.text))
    })
}

/// `per sempre`.
pub fn for_ever(scene: &Scene) -> Option<Diagnostic> {
    let [.., first, always] = scene.statement() else { return None };
    (first.is("per") && always.is("sempre") && scene.at_line_end()).then(|| {
        error!("in gioco non c'è `per sempre`")
            .at(scene.span(first).to(scene.span(always)))
            .help("per un ciclo senza fine scrivi `mentre vero`; se ne esce con `interrompi`")
    })
}

/// `ripeti fino a quando x > 3`.
pub fn repeat_until(scene: &Scene) -> Option<Diagnostic> {
    let [repeat, until] = scene.statement() else { return None };
    if !repeat.is("ripeti") || !until.is("fino") {
        return None;
    }
    let mut words = scene.rest_of_line().peekable();
    words.next_if(|word| word.is("a"));
    words.next_if(|word| word.is_any(&["quando", "che"]));
    let condition = scene.condition_from(words.next().filter(|word| word.is_code())?);
    Some(scene.foreign_word(
        until,
        &format!("qui lascia solo `ripeti`, e chiudi il ciclo con `fine quando {condition}`"),
    ))
}

/// `porta punti a 0`, and `cambia punti di 1`.
pub fn assignment(scene: &Scene) -> Option<Diagnostic> {
    let ([verb], [preposition, value, ..]) = (scene.statement(), &scene.after[..]) else { return None };
    let sign = if preposition.is("a") { "=" } else { "+=" };
    let is_said = verb.is_any(&["porta", "metti", "cambia"]) && preposition.is_any(&["a", "di"]);
    (is_said && scene.found.is_name()).then(|| {
        scene.foreign_word(
            verb,
            &format!("scrivi `{} {sign} {}`", scene.found.text, scene.condition_from(value)),
        )
    })
}

/// `se voto è compreso tra 1 e 10`.
pub fn between(scene: &Scene) -> Option<Diagnostic> {
    let [first, subject] = scene.statement() else { return None };
    let rest: Vec<&Token> =
        scene.rest_of_line().skip_while(|word| word.is_any(&["è", "compreso", "compresa"])).collect();
    let [between, low, and, high, ..] = rest[..] else { return None };
    let is_said = between.is_any(&["tra", "fra"]) && and.is("e");
    (is_said && first.is_any(&["se", "mentre"]) && subject.is_name()).then(|| {
        error!("in gioco non si scrive `{}`", between.text)
            .at(scene.span(&scene.found).to(scene.span(high)))
            .help(format!(
                "scrivi `{} {} <= {} <= {}`",
                first.text,
                low.text,
                subject.text,
                scene.value_from(high)
            ))
    })
}
