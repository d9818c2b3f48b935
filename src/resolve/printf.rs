//! `stampa("Ho %d anni", anni)`, and the same call with its values in braces.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::shortened;
use crate::source::SourceFile;
use crate::syntax::ast::{Argument, Literal};

/// The warning for these arguments of `printer`, if the first has a mark of C's `printf`.
pub fn warning(file: &SourceFile, printer: &str, arguments: &[Argument]) -> Option<Diagnostic> {
    let [first, values @ ..] = arguments else { return None };
    let (Some(Literal::Text(_)), Some(last)) = (first.value.literal(), values.last()) else { return None };
    let text = file.slice(first.value.span);
    let mark = &text[marks(text).next()?];
    let warning = Diagnostic::warning(format!("`{mark}` viene stampato così com'è")).at(first.value.span);
    let values: Vec<&str> = values.iter().map(|argument| file.slice(argument.value.span)).collect();
    let Some(mut mended) = with_braces(text, &values) else {
        let example = in_braces("x", mark).unwrap_or_else(|| "{x}".into());
        return Some(
            warning.help(format!("sposta ogni valore nel testo, tra graffe: `\"x vale {example}\"`")),
        );
    };
    // `stampa` ends the line by itself.
    if let Some(start) =
        mended.strip_suffix("\\n\"").filter(|start| printer == "stampa" && !start.ends_with('\\'))
    {
        mended = format!("{start}\"");
    }
    let help = format!("i valori vanno nel testo, tra graffe: `{printer}({})`", shortened(&mended, 100));
    Some(warning.help(help).fix(first.value.span.to(last.value.span), mended))
}

/// Where C's `%d`, `%5s` or `%.2lf` stand. A percentage, as in `10%di`, follows a digit.
fn marks(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices('%').filter_map(|(start, _)| {
        let rest = text[start + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || ".l".contains(c));
        let is_mark = rest.starts_with(['d', 's', 'f', 'c', 'i'])
            && !text[..start].ends_with(|c: char| c.is_ascii_digit());
        is_mark.then(|| start..text.len() - rest.len() + 1)
    })
}

/// Only for a plain text that has a mark for each value, and no other `%`.
fn with_braces(text: &str, values: &[&str]) -> Option<String> {
    let is_plain = text.starts_with('"') && values.iter().all(|value| !value.contains(['"', '{', '\n']));
    if !is_plain || marks(text).count() != values.len() || text.matches('%').count() != values.len() {
        return None;
    }
    let (mut mended, mut end) = (String::new(), 0);
    for (mark, value) in marks(text).zip(values) {
        mended += &text[end..mark.start];
        end = mark.end;
        mended += &in_braces(value, &text[mark])?;
    }
    Some(mended + &text[end..])
}

/// `{x:8.2}` for `%8.2f`. `None` where the same digits would mean something else.
fn in_braces(value: &str, mark: &str) -> Option<String> {
    let format = mark[1..].trim_end_matches(char::is_alphabetic);
    match (format, mark.chars().next_back()?) {
        (_, 'c') => None,
        ("", _) => Some(format!("{{{value}}}")),
        (_, 'f') if !format.ends_with('.') => Some(format!("{{{value}:{format}}}")),
        (_, 'd' | 'i') if !format.contains('.') => Some(format!("{{{value}:{format}}}")),
        _ => None,
    }
}
