//! Slips that run: programs that give no error, and do not do what their author meant.
//!
//! Each check is a file. It follows the flow or the kinds of values, and speaks only where it is sure,
//! since a false alarm is worse than silence. None needs a machine.

mod comma;
mod conditions;
mod dropped_result;
mod endless_loop;
mod growing_list;
mod kinds;
mod lone_value;
mod missing_braces;
mod missing_result;
mod one_round;
mod remainder;
mod reset;
mod samples;
mod survey;
mod text_as_number;
mod uncalled;

use survey::Survey;

use crate::diagnostic::Diagnostic;
use crate::resolve::signature::Signature;
use crate::resolve::{Mode, Resolution};
use crate::source::SourceFile;
use crate::syntax::ast::Program;

const MAX_WARNINGS: usize = 100;

/// Gives the warning about the node at a place of the survey, if it earns one.
type Check = fn(&Survey, usize) -> Option<Diagnostic>;

/// Each with its code, which never changes.
const CHECKS: [(&str, Check); 15] = [
    ("ciclo-senza-fine", endless_loop::check),
    ("un-giro-solo", one_round::check),
    ("azzerato-nel-ciclo", reset::check),
    ("condizione-fissa", conditions::fixed),
    ("condizione-nascosta", conditions::hidden),
    ("valore-senza-confronto", lone_value::check),
    ("divisione-per-resto", remainder::check),
    ("funzione-mai-chiamata", uncalled::never_called),
    ("funzione-senza-parentesi", uncalled::without_brackets),
    ("risultato-perso", dropped_result::check),
    ("risultato-mancante", missing_result::check),
    ("testo-come-numero", text_as_number::check),
    ("virgola-decimale", comma::check),
    ("nome-senza-graffe", missing_braces::check),
    ("lista-ricopiata", growing_list::check),
];

/// A file whose names all stand for something.
pub struct Subject<'a> {
    pub file: &'a SourceFile,
    pub tree: &'a Program,
    pub resolution: &'a Resolution,
    pub builtins: &'a [&'static Signature],
    pub mode: Mode,
    pub usage: Usage,
}

/// Whether somebody else may call a file's functions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Run,
    Imported,
    Unknown,
}

/// These checks' and the resolver's, in the order of the source.
pub fn warnings(subject: &Subject) -> Vec<Diagnostic> {
    let survey = Survey::of(subject);
    let at = |place| CHECKS.map(|(code, check)| (place, code, check));
    let found = (0..survey.len())
        .flat_map(at)
        .filter_map(|(place, code, check)| Some(check(&survey, place)?.code(code)));
    let mut warnings: Vec<Diagnostic> = found.take(MAX_WARNINGS).collect();
    // Where both speak of one thing, the check knows more.
    let is_repeated = |plain: &&Diagnostic| {
        warnings
            .iter()
            .any(|own| own.span == plain.span || own.also.iter().any(|(span, _)| Some(*span) == plain.span))
    };
    let others: Vec<Diagnostic> =
        subject.resolution.warnings.iter().filter(|plain| !is_repeated(plain)).cloned().collect();
    warnings.extend(others);
    warnings.sort_by_key(|warning| warning.span);
    warnings
}
