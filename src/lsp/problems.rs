//! Diagnostics and their quick fixes.

use ls_types::*;

use super::workspace::View;
use crate::assist::fix_title;
use crate::diagnostic::{Diagnostic as Problem, ErrorKind, Result};

pub fn diagnostics(view: &View) -> Vec<Diagnostic> {
    view.document.diagnostics().iter().map(|problem| placed(view, problem)).collect()
}

/// A problem with no place of its own, which the editor shows at the start of the file.
pub fn about_the_file(problem: &Problem) -> Diagnostic {
    let help = problem.help.as_ref().map(|help| format!("\naiuto: {help}"));
    let is_warning = problem.kind == ErrorKind::Warning;
    Diagnostic {
        message: problem.message.clone() + &help.unwrap_or_default(),
        severity: Some(if is_warning { DiagnosticSeverity::WARNING } else { DiagnosticSeverity::ERROR }),
        code: problem.stable_code().map(|code| NumberOrString::String(code.into())),
        source: Some("gioco".into()),
        ..Diagnostic::default()
    }
}

fn placed(View { uri, document, positions, .. }: &View, problem: &Problem) -> Diagnostic {
    let related = problem.also.iter().filter(|(span, _)| !span.is_empty() && document.file().contains(*span));
    let related = related.map(|(span, label)| DiagnosticRelatedInformation {
        location: Location::new((*uri).clone(), positions.span(*span)),
        message: label.clone(),
    });
    Diagnostic {
        range: problem.span.map(|span| positions.span(span)).unwrap_or_default(),
        related_information: Some(related.collect()),
        ..about_the_file(problem)
    }
}

/// The fixes of all the problems on the lines asked about, so the cursor need not be on the very word.
pub fn quick_fixes(view: &View, CodeActionParams { range, .. }: CodeActionParams) -> Result<Vec<CodeAction>> {
    let action = |problem: &Problem| {
        let ((span, text), diagnostic) = (problem.fix.as_ref()?, placed(view, problem));
        let is_asked_about =
            diagnostic.range.start.line <= range.end.line && range.start.line <= diagnostic.range.end.line;
        is_asked_about.then(|| CodeAction {
            title: fix_title(view.document.file().slice(*span), text),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic]),
            edit: Some(view.edit(vec![TextEdit::new(view.positions.span(*span), text.clone())])),
            is_preferred: Some(true),
            ..CodeAction::default()
        })
    };
    Ok(view.document.diagnostics().iter().filter_map(action).collect())
}
