//! Slips that run: programs that give no error, and do not do what their author meant.
//!
//! Each file here holds a check or a family of them, and `survey` holds what they know of the program.
//! A check speaks only where it is sure, since a false alarm is worse than silence. None runs anything.

mod comma;
mod conditions;
mod counter;
mod division;
mod dropped_result;
mod endless_cure;
mod endless_loop;
mod growing_list;
mod idle_variable;
mod lone_value;
mod loop_condition;
mod lost_input;
mod misplaced;
mod missing_braces;
mod missing_result;
mod one_round;
mod overwritten;
mod past_the_end;
mod precedence;
mod quoted_name;
mod ranges;
mod remainder;
mod reset;
mod starting_value;
mod survey;
mod text_as_number;
mod typing;
mod uncalled;
mod whole_or_part;
mod wrong_name;

use survey::Survey;

use crate::diagnostic::Diagnostic;
use crate::resolve::signature::Signature;
use crate::resolve::{Mode, Resolution, UNUSED_VARIABLE};
use crate::source::SourceFile;
use crate::syntax::ast::Program;

pub const ENDLESS_LOOP: &str = "ciclo-senza-fine";

/// Nobody reads more than this, so the checks stop there.
const MAX_WARNINGS: usize = 100;

/// Gives the warning about the node at a place of the survey, if it earns one.
type Check = fn(&Survey, usize) -> Option<Diagnostic>;

/// Every check, after the code of its warning. A code never changes, and several checks may share one.
const CHECKS: &[(&str, Check)] = &[
    (ENDLESS_LOOP, endless_loop::check),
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
    ("testo-come-numero", text_as_number::joined),
    ("virgola-decimale", comma::in_a_call),
    ("virgola-decimale", comma::in_a_list),
    ("nome-senza-graffe", missing_braces::check),
    ("lista-ricopiata", growing_list::check),
    (ENDLESS_LOOP, endless_loop::idle_round),
    (ENDLESS_LOOP, counter::wrong_way),
    ("ciclo-vuoto", counter::never_entered),
    ("ciclo-vuoto", counter::not_restarted),
    ("ciclo-vuoto", ranges::empty),
    ("partenza-sbagliata", ranges::wrong_start),
    ("partenza-sbagliata", starting_value::product),
    ("partenza-sbagliata", starting_value::extreme),
    ("parentesi-mancanti", precedence::check),
    ("nome-sbagliato", wrong_name::position),
    ("nome-sbagliato", wrong_name::whole),
    ("nome-sbagliato", wrong_name::parameter),
    ("nome-sbagliato", typing::same_sides),
    ("valore-sostituito", overwritten::swap),
    ("valore-sostituito", overwritten::last_round),
    ("valore-sostituito", overwritten::next_branch),
    ("valore-sostituito", typing::reversed_sign),
    ("risultato-perso", overwritten::parameter),
    ("calcolo-in-anticipo", overwritten::too_early),
    ("lista-condivisa", overwritten::shared_list),
    ("divisione-sbagliata", division::real),
    ("divisione-sbagliata", division::whole),
    ("punto-delle-migliaia", typing::thousands),
    ("condizione-fissa", conditions::impossible_value),
    ("condizione-nascosta", conditions::narrower),
    ("nome-tra-virgolette", quoted_name::variable),
    ("nome-tra-virgolette", quoted_name::truth),
    ("nome-tra-virgolette", quoted_name::calculation),
    ("nome-senza-graffe", missing_braces::dollar),
    ("riga-fuori-posto", misplaced::drawn_once),
    ("riga-fuori-posto", misplaced::added_afterwards),
    ("riga-fuori-posto", misplaced::divided_each_round),
    ("riga-fuori-posto", misplaced::not_found_yet),
    ("riga-fuori-posto", misplaced::sentinel_added),
    ("valore-sostituito", lost_input::over_an_answer),
    ("valore-sostituito", lost_input::over_a_list),
    ("valore-sostituito", lost_input::over_a_parameter),
    ("testo-come-numero", lost_input::name_as_number),
    ("valore-sostituito", overwritten::stale_sum),
    ("valore-sostituito", overwritten::undone),
    ("domanda-ripetuta", lost_input::asked_twice),
    ("domanda-senza-leggi", lost_input::unasked),
    ("indice-oltre-la-fine", past_the_end::counted),
    ("indice-oltre-la-fine", past_the_end::drawn),
    ("indice-oltre-la-fine", past_the_end::stepped_first),
    ("condizione-del-ciclo", loop_condition::stops_at_once),
    ("condizione-del-ciclo", loop_condition::only_on_zero),
    ("condizione-del-ciclo", loop_condition::either_goes_on),
    (ENDLESS_LOOP, loop_condition::never_negative),
    ("condizione-fissa", whole_or_part::equals_for_in),
    ("nome-sbagliato", whole_or_part::key_for_value),
    ("nome-sbagliato", whole_or_part::list_for_element),
    ("nome-sbagliato", wrong_name::counter_for_input),
    ("nome-sbagliato", wrong_name::record),
    ("variabile-ferma", idle_variable::never_counted),
    ("variabile-ferma", idle_variable::set_to_one),
    ("variabile-ferma", idle_variable::never_flipped),
    ("partenza-sbagliata", starting_value::text),
    ("divisione-sbagliata", division::beside_remainder),
    ("divisione-sbagliata", division::wrong_count),
    ("freccia-per-confronto", typing::arrow),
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

/// The warnings of these checks and those of the resolver, in the order of the source but for unused variables.
pub fn warnings(subject: &Subject) -> Vec<Diagnostic> {
    let survey = Survey::of(subject);
    let at = |place| CHECKS.iter().map(move |&(code, check)| (place, code, check));
    let found = (0..survey.len())
        .flat_map(at)
        .filter_map(|(place, code, check)| Some(check(&survey, place)?.code(code)));
    let mut warnings: Vec<Diagnostic> = found.take(MAX_WARNINGS).collect();
    // Where both speak of one thing, the check knows more.
    let is_same_place = |own: &Diagnostic, plain: &Diagnostic| {
        let start = |warning: &Diagnostic| warning.span.map(|span| span.start);
        own.span == plain.span || (own.code == plain.code && start(own) == start(plain))
    };
    let is_repeated = |plain: &&Diagnostic| {
        warnings.iter().any(|own| {
            is_same_place(own, plain) || own.also.iter().any(|(span, _)| Some(*span) == plain.span)
        })
    };
    let others: Vec<Diagnostic> =
        subject.resolution.warnings.iter().filter(|plain| !is_repeated(plain)).cloned().collect();
    warnings.extend(others);
    // A variable is often unused because of another slip, and removing it would be the wrong cure.
    warnings.sort_by_key(|warning| (warning.code == Some(UNUSED_VARIABLE), warning.span));
    warnings.dedup_by_key(|warning| (warning.span, warning.code));
    warnings
}
