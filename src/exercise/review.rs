//! What `gioco prova` checks of an exercise.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

use super::context::{in_variant, on_input, one_line};
use super::edition::Prepared;
use super::mutants::{Draw, Search};
use super::values::{Notation, Number, Value, values};
use super::{Answer, Case, Data, Input, Judgement, Task, Variant, Workshop};
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, ErrorKind, Result, error};
use crate::runtime::Watcher;
use crate::source::Span;

/// Mutants are dear, so after the first few variants only the thresholds are searched.
const MUTATED_VARIANTS: usize = 2;

/// An exercise that has passed.
#[derive(Default)]
pub struct Review {
    pub distinct_variants: usize,
    pub cases: usize,
    /// Each is given once, however many variants earn it.
    pub warnings: Vec<Diagnostic>,
}

impl Review {
    fn warn(&mut self, warning: Diagnostic) {
        if self.warnings.iter().all(|earlier| earlier.message != warning.message) {
            self.warnings.push(warning);
        }
    }

    /// Leaves out a slip that another variant has shown, or that a case already advised would catch.
    fn warn_of_mutant(&mut self, warning: Diagnostic) {
        let covers_it = |earlier: &Diagnostic| {
            let is_same_slip = earlier.span == warning.span && earlier.message == warning.message;
            is_same_slip || earlier.help == warning.help
        };
        if !self.warnings.iter().any(covers_it) {
            self.warnings.push(warning);
        }
    }
}

impl Workshop {
    /// Tries the variants of the students numbered 1 to `variants`. `on_paper` gives the warnings about
    /// how a variant will look.
    pub fn review(
        &mut self,
        exercise: usize,
        seed: u64,
        variants: usize,
        on_paper: fn(&Prepared) -> Vec<Diagnostic>,
    ) -> Result<Review> {
        let (mut review, mut seen) = (Review::default(), HashSet::new());
        for student in (1..=variants).map(|number| number.to_string()) {
            let variant = self.draw(exercise, seed, &student)?;
            if !seen.insert(variant.task.values.clone()) {
                continue;
            }
            let prepared = self.prepared(&variant)?;
            let cases = &prepared.cases;
            self.check_judge(&variant, cases)?;
            for mistake in 0..variant.parts.mistakes.len() {
                self.check_mistake(&variant, mistake, cases)?;
            }
            for warning in prepared.warnings.iter().cloned() {
                // One with notes has already said which variant it is about.
                review.warn(if warning.notes.is_empty() {
                    in_variant(warning, &variant.task)
                } else {
                    warning
                });
            }
            for warning in on_paper(&prepared).into_iter().chain(self.warnings(&variant, cases)?) {
                review.warn(in_variant(warning, &variant.task));
            }
            // Collecting at every chance would make the search a hundred times slower.
            if !self.interpreter.options.collects_always {
                let search = if review.distinct_variants < MUTATED_VARIANTS {
                    Search::Whole
                } else {
                    Search::Thresholds
                };
                for warning in
                    self.missed_mutants(Draw { exercise, seed, student: &student }, &variant, cases, search)?
                {
                    review.warn_of_mutant(warning);
                }
            }
            review.distinct_variants += 1;
            review.cases += cases.len();
        }
        Ok(review)
    }

    fn check_judge(&mut self, variant: &Variant, cases: &[Case]) -> Result<()> {
        let Some(judge) = variant.parts.judge else { return Ok(()) };
        for Case { input, expected, .. } in cases {
            if let Judgement::Wrong(reason) = self.judge(variant, input, expected, expected)? {
                let problem = error!(
                    "il `giudice` rifiuta la risposta della soluzione, {}",
                    one_line(&variant.task, expected)
                )
                .at(judge.span);
                return Err(on_input(
                    problem.maybe_help(reason.map(|reason| format!("dice: {reason}"))),
                    &variant.task,
                    input,
                ));
            }
        }
        Ok(())
    }

    /// It must give a wrong answer somewhere. One that only fails would never match a student's.
    fn check_mistake(&mut self, variant: &Variant, mistake: usize, cases: &[Case]) -> Result<()> {
        let (code, task) = (&variant.parts.mistakes[mistake], &variant.task);
        let (mut failure, mut has_answered) = (None, false);
        for Case { input, expected, .. } in cases {
            match self.answer(variant, code, input) {
                Ok(answer) if self.judge(variant, input, expected, &answer)? != Judgement::Right => {
                    return Ok(());
                }
                Ok(_) => has_answered = true,
                Err(problem) if problem.kind == ErrorKind::Interrupted => return Err(problem),
                // One that never ends is caught, and trying it on every case would take for ever.
                Err(problem) if problem.kind == ErrorKind::Limit => return Ok(()),
                Err(problem) => _ = failure.get_or_insert((problem, input)),
            }
        }
        match failure {
            Some(_) if has_answered => Ok(()),
            Some((problem, input)) => Err(in_variant(problem, task).note(format!(
                "con l'ingresso {}: questo `errore_tipico` si ferma su ogni caso",
                input.brief()
            ))),
            None => {
                let problem = error!(
                    "nessun caso smaschera l'errore tipico «{}»",
                    shortened(&task.mistakes[mistake], 100)
                )
                .at(code.span());
                let help = "chi lo commette avrebbe tutti i punti: aggiungi un `caso` in cui dà una risposta sbagliata";
                Err(in_variant(problem.help(help), task))
            }
        }
    }

    fn warnings(&mut self, variant: &Variant, cases: &[Case]) -> Result<Vec<Diagnostic>> {
        let (task, mut warnings) = (&variant.task, Vec::new());
        let Some(first) = cases.first() else { return Ok(warnings) };
        let with_input = |warning: Diagnostic, case: &Case| {
            warning.note(format!("per esempio con l'ingresso {}", case.input.brief()))
        };
        // A first lesson reads nothing, and has only one thing to print or to draw.
        let is_fixed_by_design = task.is_a_lesson() && cases.iter().all(|case| case.input.is_blank());
        if !is_fixed_by_design && cases.iter().all(|case| task.accepts(&first.expected, &case.expected)) {
            let help = format!(
                "basterebbe rispondere sempre {}: aggiungi dei casi diversi",
                one_line(task, &first.expected)
            );
            warnings.push(Diagnostic::warning("tutti i casi hanno la stessa risposta").help(help));
        }
        if cases.iter().all(|case| is_echo(variant, case)) {
            warnings.push(
                Diagnostic::warning("per superare tutti i casi basta ripetere l'ingresso così com'è")
                    .help("aggiungi dei casi in cui la risposta è diversa dall'ingresso"),
            );
        }
        let reads_something = cases.iter().any(|case| !case.input.is_blank());
        if reads_something && cases.iter().any(|case| case.input.is_blank()) {
            warnings.push(Diagnostic::warning("un caso ha l'ingresso vuoto").help(
                "`scanf` non legge niente e `input()` si ferma, anche in un programma giusto: togli il caso, \
                 oppure avverti nel testo che l'ingresso può essere vuoto",
            ));
        }
        warnings.extend(value_warnings(task, cases));
        if let Some(case) = cases.iter().find(|case| case.expected.overflows_int()) {
            let warning = Diagnostic::warning("una risposta non sta in un `int` del C")
                .help("usa ingressi più piccoli, oppure avverti nel testo che serve `long long`");
            warnings.push(with_input(warning, case));
        }
        let has_block = variant.parts.solution.as_ref().is_some_and(|solution| solution.block().is_some());
        for case in cases.iter().filter(|_| has_block) {
            if let Some(span) = self.first_negative_division(variant, &case.input)? {
                let warning = Diagnostic::warning(
                    "qui `div` o `mod` incontra un numero negativo, e in C il risultato può essere diverso",
                )
                .at(span);
                let help = "gioco arrotonda per difetto, il C verso zero: evita i negativi, o spiega nel testo che cosa vuoi";
                warnings.push(with_input(warning.help(help), case));
                break;
            }
        }
        Ok(warnings)
    }

    fn first_negative_division(&mut self, variant: &Variant, input: &Input) -> Result<Option<Span>> {
        let first = FirstNegativeDivision::default();
        self.interpreter.vm.set_watcher(Some(Box::new(first.clone())));
        let solved = self.solve(variant, input);
        self.interpreter.vm.set_watcher(None);
        solved.map(|_| first.0.get())
    }
}

/// Clones share what has been found.
#[derive(Clone, Default)]
struct FirstNegativeDivision(Rc<Cell<Option<Span>>>);

impl Watcher for FirstNegativeDivision {
    fn negative_division(&mut self, operation: Span) {
        self.0.set(self.0.get().or(Some(operation)));
    }
}

/// What would make `confronto "valori"` harsher than its author means it to be.
fn value_warnings(task: &Task, cases: &[Case]) -> Vec<Diagnostic> {
    if !task.compares_values() {
        return Vec::new();
    }
    let read = |text: &str| values(text, Notation::Decimal);
    let answers: Vec<Vec<Value>> =
        cases.iter().map(|case| read(&task.show_printed(&case.expected))).collect();
    let mut warnings = Vec::new();
    let is_unrounded = |value: &Value| value.as_number().is_some_and(Number::is_unrounded);
    if task.tolerance.is_none() && answers.iter().flatten().any(is_unrounded) {
        warnings.push(
            Diagnostic::warning("una risposta ha più decimali di quelli che stampa di solito un programma")
                .help("arrotondala nella soluzione, per esempio con `\"{x:.2}\"`, oppure aggiungi una `tolleranza`"),
        );
    }
    for (answer, _) in &task.synonyms {
        let wanted = read(answer);
        if !answers.iter().any(|values| values.windows(wanted.len()).any(|run| run == wanted)) {
            warnings.push(
                Diagnostic::warning(format!(
                    "«{answer}» ha dei `sinonimi`, ma non è la risposta di nessun caso"
                ))
                .help("a sinistra dei due punti va la risposta come la stampa la soluzione"),
            );
        }
    }
    warnings
}

/// Whether giving the input back, unchanged, would pass this case.
fn is_echo(variant: &Variant, case: &Case) -> bool {
    let task = &variant.task;
    match (&case.input, &task.prototype) {
        (Input::Arguments(arguments), Some(prototype)) => {
            let arrays: Vec<_> = prototype.changeable().map(|(place, _)| arguments[place].clone()).collect();
            let result = arguments.first().filter(|_| prototype.result.is_some()).cloned();
            task.accepts(&case.expected, &Answer::Call { result: result.unwrap_or(Data::Nil), arrays })
        }
        (input, _) => task.accepts(&case.expected, &Answer::Output(input.given_text())),
    }
}
