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
