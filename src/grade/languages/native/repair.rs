//! Applies the compiler's own fix-its, to learn what a program would earn without its slips.

use std::ffi::OsString;
use std::ops::Range;

use super::build::{Dialect, Workspace, within_limits};
use super::kit::Kits;
use super::own_driver::Joining;
use super::refusal::most_forgiving;
use crate::exercise::Task;
use crate::grade::languages::Source;
use crate::grade::verdict::Halt;

/// One mended slip may uncover the next. A program with more is the teacher's to read.
const MAX_ROUNDS: usize = 5;

#[derive(Debug, PartialEq, Eq)]
struct Edit {
    /// From 1.
    line: usize,
    /// Bytes of that line.
    range: Range<usize>,
    text: String,
}

pub fn repaired(kits: &Kits, source: &Source, task: &Task) -> Result<Option<Source>, Halt> {
    let file = kits.compiler.tongue.main_file();
    let mut text = source.main().text.clone();
    for _ in 0..MAX_ROUNDS {
        let messages = messages(kits, &source.with_main_text(text.clone()), task)?;
        let edits = edits(&messages, &file, &text);
        if edits.is_empty() {
            break;
        }
        text = applied(&text, edits);
    }
    Ok((text != source.main().text).then(|| source.with_main_text(text)))
}

/// The compiler's messages in the most forgiving dialect, which has the usual headers.
fn messages(kits: &Kits, source: &Source, task: &Task) -> Result<String, Halt> {
    let compiler = &kits.compiler;
    let workspace = Workspace::new(compiler, source, &source.main().text, task, Joining::Together)?;
    let mut messages = Vec::new();
    for dialect in Dialect::with_headers(compiler.tongue) {
        let mut arguments = workspace.arguments(dialect);
        arguments.extend(["-fsyntax-only", "-fdiagnostics-parseable-fixits"].map(OsString::from));
        // In C a misspelt function is only a warning, and fails when it is linked.
        arguments.extend((!compiler.tongue.is_cpp).then(|| "-Wimplicit-function-declaration".into()));
        let errors = within_limits(compiler.run(workspace.folder.path(), &[], arguments)?)?.errors;
        messages.push(errors);
    }
    Ok(most_forgiving(messages))
}

/// The first suggestion for each error in `file`, whose text is `text`.
fn edits(messages: &str, file: &str, text: &str) -> Vec<Edit> {
    let (mut edits, mut is_wanted) = (Vec::new(), false);
    for message in messages.lines() {
        if let Some(fix) = message.strip_prefix("fix-it:") {
            edits.extend(fix_it(fix, file).filter(|_| std::mem::take(&mut is_wanted)));
        } else if message.contains(": error: ") {
            let semicolon = missing_semicolon(message, file, text);
            is_wanted = semicolon.is_none();
            edits.extend(semicolon);
        } else if message.contains(": warning: ") {
            // A function that is defined further down needs no mending.
            let name = message.split('\'').nth(1).unwrap_or_default();
            is_wanted = message.contains("implicit declaration") && text.matches(name).count() == 1;
        }
    }
    edits
}

/// From `"./consegna.c":{3:9-3:14}:"totale"`. One that adds or joins lines is not taken.
fn fix_it(fix: &str, file: &str) -> Option<Edit> {
    let (place, text) = fix.split_once(&format!("{file}\":{{"))?.1.split_once("}:")?;
    let numbers: Vec<usize> = place.split([':', '-']).map(str::parse).collect::<Result<_, _>>().ok()?;
    let (&[line, start, last_line, end], text) = (&numbers[..], text.trim_matches('"')) else { return None };
    let range = start.checked_sub(1)?..end.checked_sub(1)?;
    (line == last_line && !text.contains('\\')).then(|| Edit { line, range, text: text.into() })
}

/// After a declaration, gcc says that a `;` is missing but offers no fix-it.
fn missing_semicolon(message: &str, file: &str, text: &str) -> Option<Edit> {
    let expected = message.split_once("error: expected ")?.1.split_once(" before ")?.0;
    let is_after_declaration =
        (expected.contains("';'") && expected.contains("','")) || expected == "initializer";
    if !is_after_declaration {
        return None;
    }
    let mut place = message.split_once(&format!("{file}:"))?.1.split(':').map(str::parse::<usize>);
    let (line, column) = (place.next()?.ok()?, place.next()?.ok()?);
    let lines: Vec<&str> = text.lines().take(line).collect();
    // The column counts a tab as up to eight, so it is trusted only on a line without any.
    let before = lines.last()?.get(..column - 1).filter(|before| !before.contains('\t')).unwrap_or_default();
    let code = |line: &str| line.split("//").next().unwrap_or_default().trim_end().len();
    let ends = lines[..lines.len() - 1].iter().copied().chain([before]).map(code).zip(1..=line);
    let (end, line) = ends.filter(|&(end, _)| end > 0).last()?;
    Some(Edit { line, range: end..end, text: ";".into() })
}

fn applied(text: &str, mut edits: Vec<Edit>) -> String {
    let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
    // From the end, so that each leaves the others' places alone.
    edits.sort_by_key(|edit| std::cmp::Reverse((edit.line, edit.range.start)));
    edits.dedup();
    for Edit { line, range, text } in edits {
        if let Some(line) =
            lines.get_mut(line.wrapping_sub(1)).filter(|line| line.get(range.clone()).is_some())
        {
            line.replace_range(range, &text);
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_suggestions_for_errors_are_applied() {
        let text = "int a = 1 // uno\n\nint b = totle;\nif (a = b);";
        let messages = "./consegna.c:3:1: error: expected ',' or ';' before 'int'\n\
            ./consegna.c:3:9: error: 'totle' undeclared; did you mean 'totale'?\n\
            fix-it:\"./consegna.c\":{3:9-3:14}:\"totale\"\n\
            ./consegna.c:4:5: warning: suggest parentheses\n\
            fix-it:\"./consegna.c\":{4:5-4:5}:\"(\"";
        let mended = applied(text, edits(messages, "consegna.c", text));
        assert_eq!(mended, "int a = 1; // uno\n\nint b = totale;\nif (a = b);");
    }
}
