//! A program's lines and a tool's words, cut to the size that a verdict keeps.

use crate::diagnostic::text::shortened;
use crate::grade::languages::Source;
use crate::grade::rules::Place;
use crate::grade::verdict::{Failure, Verdict};

/// Reports keep no more of any text, so that a class takes little memory.
pub const LONGEST_TEXT: usize = 4000;
const LONGEST_LINE: usize = 200;

pub fn short_line(line: &str) -> String {
    shortened(line.trim(), LONGEST_LINE)
}

pub fn quoted_line(source: &Source, Place { file, line }: Place) -> Option<String> {
    source.files[file].text.lines().nth(line.checked_sub(1)?).map(short_line)
}

/// Gives the verdict the failure's message, line and details.
pub fn explain(verdict: &mut Verdict, failure: Failure, source: &Source) {
    let kept = |text: &str| Some(shortened(text.trim_end(), LONGEST_TEXT)).filter(|text| !text.is_empty());
    verdict.line = failure.line.and_then(|line| Some((line, quoted_line(source, Place { file: 0, line })?)));
    verdict.explanation = kept(&failure.message);
    verdict.details = failure.details.as_deref().and_then(kept);
}
