//! A printed text that names a variable, which nothing else reads.
//!
//! ```text
//! sia nome = "Ada"
//! stampa("Ciao nome")
//! ```

use super::survey::Survey;
use super::survey::builtins::PRINTING;
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::source::Span;
use crate::syntax::ast::*;

/// The latest so many variables are the ones that a text is likely to mean.
const NEAREST: usize = 200;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let text = survey.expr(place).filter(|expr| matches!(expr.literal(), Some(Literal::Text(_))))?;
    let (call, written) = (survey.outer_expr(place)?, survey.text(text.span));
    if !survey.calls_any(call, PRINTING) || !written.starts_with('"') || survey.subject.mode.in_session() {
        return None;
    }
    let variables = survey.variables().iter().enumerate().rev();
    let is_visible = |id: usize| {
        survey.writes[id].first().is_some_and(|first| {
            first.place < place
                && survey.parent(first.place).is_none_or(|block| survey.is_inside(place, block))
        })
    };
    let mut earlier = variables.filter(|(_, variable)| variable.span.end < text.span.start).take(NEAREST);
    let (variable, offset) = earlier.find_map(|(id, variable)| {
        let is_idle = matches!(variable.kind, Kind::Variable | Kind::Constant)
            && survey.reads[id].is_empty()
            && is_visible(id);
        Some((variable, last_word_at(written, &variable.name).filter(|_| is_idle)?))
    })?;
    let (name, start) = (&variable.name, text.span.start + offset as u32);
    Some(
        Diagnostic::warning(format!("qui viene stampata la parola «{name}», non il valore della variabile"))
            .at(text.span)
            .also(variable.span, "questo valore non viene mai usato")
            .help(format!("dentro un testo una variabile va tra graffe: `{{{name}}}`"))
            .fix(Span { start, end: start + name.len() as u32 }, format!("{{{name}}}")),
    )
}

/// Where the text last has `name` as a whole word, unless it reads there as a label or as plain Italian.
/// In `"Il totale è totale"` only the last is meant as the variable.
fn last_word_at(text: &str, name: &str) -> Option<usize> {
    let is_part = |c: char| unicode_ident::is_xid_continue(c) || c == '\\';
    let is_whole = |&offset: &usize| {
        !text[..offset].ends_with(is_part) && !text[offset + name.len()..].starts_with(is_part)
    };
    let offset = text.rmatch_indices(name).map(|(offset, _)| offset).find(is_whole)?;
    let is_label = text[offset + name.len()..].trim_start().starts_with([':', '=', '?']);
    let word_before =
        text[..offset].trim_end().rsplit(|c| !is_part(c)).next().unwrap_or_default().to_lowercase();
    let is_prose = ["il", "lo", "la", "un", "una", "del", "della"].contains(&&*word_before);
    (!is_label && !is_prose && !["a", "e", "i", "o"].contains(&name)).then_some(offset)
}
