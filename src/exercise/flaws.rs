//! Exercises whose expected answers would give wrong marks. They can be printed, but mark nobody.

use super::cases::{on_input, one_line};
use super::clauses::Solver;
use super::launch::Launch;
use super::prototype::Dialect;
use super::workshop::in_variant;
use super::{Answer, Case, Data, Input, Variant, Workshop};
use crate::diagnostic::{Diagnostic, Result};
use crate::runtime::random::Draws;

/// A solution that depends on chance shows it on almost any case.
const TRIED_CASES: usize = 4;
const WAYS_TO_DRAW: [&str; 4] = ["rand", "random", "casuale", "scegli"];

impl Workshop {
    /// As a warning.
    pub fn flaw(&mut self, variant: &Variant, cases: &[Case]) -> Result<Option<Diagnostic>> {
        let (task, Some(solution), Some(first)) = (&variant.task, &variant.parts.solution, cases.first())
        else {
            return Ok(None);
        };
        let unfixed = cases.iter().filter(|case| case.input.launch().draws.is_empty() && !task.has_judge);
        for case in unfixed.take(TRIED_CASES) {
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
        let warning = if cases.iter().all(|case| does_nothing(variant, case)) {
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

    fn depends_on_chance(&mut self, variant: &Variant, solution: &Solver, case: &Case) -> Result<bool> {
        let mut answers = Vec::new();
        for seed in 1..=4 {
            let mut draws = Draws::from_seed(seed);
            let answer = match solution {
                Solver::Block(code) => self.answer_drawing(variant, code, &case.input, Some(draws)),
                Solver::File(file, _) if !WAYS_TO_DRAW.iter().any(|word| file.has_word(word)) => {
                    return Ok(false);
                }
                // Nothing can fix a function's draws.
                Solver::File(..) if variant.task.prototype.is_some() => return Ok(true),
                Solver::File(..) => {
                    let draws = (0..500).map(|_| draws.below(1 << 31) as u32).collect();
                    let launch =
                        Launch { text: case.input.standard_input(), draws, ..case.input.launch().clone() };
                    self.answer(variant, solution, &Input::Launch(launch))
                }
            };
            answers.extend(super::cases::unless_failed(answer)?);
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
