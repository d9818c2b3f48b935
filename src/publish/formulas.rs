//! `$…$` in a statement: a formula where it clearly is one, and otherwise dollars.

use std::ops::Range;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser};

/// The converter recurses, and no school formula is half as long.
const LONGEST_FORMULA: usize = 1000;
/// Each round can uncover a formula that a price was hiding.
const MAX_ROUNDS: usize = 50;
const FUNCTIONS: [&str; 11] = ["sin", "cos", "tan", "log", "exp", "max", "min", "mod", "abs", "mcd", "mcm"];

pub struct Settled {
    /// With a backslash before each dollar that opens no formula.
    pub markdown: String,
    /// Those that look like formulas, and cannot be read.
    pub unread: Vec<String>,
}

pub fn settled(markdown: &str, options: Options) -> Settled {
    let mut settled = Settled { markdown: markdown.into(), unread: Vec::new() };
    for _ in 0..MAX_ROUNDS {
        let (text, mut dollars) = (&settled.markdown, Vec::new());
        for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
            let (Event::InlineMath(latex) | Event::DisplayMath(latex)) = &event else { continue };
            let is_display = matches!(event, Event::DisplayMath(_));
            if !is_formula(latex, text, &range) {
                dollars.push(range.start);
            } else if mathml(latex, is_display).is_none() {
                settled.unread.push(text[range.clone()].into());
                let width = 1 + usize::from(is_display);
                dollars.extend((range.start..range.start + width).chain(range.end - width..range.end));
            }
        }
        if dollars.is_empty() {
            break;
        }
        dollars.into_iter().rev().for_each(|place| settled.markdown.insert(place, '\\'));
    }
    settled
}

/// `range` is of the whole of it in `text`, with its dollars.
fn is_formula(latex: &str, text: &str, range: &Range<usize>) -> bool {
    let is_inside_a_word = text[..range.start].ends_with(char::is_alphanumeric)
        || text[range.end..].starts_with(char::is_alphanumeric);
    let has_notation = latex.contains(['\\', '^']) || latex.contains("_{");
    let is_prose = |word: &str| {
        word.chars().count() > 2 && word.chars().any(char::is_lowercase) && !FUNCTIONS.contains(&word)
    };
    let has_prose = latex.split(|c: char| !c.is_alphabetic()).any(is_prose);
    // As in `$5 e 10$`: two operands with no sign between them.
    let words: Vec<&str> = latex.split_whitespace().collect();
    let has_gap = words
        .windows(2)
        .any(|pair| pair[0].ends_with(char::is_alphanumeric) && pair[1].starts_with(char::is_numeric));
    let has_operands =
        latex.contains(char::is_alphabetic) || latex.contains(['_', '=', '<', '>', '+', '*', '/']);
    let is_whole = !latex.trim_end().ends_with(['+', '-', '*', '/', '=', ',', '(']);
    !is_inside_a_word && (has_notation || (has_operands && is_whole && !has_prose && !has_gap))
}

pub fn mathml(latex: &str, is_display: bool) -> Option<String> {
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let converter =
        LatexToMathML::new(MathCoreConfig::default()).ok().filter(|_| latex.len() <= LONGEST_FORMULA)?;
    let converted = crate::syntax::with_deep_stack(|| converter.convert_with_local_state(latex, display));
    converted.ok().map(|converted| converted.mathml)
}
