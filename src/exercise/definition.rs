//! The part of a script on which one exercise's verdicts can depend.

use crate::diagnostic::Result;
use crate::interpreter::Script;
use crate::source::Sources;
use crate::syntax::ast::StatementKind;
use crate::syntax::{parse, with_deep_stack};

/// For each exercise in order, its own text after that of the ordinary statements. Comments between
/// statements, the other exercises, `compito` and the sheet's criteria are left out.
pub fn definitions(script: &Script) -> Result<Vec<String>> {
    let file = Sources::default().add(&script.name(), script.text.clone()).expect("one script fits");
    let (mut shared, mut exercises) = (String::new(), Vec::new());
    with_deep_stack(|| {
        for statement in &parse(&file)?.body {
            let text = file.slice(statement.span);
            match &statement.kind {
                StatementKind::Clause { kind, .. } if kind.is_exercise() => {
                    // Which statements have run before it matters too.
                    exercises.push((shared.len(), text));
                }
                StatementKind::Clause { .. } => {}
                _ => shared.extend([text, "\n"]),
            }
        }
        Ok(exercises
            .iter()
            .map(|&(before, text)| [&shared[..before], text, "\n", &shared[before..]].concat())
            .collect())
    })
}
