//! A printed text that names a variable, which nothing else reads.
//!
//! ```text
//! sia nome = "Ada"
//! stampa("Ciao nome")
//! ```

use std::ops::Range;

use super::survey::Survey;
use super::survey::builtins::PRINTING;
use super::survey::wording::has_stem;
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::source::Span;
use crate::syntax::ast::*;
use crate::syntax::tokens::open_brace;

/// What beginners put round a name in place of braces.
const OTHER_MARKS: [(&str, &str); 5] = [("(", ")"), ("[", "]"), ("<", ">"), ("$", ""), ("%", "")];
/// What is surely no sum of money.
const WORDS: &[&str] = &["nome", "cognome", "parola", "anni", "eta", "voto", "punt", "risultat"];
/// A long text is searched for a name in so many places.
const MAX_PLACES: usize = 20;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let text = survey.expr(place).filter(|expr| is_written_text(survey, expr))?;
    let (call, written) = (survey.outer_expr(place)?, survey.text(text.span));
    if !survey.calls_any(call, PRINTING) || survey.subject.mode.in_session() {
        return None;
    }
    let mut idle = survey.variables_in_sight(place).filter(|&id| survey.reads[id].is_empty());
    let (variable, meant) = idle.find_map(|id| {
        let variable = &survey.variables()[id];
        let bare = || last_word_at(written, &variable.name).filter(|_| variable.kind != Kind::LoopName);
        // `[i]` may be a key to press.
        let marked = marked_at(written, &variable.name)
            .filter(|_| variable.kind != Kind::LoopName || variable.name.len() > 1);
        Some((variable, marked.or_else(bare)?))
    })?;
    let name = &variable.name;
    let meant = Span { start: text.span.start + meant.start as u32, end: text.span.start + meant.end as u32 };
    Some(
        Diagnostic::warning(format!("qui viene stampata la parola «{name}», non il valore della variabile"))
            .at(meant)
            .also(variable.span, "questo valore non viene mai usato")
            .help(format!("dentro un testo ogni variabile va tra graffe: `{{{name}}}`"))
            .instead(format!("{{{name}}}")),
    )
}

/// `${nome}`, as JavaScript has it. Before most values it may well be a price.
pub fn dollar(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let text = survey.expr(place).filter(|expr| is_written_text(survey, expr))?;
    let ExprKind::Template(pieces) = &text.kind else { return None };
    let is_a_marked_text = |value: &&Expr| {
        value.name().is_some_and(|name| has_stem(&name.text, WORDS))
            && survey.text(text.span.before().to(value.span.before())).ends_with("${")
    };
    let name = pieces.iter().map(|piece| &piece.value).find(is_a_marked_text)?;
    let sign = Span { start: name.span.start - 2, end: name.span.start - 1 };
    Some(
        Diagnostic::warning("questo `$` viene stampato")
            .at(sign)
            .help(format!("bastano le graffe, qui e altrove: `{{{}}}`", survey.text(name.span)))
            .instead(""),
    )
}

/// A text between plain quotes, with or without values in it.
fn is_written_text(survey: &Survey, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Literal(Literal::Text(_)) | ExprKind::Template(_))
        && survey.text(expr.span).starts_with('"')
}

fn is_part(c: char) -> bool {
    unicode_ident::is_xid_continue(c) || c == '\\'
}

/// Where the text has `name` between other marks than braces.
fn marked_at(text: &str, name: &str) -> Option<Range<usize>> {
    OTHER_MARKS.into_iter().find_map(|(before, after)| {
        let marked = format!("{before}{name}{after}");
        let start = text.find(&marked)?;
        (!text[start + marked.len()..].starts_with(is_part)).then_some(start..start + marked.len())
    })
}

/// Where the text last has `name` as a whole word, unless it reads there as a label, a unit or plain Italian.
/// In `"Il totale è totale"` only the last is meant as the variable, and in `"Hai anni anni"` the first.
fn last_word_at(text: &str, name: &str) -> Option<Range<usize>> {
    let is_whole = |&offset: &usize| {
        !text[..offset].ends_with(is_part)
            && !text[offset + name.len()..].starts_with(is_part)
            && open_brace(&text[..offset]).is_none()
    };
    let last = text.rmatch_indices(name).map(|(offset, _)| offset).take(MAX_PLACES).find(is_whole)?;
    let offset = text[..last].strip_suffix(&format!(" {name} ")).map_or(last, |before| before.len() + 1);
    let before = text[..offset].trim_end();
    let is_label = text[offset + name.len()..].trim_start().starts_with([':', '=', '?']);
    let word_before = before.rsplit(|c| !is_part(c)).next().unwrap_or_default().to_lowercase();
    let is_prose = ["il", "lo", "la", "un", "una", "del", "della"].contains(&&*word_before);
    let is_a_unit = before.ends_with('}');
    (!is_label && !is_prose && !is_a_unit && !["a", "e", "i", "o"].contains(&name))
        .then_some(offset..offset + name.len())
}
