//! `per i in range(1, 11)`, and the header that counts through the same numbers.

use crate::source::{SourceFile, Span};
use crate::syntax::foreign::last_before;
use crate::syntax::tokens::{Token, arguments, tokens};

/// The header round the `range` at `span`, and what should take its place.
pub fn counting_header(file: &SourceFile, span: Span) -> Option<(Span, String)> {
    let start = file.range(span).start;
    let line = file.line_range(start);
    let line: Vec<Token> = tokens(&file.text[..line.end], line.start).collect();
    let (before, call) = line.split_at(line.iter().position(|token| token.start == start)?);
    let ([keyword, counter, inside] | [keyword, _, counter, inside]) = before else { return None };
    if !keyword.is("per") || !inside.is("in") {
        return None;
    }
    let (arguments, end) = arguments(&file.text, call.get(1..)?)?;
    let (from, stop, step) = match arguments[..] {
        [stop] => ("0", stop, "1"),
        [from, stop] => (from, stop, "1"),
        [from, stop, step] => (from, stop, step),
        _ => return None,
    };
    let step: i64 = step.parse().ok().filter(|&step| step != 0)?;
    // An empty range was not meant, so nothing tells what was.
    if let (Ok(from), Ok(stop)) = (from.parse::<i64>(), stop.parse::<i64>())
        && stop.cmp(&from) != step.cmp(&0)
    {
        return None;
    }
    let stride = if step == 1 { String::new() } else { format!(" passo {step}") };
    let header = format!("per {} da {from} a {}{stride}", counter.text, last_before(stop, step > 0));
    Some((file.span(keyword.start, end), header))
}
