//! What holds for a whole test, whichever variants a student draws.

use std::collections::HashMap;

use super::adaptation::Adaptation;
use super::class_list::Adapted;
use super::criterion::Criterion;
use super::scale::Scale;
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::text::folded;
use crate::diagnostic::{Diagnostic, ErrorKind, Result, error};
use crate::interpreter::Script;

/// What `compito` says, and the exercises' names in order.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub title: String,
    pub scale: Scale,
    pub date: Option<String>,
    pub minutes: Option<u32>,
    /// Markdown.
    pub instructions: Option<String>,
    pub exercises: Vec<String>,
    pub adaptations: Vec<Adaptation>,
    /// Those that stand outside every exercise.
    pub criteria: Vec<Criterion>,
}

impl Sheet {
    /// The place of the exercise with this name.
    pub fn find(&self, name: &str) -> Result<usize> {
        self.exercises.iter().position(|known| known == name).ok_or_else(|| {
            let help = did_you_mean(name, self.exercises.iter().map(String::as_str));
            Diagnostic::usage(format!("non c'è un esercizio `{name}`"))
                .help(help.unwrap_or(format!("gli esercizi sono {}", listed_names(&self.exercises))))
        })
    }

    /// Refuses a script with no exercise.
    pub fn require_exercises(&self, script: &Script) -> Result<()> {
        let problem = || {
            error!("in `{}` non c'è nessun `esercizio`", script.name()).help(if cfg!(feature = "system") {
                "`gioco nuovo NOME` ne scrive uno da cui partire"
            } else {
                "«Nuovo» ne scrive uno da cui partire"
            })
        };
        if self.exercises.is_empty() { Err(problem()) } else { Ok(()) }
    }

    pub(super) fn check_adaptations(&self) -> Result<()> {
        for (place, Adaptation { code, skipped, span, .. }) in self.adaptations.iter().enumerate() {
            if let Some(first) =
                self.adaptations[..place].iter().find(|other| folded(&other.code) == folded(code))
            {
                return Err(error!("ci sono due `adatta` con la sigla «{code}»")
                    .at(*span)
                    .also(first.span, "il primo è qui"));
            }
            for name in skipped {
                self.find(name).map_err(|mut problem| {
                    problem.kind = ErrorKind::Script;
                    problem.at(*span)
                })?;
            }
            if !skipped.is_empty() && self.exercises.iter().all(|name| skipped.contains(name)) {
                return Err(error!("questo `adatta` salta tutti gli esercizi").at(*span));
            }
        }
        Ok(())
    }

    /// The adaptation of each student who has one, by the student's id.
    pub fn adaptations_for(&self, adapted: &[Adapted]) -> Result<HashMap<String, Adaptation>> {
        let mut adaptations = HashMap::new();
        for Adapted { id, row, code } in adapted {
            let Some(adaptation) = self.adaptations.iter().find(|known| folded(&known.code) == folded(code))
            else {
                let codes = listed_names(self.adaptations.iter().map(|known| &known.code));
                let problem = format!("alla riga {row} dell'elenco c'è un adattamento che il compito non ha");
                return Err(Diagnostic::usage(problem)
                    .help(format!("aggiungi al compito il suo `adatta`, o usa una sigla tra {codes}")));
            };
            adaptations.insert(id.clone(), adaptation.clone());
        }
        Ok(adaptations)
    }
}
