//! `per i in range(1, 11)`, and the header that counts through the same numbers.

use crate::source::{SourceFile, Span};
use crate::syntax::foreign::last_before;
use crate::syntax::tokens::{Token, tokens};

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

/// What is written between the commas of the brackets that `tokens` open, and where those end.
fn arguments<'a>(text: &'a str, tokens: &[Token]) -> Option<(Vec<&'a str>, usize)> {
    let (mut arguments, mut depth, mut start) = (Vec::new(), 0, tokens.first()?.end());
    for token in tokens {
        depth += token.depth_change();
        if depth == 0 || (depth == 1 && token.is(",")) {
            arguments.push(Some(text.get(start..token.start)?.trim()).filter(|written| !written.is_empty())?);
            start = token.end();
        }
        if depth == 0 {
            return Some((arguments, token.end()));
        }
    }
    None
}
