//! Exercises whose expected answers would give wrong marks. They can be printed, but mark nobody.

use std::collections::HashSet;

use super::cases::unless_failed;
use super::clauses::{Solver, Stated};
use super::context::{in_variant, on_input, one_line};
use super::launch::Launch;
use super::prototype::Dialect;
use super::{Answer, Case, Data, Input, Variant, Workshop};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::{Diagnostic, Result};
use crate::runtime::random::Draws;

impl Variant {
    /// Only a solution can show that a file of a case's folder is a result. With none, a file is
    /// surely data only if the case has nothing else to go on.
    pub fn doubt_about_files(&self) -> Option<Diagnostic> {
        let mut filed = self.parts.listed.iter().filter(|_| self.parts.solution.is_none());
        let launch = filed.find_map(|listed| match &listed.stated {
            Stated::Filed(case) => {
                Some(case.input.launch()).filter(|launch| launch.has_a_file_among_others())
            }
            Stated::Values { .. } => None,
        })?;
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
    /// As a warning.
    pub fn flaw(&mut self, variant: &Variant, cases: &[Case]) -> Result<Option<Diagnostic>> {
        let (task, Some(solution), Some(first)) = (&variant.task, &variant.parts.solution, cases.first())
        else {
            return Ok(None);
        };
        let unfixed = cases.iter().filter(|case| case.input.launch().draws.is_empty() && !task.has_judge);
        let may_draw = match solution {
            Solver::Block(_) => true,
            Solver::File(file, _) => self.capture.world.toolbox.may_draw(file, task),
        };
        for case in unfixed.filter(|_| may_draw) {
            if self.depends_on_chance(variant, solution, case)? {
                let help = match task.prototype {
                    None => {
                        "fissa i numeri estratti con `Avvio(…, casuali: [4, 8, 15])`, oppure scrivi un `giudice`"
                    }
                    Some(_) => {
                        "scrivi un `giudice`; oppure un `collaudo`, con i numeri fissati da `Avvio(…, casuali: [4, 8, 15])`"
                    }
                };
                let warning = Diagnostic::warning(
                    "la risposta dipende dal caso, e nessun programma darebbe proprio quella",
                );
                return Ok(Some(on_input(warning.at(solution.span()).help(help), task, &case.input)));
            }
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

    fn depends_on_chance(&mut self, variant: &Variant, solution: &Solver, case: &Case) -> Result<bool> {
        let mut answers = Vec::new();
        for seed in 1..=4 {
            let mut draws = Draws::from_seed(seed);
            let answer = match solution {
                Solver::Block(code) => self.answer_drawing(variant, code, &case.input, Some(draws)),
                // Nothing can fix a function's draws.
                Solver::File(..) if variant.task.prototype.is_some() => return Ok(true),
                Solver::File(..) => {
                    let draws = (0..500).map(|_| draws.below(1 << 31) as u32).collect();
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
