//! gioco's own words and signs, one too many or in the wrong place.

use super::scene::Scene;
use super::statements::name_in_pieces;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::tokens::{Kind, Token};
use crate::syntax::{Rule, foreign, keywords};

/// `+=`, `!=` and their kin, written backwards or with a space.
pub fn split_operator(scene: &Scene) -> Option<Diagnostic> {
    let (found, previous) = (scene.found, scene.before.last()?);
    let touching = scene.after.first().filter(|next| next.start == found.end());
    let (pieces, help) = match (previous.text, found.text, touching) {
        (_, "=", Some(next)) if next.is("!") => ([&found, next], "«diverso» si scrive `!=`".into()),
        ("=", sign @ ("+" | "*" | "/"), _) if previous.end() == found.start => {
            ([previous, &found], format!("il segno va prima dell'uguale: scrivi `{sign}=`"))
        }
        (sign @ ("+" | "-" | "*" | "/" | "<" | ">" | "="), "=", _) => {
            ([previous, &found], format!("scrivi `{sign}=`, senza spazi in mezzo"))
        }
        (word @ ("mod" | "div"), "=", _) if scene.outline.is_continued() => {
            ([previous, &found], format!("scrivi l'operazione per intero: `n = n {word} 2`"))
        }
        (":", ":", _) => ([previous, &found], "una lista o un testo si rovescia con `inverti(v)`".into()),
        _ => return None,
    };
    let span = scene.span(pieces[0]).to(scene.span(pieces[1]));
    Some(foreign::not_a_gioco_symbol(scene.file.slice(span), &help).at(span))
}

/// A line that starts with what cannot start one.
pub fn word_on_the_wrong_line(scene: &Scene) -> Option<Diagnostic> {
    let first = scene.before.first().unwrap_or(&scene.found);
    let problem = match scene.before.len() {
        _ if scene.in_brackets() => return None,
        0 if first.is("allora") => error!("`allora` va sulla stessa riga del `se`")
            .help("spostalo in fondo alla riga prima, o toglilo"),
        0 if first.is(":")
            && scene.after.first().is_some_and(|name| name.is_name() && name.start == first.end()) =>
        {
            error!("i comandi con i due punti non fanno parte di un programma")
                .help("si usano nella sessione interattiva, fuori da ogni blocco")
        }
        1 if first.is_any(&["e", "o"]) && scene.found.ends_value() => error!(
            "una riga non può cominciare con `{}`",
            first.text
        )
        .help(format!("per continuare la condizione, lascia `{}` in fondo alla riga prima", first.text)),
        1 if first.is("quando") && scene.found.ends_value() => error!("`quando` si usa solo dopo `fine`")
            .help("un `ripeti` si chiude con `fine quando x == 0`; una scelta comincia con `se`"),
        _ => return None,
    };
    Some(problem.at(scene.span(first)))
}

/// The first line of a block, said as one would say it aloud.
pub fn wordy_header(scene: &Scene) -> Option<Diagnostic> {
    let (found, statement) = (scene.found, scene.statement());
    let has = |word: &str| statement.iter().any(|token| token.is(word));
    let in_header = scene.in_header_of(&["se", "mentre", "per", "ripeti"]);
    let problem = match statement {
        [_, subject, equals, first]
            if in_header
                && found.is(",")
                && equals.is("==")
                && scene.after.first().is_some_and(|next| matches!(next.kind, Kind::Number | Kind::Text)) =>
        {
            error!("`==` confronta con un valore solo").help(format!(
                "per più valori scrivi `{} in [{}]`",
                subject.text,
                scene.value_from(first)
            ))
        }
        _ if in_header && found.is(",") && scene.expects(Rule::infix) => {
            error!("qui la virgola non va").help("toglila; due condizioni si uniscono con `e` oppure con `o`")
        }
        [.., last] if found.is("non") && last.ends_value() => {
            error!("`non` va prima della condizione, non in mezzo")
                .help("«diverso» si scrive `x != 3`; il contrario di una condizione è `non (x > 3)`")
        }
        [first] if first.is("ripeti") && found.is("per") => superfluous(&found, "ripeti 3 volte"),
        _ if in_header && found.is_name() && scene.next_is(&["passo"]) => {
            superfluous(&found, "per i da 1 a 9 passo 2")
        }
        _ if in_header && found.is("a") && has("in") => {
            error!("per contare si usa `da`, non `in`").help("scrivi `per i da 1 a 10`")
        }
        [first, ..] if found.is("allora") && first.is_name() && scene.before.len() == statement.len() => {
            let problem = error!("a questa condizione manca il `se`").at(scene.span(first));
            return Some(problem.help("scrivi `se condizione allora … fine`"));
        }
        [first, .., last] if first.is("funzione") && last.is(")") && found.is_any(&["=", "=>"]) => {
            error!("il risultato di una funzione si dà con `restituisci`")
                .help("scrivi `funzione doppio(x) restituisci x * 2 fine`, oppure `sia doppio = x => x * 2`")
        }
        [first, name]
            if first.is_any(&["funzione", "struttura"])
                && found.is_name()
                && scene.expects(Rule::parameters) =>
        {
            name_in_pieces(scene, name)
        }
        [.., end, opener] if end.is("fine") && opener.kind == Kind::Word && found.kind != Kind::Symbol => {
            let foreign = foreign::keyword_advice(opener.text).filter(|_| opener.is_name());
            return Some(match foreign {
                Some(advice) => foreign::not_a_gioco_word(opener.text, advice).at(scene.span(opener)),
                None => error!("dopo `fine` può esserci solo la parola che ha aperto il blocco")
                    .at(scene.gap())
                    .help("togli il resto; se è un'altra istruzione, mettila sulla riga dopo"),
            });
        }
        _ => return None,
    };
    Some(problem.at(scene.gap()))
}

fn superfluous(word: &Token, example: &str) -> Diagnostic {
    error!("qui `{}` è di troppo", word.text).help(format!("si scrive `{example}`"))
}

/// `radice 4`, or `leggi intero()`.
pub fn call_without_parentheses(scene: &Scene) -> Option<Diagnostic> {
    let (found, function) = (scene.found, scene.before.last().filter(|word| word.is_name())?);
    if !matches!(found.kind, Kind::Word | Kind::Number | Kind::Text) || !found.ends_value() {
        return None;
    }
    if function.is("leggi") && found.is_any(&["intero", "interi", "reale", "parola", "righe", "file"]) {
        return Some(name_in_pieces(scene, function).at(scene.gap()));
    }
    let example = foreign::builtin_example(function.text).filter(|_| scene.expects(Rule::call))?;
    // `somma` and `testo` are good names for a variable, too.
    let is_a_call = scene.statement().len() == 1
        || found.kind == Kind::Number
        || (function.is("lunghezza") && found.is_name() && keywords::find(found.text).is_none());
    is_a_call.then(|| {
        error!("`{}` è una funzione e vuole le parentesi", function.text)
            .at(scene.span(function))
            .help(format!("si usa così: `{example}`"))
    })
}
