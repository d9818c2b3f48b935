//! A `.compito`: exercises with their cases and answers, and none of the teacher's code.
//!
//! It opens as a [`Workshop`], so the grader treats it as it does a script. Whatever that would have
//! asked of the solution, the generators or the wrong solutions has been worked out beforehand.

mod envelope;
mod format;
mod reading;

use std::collections::HashMap;

pub use envelope::{EXTENSION, MAX_BYTES, damaged, has_homework_name, is_homework, too_large};
pub(super) use reading::open;

use super::edition::Prepared;
use super::pictures::Pictures;
use super::{Answer, Case, Example, Task, Workshop};
use crate::diagnostic::{Diagnostic, Result, error};

/// One exercise of a `.compito`.
pub(super) struct Published {
    pub task: Task,
    pub examples: Vec<Example>,
    pub pictures: Pictures,
    pub cases: Vec<Case>,
    pub second_round: Vec<Case>,
    /// In place of the search for a small failing input. The smallest is first.
    pub small_cases: Vec<Case>,
    /// By input, the answer of each `errore_tipico`, or `None` where it fails.
    pub mistaken: HashMap<String, Vec<Option<Answer>>>,
}

impl Published {
    fn has_the_cases_of(&self, other: &Published) -> bool {
        let mut pairs = self.cases.iter().zip(&other.cases);
        pairs.all(|(own, theirs)| own.input == theirs.input && own.expected == theirs.expected)
    }
}

pub struct Publication {
    pub text: String,
    pub cases: usize,
    pub warnings: Vec<Diagnostic>,
}

impl Workshop {
    /// The variant of student 1, which is the one that running the script shows.
    pub fn publish(&mut self, seed: u64) -> Result<Publication> {
        let (mut exercises, mut warnings) = (Vec::new(), Vec::new());
        for exercise in 0..self.sheet.exercises.len() {
            exercises.push(self.published(exercise, seed, &mut warnings)?);
        }
        if self.sheet.adaptations.iter().any(|adaptation| !adaptation.skipped.is_empty()) {
            let warning = Diagnostic::warning(
                "nel compito pubblicato gli `adatta` non ci sono, e tutti hanno tutti gli esercizi",
            );
            warnings.push(warning.help(
                "i voti dati con il `.compito` non tengono conto di `salta:`: quelli vanno sistemati a mano",
            ));
        }
        let cases = exercises.iter().map(|exercise| exercise.cases.len()).sum();
        let text = envelope::seal(&format::Homework::of(&self.sheet, &exercises))?;
        let (_, reopened) = open(&text, &mut self.interpreter.vm)
            .map_err(|problem| error!("non riesco a pubblicare questo compito").note(&problem.message))?;
        debug_assert!(exercises.iter().zip(&reopened).all(|(written, read)| written.has_the_cases_of(read)));
        Ok(Publication { text, cases, warnings })
    }

    fn published(&mut self, exercise: usize, seed: u64, warnings: &mut Vec<Diagnostic>) -> Result<Published> {
        let variant = self.draw(exercise, seed, "1")?;
        refuse_needed_code(&variant.task)?;
        let Prepared { mut task, cases, examples, pictures, warnings: own, .. } = self.prepared(&variant)?;
        if let Some(flaw) = self.flaw(&variant, &cases)? {
            let refusal = error!("non posso pubblicare `{}`: {}", task.name, flaw.message)
                .maybe_help(flaw.help.clone());
            return Err(refusal.at(flaw.span.unwrap_or(task.span)));
        }
        warnings.extend(own);
        if !task.values.is_empty() {
            let warning = format!(
                "`{}` ha dei `varia`, e nel compito pubblicato tutti hanno la stessa variante",
                task.name
            );
            warnings.push(Diagnostic::warning(warning).help(
                "per dare i voti su quella variante usa il `.compito` al posto di questo file; un altro seme (`--seme`) dà un'altra variante",
            ));
        }
        if let Some(fragment) = task.fragment.take() {
            let shown = |text: &str| format!("\n\n{}", textwrap::indent(text, "    "));
            task.statement += &shown(&fragment.shown());
            if !fragment.input.is_empty() {
                task.statement += &format!("\n\nIl programma legge:{}", shown(&fragment.input));
            }
        }
        let (second_round, small_cases) =
            (self.second_round(&variant, &cases)?, self.small_cases(&variant, &cases)?);
        let mut mistaken = HashMap::new();
        for Case { input, .. } in cases.iter().chain(&second_round) {
            let answers =
                (0..task.mistakes.len()).map(|mistake| self.mistaken_answer(&variant, mistake, input));
            mistaken.insert(input.to_string(), answers.collect::<Result<_>>()?);
        }
        Ok(Published { task, examples, pictures, cases, second_round, small_cases, mistaken })
    }
}

fn refuse_needed_code(task: &Task) -> Result<()> {
    let (clause, cure) = if task.has_judge {
        ("giudice", "se c'è una sola risposta giusta toglilo, e usa `confronto` o `tolleranza`")
    } else if !task.drivers.is_empty() {
        ("collaudo", "per una funzione usa un `prototipo`; oppure metti il programma di prova nel `modello`")
    } else {
        return Ok(());
    };
    let problem = error!(
        "non posso pubblicare `{}`: per correggerlo serve il codice del suo `{clause}`, e un `.compito` non ne contiene",
        task.name
    );
    Err(problem.at(task.span).help(cure))
}
