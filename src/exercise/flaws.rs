//! Exercises whose expected answers would give wrong marks. They can be printed, but mark nobody.

use std::collections::HashSet;

use super::cases::unless_failed;
use super::clauses::{Listed, Solver};
use super::context::{in_variant, on_input, one_line};
use super::launch::Launch;
use super::prototype::Dialect;
use super::{Answer, Case, Data, Input, Task, Variant, Workshop};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::{Diagnostic, Result};
use crate::runtime::random::Draws;

/// A solution that draws is run with so many different streams, to see whether its answer changes.
const TRIED_STREAMS: u64 = 4;
/// How many values of `rand()` each stream fixes for a solution in a file.
const FIXED_DRAWS: usize = 500;

impl Variant {
    /// Only a solution can show that a file of a case's folder is a result. With none, a file is
    /// surely data only if the case has nothing else to go on.
    pub fn doubt_about_files(&self) -> Option<Diagnostic> {
        if self.parts.solution.is_some() {
            return None;
        }
        let mut launches = self.parts.listed.iter().filter_map(Listed::filed).map(|case| case.input.launch());
        let launch = launches.find(|launch| launch.has_a_file_among_others())?;
        let names: Vec<&String> = launch.files.keys().collect();
        let warning = Diagnostic::warning(format!(
            "in `{}` conta solo quello che il programma stampa, e i file dei casi gli vengono dati già pronti: {}",
            self.task.name,
            listed_names(&names)
        ));
        Some(
            warning.help(
                "se uno deve scriverlo lui, toglilo dalla cartella dei casi e aggiungi una `soluzione`",
            ),
        )
    }
}

impl Workshop {
    /// The first flaw that the variant has, as a warning.
    pub fn flaw(&mut self, variant: &Variant, cases: &[Case]) -> Result<Option<Diagnostic>> {
        let (task, Some(solution), Some(first)) = (&variant.task, &variant.parts.solution, cases.first())
        else {
            return Ok(None);
        };
        if let Some(case) = self.case_left_to_chance(variant, solution, cases)? {
            return Ok(Some(on_input(left_to_chance(task).at(solution.span()), task, &case.input)));
        }
        let warning = if let Some(name) = self.result_among_the_data(variant, solution, cases)? {
            Diagnostic::warning(format!(
                "`{name}` viene dato al programma, ma è quello che deve scrivere lui"
            ))
            .help("toglilo dai file del caso: come deve essere lo dice già la soluzione")
        } else if let Some(line) = self.answer_before_reading(variant, solution, cases)? {
            Diagnostic::warning(format!(
                "la soluzione stampa «{line}» prima di leggere, ma non in tutti i casi: non so se è una risposta"
            ))
            .help("falle leggere i dati prima di stampare, oppure scrivila in un blocco `soluzione`")
        } else if cases.iter().all(|case| does_nothing(variant, case)) {
            Diagnostic::warning("la soluzione non cambia mai i suoi argomenti, e la funzione non ha un risultato")
                .help("di una funzione `void` contano solo gli argomenti: al posto di `restituisci …` scrivi `v[:] = …`")
        } else if task.has_filed_solution
            && cases.iter().any(|case| case.input != first.input)
            && cases.iter().all(|case| case.expected == first.expected)
        {
            Diagnostic::warning(format!(
                "la soluzione dà a ogni caso la stessa risposta, {}",
                one_line(task, &first.expected)
            ))
            .help(
                "vede solo l'ingresso, gli argomenti e i file del caso: controlla che trovi quello che cerca",
            )
        } else {
            return Ok(None);
        };
        Ok(Some(in_variant(warning.at(solution.span()), task)))
    }

    /// A file of some case, which the solution makes by itself. Nobody would have to write it.
    fn result_among_the_data(
        &mut self,
        variant: &Variant,
        solution: &Solver,
        cases: &[Case],
    ) -> Result<Option<String>> {
        let mut tried = HashSet::new();
        let given =
            cases.iter().flat_map(|case| case.input.launch().files.iter().map(move |file| (case, file)));
        for (case, (name, text)) in given.filter(|(_, (name, text))| !text.is_empty() && tried.insert(*name))
        {
            let mut launch = case.input.launch().clone();
            launch.files.retain(|other, _| other != name);
            let answer = unless_failed(self.answer(variant, solution, &Input::Launch(launch)))?;
            let is_rewritten =
                matches!(&case.expected, Answer::Saved { files, .. } if files.contains_key(name));
            if !is_rewritten
                && matches!(answer, Some(Answer::Saved { files, .. }) if files.get(name) == Some(text))
            {
                return Ok(Some(name.clone()));
            }
        }
        Ok(None)
    }

    /// A line that is taken for a greeting, although the case's draws, arguments or files decide it.
    fn answer_before_reading(
        &self,
        variant: &Variant,
        solution: &Solver,
        cases: &[Case],
    ) -> Result<Option<String>> {
        let is_a_program = variant.task.prototype.is_none() && variant.task.drivers.is_empty();
        let Some(file) = solution.file().filter(|_| is_a_program) else { return Ok(None) };
        let mut greetings = Vec::new();
        for case in cases.iter().filter(|case| matches!(case.input, Input::Launch(_))) {
            greetings.extend(self.capture.world.toolbox.greeting(file, &variant.task, &case.input)?);
        }
        let is_uneven = |line: &&String| greetings.iter().any(|other| !other.contains(line));
        Ok(greetings.iter().flatten().find(is_uneven).cloned())
    }

    /// A case whose answer changes with the numbers drawn, although nothing fixes them.
    fn case_left_to_chance<'a>(
        &mut self,
        variant: &Variant,
        solution: &Solver,
        cases: &'a [Case],
    ) -> Result<Option<&'a Case>> {
        let may_draw = match solution {
            Solver::Block(_) => true,
            Solver::File(file, _) => self.capture.world.toolbox.may_draw(file, &variant.task),
        };
        if !may_draw || variant.task.has_judge {
            return Ok(None);
        }
        for case in cases.iter().filter(|case| case.input.launch().draws.is_empty()) {
            if self.depends_on_chance(variant, solution, case)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    fn depends_on_chance(&mut self, variant: &Variant, solution: &Solver, case: &Case) -> Result<bool> {
        let mut answers = Vec::new();
        for seed in 1..=TRIED_STREAMS {
            let mut draws = Draws::from_seed(seed);
            let answer = match solution {
                Solver::Block(code) => self.answer_of_block(variant, code, &case.input, Some(draws)),
                // Nothing can fix a function's draws.
                Solver::File(..) if variant.task.prototype.is_some() => return Ok(true),
                Solver::File(..) => {
                    let draws = (0..FIXED_DRAWS).map(|_| draws.below(1 << 31) as u32).collect();
                    let launch =
                        Launch { text: case.input.standard_input(), draws, ..case.input.launch().clone() };
                    self.answer(variant, solution, &Input::Launch(launch))
                }
            };
            answers.extend(unless_failed(answer)?);
            if solution.block().is_some() && !self.interpreter.vm.has_drawn() {
                return Ok(false);
            }
        }
        Ok(answers.iter().any(|answer| !variant.task.accepts(&answers[0], answer)))
    }
}

fn left_to_chance(task: &Task) -> Diagnostic {
    let help = match task.prototype {
        None => "fissa i numeri estratti con `Avvio(…, casuali: [4, 8, 15])`, oppure scrivi un `giudice`",
        Some(_) => {
            "scrivi un `giudice`; oppure un `collaudo`, con i numeri fissati da `Avvio(…, casuali: [4, 8, 15])`"
        }
    };
    Diagnostic::warning("la risposta dipende dal caso, e nessun programma darebbe proprio quella").help(help)
}

/// Whether the case is of a function that has no result, and leaves its arguments as they were.
fn does_nothing(variant: &Variant, case: &Case) -> bool {
    let (Some(prototype), Answer::Call { arrays, .. }) = (&variant.task.prototype, &case.expected) else {
        return false;
    };
    let is_untouched = |((place, _), after): ((usize, _), &Data)| {
        after == &case.input.arguments()[place]
            || (prototype.dialect == Dialect::Python && *after == Data::Junk)
    };
    prototype.result.is_none() && prototype.changeable().zip(arrays).all(is_untouched)
}
