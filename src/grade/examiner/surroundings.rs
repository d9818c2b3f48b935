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
        if let Some(name) = meant.filter(|_| names.iter().all(|name| *name != path.trim_start_matches("./")))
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
    // A name that ends in a bracket counts only as a call.
    let is_used = |name: &&&str| {
        source.mentions(name.trim_end_matches('('))
            && source.files.iter().any(|file| file.text.contains(*name))
    };
    let is_ambiguous =
        |statement: &str| statement.matches("rand(").count() - statement.matches("srand(").count() > 1;
    let doubt = match source.language.other_draws().iter().find(is_used) {
        _ if !has_draws || !has_run => return verdict,
        Some(name) => format!(
            "Il programma estrae i numeri con `{}`, e può non avere quelli che l'esercizio ha fissato: va guardato.",
            name.trim_end_matches('(')
        ),
        None if source.main().text.split([';', '{', '}']).any(is_ambiguous) => {
            "Il programma chiama `rand()` più volte nella stessa istruzione, e l'ordine lo sceglie il compilatore: va guardato.".into()
        }
        None => return verdict,
    };
    Verdict { points: None, proposal: None, explanation: Some(doubt.clone()), doubt: Some(doubt), ..verdict }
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
