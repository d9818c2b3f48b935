//! Programs that may be right, and fail only because a case's surroundings are not the student's own.

use super::paper::Paper;
use crate::grade::languages::{Source, SystemDifference};
use crate::grade::listing::TokenKind;
use crate::grade::verdict::{Status, Verdict};

/// The source with each file of the exercise under its plain name. On the student's computer
/// `C:\Users\…\Dati.txt` was the same file. `None` if nothing changes.
pub fn with_plain_file_names(source: &Source, paper: &Paper) -> Option<Source> {
    let cases = paper.cases[..paper.own].iter();
    let names: Vec<&String> =
        cases.flat_map(|case| case.input.launch().files.keys().chain(case.expected.files().keys())).collect();
    let (text, mut mended, mut end) = (&source.main().text, String::new(), 0);
    for token in source.language.tokens(text).into_iter().filter(|token| token.kind == TokenKind::Text) {
        let literal = &text[token.range.clone()];
        let Some(path) =
            literal.find(['"', '\'']).and_then(|start| literal.get(start + 1..literal.len() - 1))
        else {
            continue;
        };
        let last = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let meant = names.iter().find(|name| name.to_lowercase() == last.to_lowercase());
        let is_plain = names.iter().any(|name| *name == path.trim_start_matches("./"));
        if let Some(name) = meant
            && !is_plain
        {
            mended.extend([&text[end..token.range.start], "\"", name, "\""]);
            end = token.range.end;
        }
    }
    (end > 0).then(|| source.with_main_text(mended + &text[end..]))
}

/// A failure says nothing of a program whose random numbers are not those that the case has fixed.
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
        "Il programma chiama `rand()` più volte nella stessa istruzione, e l'ordine lo sceglie il compilatore: va guardato.".into()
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

fn draws_twice_in_a_statement(source: &Source) -> bool {
    let text = &source.main().text;
    let tokens = source.language.tokens(text).into_iter();
    let code = tokens.filter(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::Text));
    // A macro's body is one token, so the statements and the words are found in the text.
    let code = code.map(|token| &text[token.range]).collect::<Vec<_>>().join(" ");
    code.split([';', '{', '}']).any(|statement| {
        let words = statement.split(|c| !unicode_ident::is_xid_continue(c));
        words.filter(|word| *word == "rand").count() > 1
    })
}

/// The teacher decides a failure that may be this computer's.
pub fn doubting_the_system(verdict: Verdict, source: &Source) -> Verdict {
    let is_the_students = matches!(verdict.status, Status::Right | Status::Forbidden);
    let Some(points) = verdict.points.filter(|_| !is_the_students) else { return verdict };
    let cause = match source.language.system_difference(source) {
        Some(SystemDifference::NarrowLong) => "`long`, che su Windows ha 32 bit invece di 64".into(),
        Some(SystemDifference::Name(name)) => {
            format!("`{name}`, che su Windows manca o funziona in un altro modo")
        }
        None => return verdict,
    };
    let doubt = format!("Il programma usa {cause}: su Linux potrebbe essere giusto.");
    let proposal = verdict.proposal.unwrap_or(points);
    Verdict { doubt: Some(doubt), ..verdict }.proposing(proposal)
}
