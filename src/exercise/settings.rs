//! The clauses that are a keyword and some values.

use std::rc::Rc;

use super::Task;
use super::code_rule::CodeRule;
use super::limits::{MAX_SECONDS, MAX_SYNONYMS, POINTS};
use super::options::{self, items, real, rule_cost, rule_kind};
use super::prototype::{Lengths, Prototype};
use super::task::{Comparison, WITHHELD_BUILTINS};
use super::values::{Notation, values};
use crate::diagnostic::italian::{listed, listed_names};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::runtime::{Value, Vm};
use crate::syntax::ast::Setting;

/// What `richiede` can ask for besides a word.
const SIGNS: [&str; 6] = ["+", "-", "*", "/", "%", "^"];

const MAX_RULED_LINES: f64 = 200.0;
const LONGEST_KEY: usize = 100_000;

/// A clause made of a keyword and values; those of the options come last.
pub struct Given<'a> {
    pub vm: &'a Vm,
    pub setting: Setting,
    pub values: &'a [Value],
    pub options: &'a [Rc<str>],
}

impl Given<'_> {
    pub fn check_options(&self) -> Result<()> {
        let known: &[&str] = match self.setting {
            Setting::Prototype => &["lunghezza"],
            Setting::Rule => &["toglie"],
            Setting::Fragment => &["linguaggio", "risposta", "ingresso"],
            _ => &[],
        };
        let Some(option) = self.options.iter().find(|option| !known.contains(&&***option)) else {
            return Ok(());
        };
        let help = match known {
            [] => None,
            [only] => Some(format!("l'unica è `{only}:`")),
            _ => Some(format!("ci sono {}", listed(known.iter().map(|name| format!("`{name}:`")), "e"))),
        };
        Err(error!("`{}` non ha un'opzione `{option}`", self.setting.keyword()).maybe_help(help))
    }

    /// Each option with its value.
    pub fn named(&self) -> impl Iterator<Item = (&str, Value)> {
        let values = &self.values[self.values.len() - self.options.len()..];
        self.options.iter().map(|option| &**option).zip(values.iter().copied())
    }

    pub fn apply(&self, task: &mut Task) -> Result<()> {
        match self.setting {
            Setting::Points => {
                task.points = self.number("un numero da 0 in su", "8", |points| POINTS.contains(&points))?
            }
            Setting::Tolerance => {
                task.tolerance =
                    Some(self.number("un numero da 0 in su", "0.001", |tolerance| tolerance >= 0.0)?)
            }
            Setting::Time => {
                task.seconds = self.number("dei secondi, più di 0 e al più 600", "2", |seconds| {
                    seconds > 0.0 && seconds <= MAX_SECONDS
                })?
            }
            Setting::Partial => {
                task.partial =
                    self.number("un numero da 0 a 1", "0.7", |share| (0.0..=1.0).contains(&share))?
            }
            Setting::Optional if self.values.is_empty() => task.is_optional = true,
            Setting::Optional => return Err(error!("`facoltativo` si scrive da solo, senza valori")),
            Setting::Statement => {
                task.statement =
                    self.one("un testo", "\"Scrivere un programma che…\"", |value| self.text(value))?
            }
            Setting::Comparison => {
                let read = |value| {
                    let name = self.text(value)?;
                    Comparison::ALL.into_iter().find(|comparison| comparison.name() == name)
                };
                task.comparison = self.one("\"parole\", \"righe\" o \"valori\"", "\"righe\"", read)?;
            }
            Setting::Prototype => {
                let source = self.one("un testo", "\"int Doppio(int x)\"", |value| self.text(value))?;
                task.prototype = Some(Prototype::parse(&source, &self.lengths()?)?);
            }
            Setting::Forbid => task.forbidden.extend(self.names()?),
            Setting::Require => task.required.push(self.names_or(&SIGNS)?),
            Setting::Hint => {
                task.hints.push(self.one("un testo", "\"Ti serve un ciclo.\"", |value| self.text(value))?)
            }
            Setting::Teach => {
                let words: Option<Vec<String>> = self.values.iter().map(|&value| self.text(value)).collect();
                task.taught = words.ok_or_else(|| self.wrong("dei testi", "\"se\", \"==\"", ""))?;
            }
            Setting::Allow => {
                task.allowed.extend(self.names()?);
                if let Some(other) =
                    task.allowed.iter().find(|name| !WITHHELD_BUILTINS.contains(&name.as_str()))
                {
                    return Err(error!("non c'è bisogno di consentire `{other}`")
                        .help(format!("agli studenti mancano solo {}", listed_names(WITHHELD_BUILTINS))));
                }
            }
            Setting::Synonyms => task.synonyms = self.synonyms()?,
            Setting::Rule => {
                let kind = rule_kind(self.vm, self.one("il nome di una regola", "\"niente cicli\"", Some)?)?;
                let cost = self.values.get(1).map(|&cost| rule_cost(self.vm, cost)).transpose()?;
                // The exercise's own rule takes the place of the sheet's.
                task.rules.retain(|rule| rule.kind != kind);
                task.rules.push(CodeRule { kind, cost });
            }
            Setting::Space => {
                let is_allowed =
                    |lines: f64| (1.0..=MAX_RULED_LINES).contains(&lines) && lines.fract() == 0.0;
                task.ruled_lines = self.number("un numero di righe, da 1 a 200", "6", is_allowed)? as usize;
            }
            Setting::Key => {
                let shown =
                    |value| Some(self.text(value).unwrap_or_else(|| self.vm.brief(value, LONGEST_KEY)));
                task.key = Some(self.one("la risposta giusta", "2 * n", shown)?);
            }
            // These need more than the task, and the gatherer sees to them.
            Setting::Constraint | Setting::Driver | Setting::Starter | Setting::Fragment => {}
        }
        Ok(())
    }

    fn lengths(&self) -> Result<Lengths> {
        let wrong = || {
            error!("dopo `lunghezza:` va il nome di un parametro, tra virgolette")
                .help("per i campi di una `struct`, un dizionario come `{\"dati\": \"righe * colonne\"}`")
        };
        let mut lengths = Lengths::default();
        for value in self.values.get(1).map(|&given| items(self.vm, given)).unwrap_or_default() {
            if let Value::Dictionary(entries) = value {
                for (field, product) in self.vm.heap()[entries].iter() {
                    lengths.of_fields.push(self.text(field).zip(self.text(product)).ok_or_else(wrong)?);
                }
            } else {
                lengths.of_result = Some(self.text(value).ok_or_else(wrong)?);
            }
        }
        Ok(lengths)
    }

    fn synonyms(&self) -> Result<Vec<(String, Vec<String>)>> {
        let words = |text: &str| values(text, Notation::Decimal);
        let entry = |(answer, others): (Value, Value)| {
            let others: Option<Vec<String>> =
                items(self.vm, others).into_iter().map(|other| self.text(other)).collect();
            let others = others.filter(|others| others.iter().all(|other| !words(other).is_empty()))?;
            let answer = self.text(answer).unwrap_or_else(|| self.vm.brief(answer, 80));
            (!words(&answer).is_empty()).then_some((answer, others))
        };
        let read = |value| match value {
            Value::Dictionary(entries) => {
                self.vm.heap()[entries].iter().map(entry).collect::<Option<Vec<_>>>()
            }
            _ => None,
        };
        let example = "{\"SI\": [\"primo\"], \"NO\": [\"composto\"]}";
        let synonyms =
            self.one("un dizionario che a ogni risposta associa una lista di parole", example, read)?;
        if synonyms.iter().map(|(_, others)| 1 + others.len()).sum::<usize>() > MAX_SYNONYMS {
            return Err(error!("un esercizio può avere al più {MAX_SYNONYMS} `sinonimi`"));
        }
        for (place, (answer, others)) in synonyms.iter().enumerate() {
            for (rival, theirs) in &synonyms[..place] {
                let is_theirs =
                    |word: &&String| theirs.iter().chain([rival]).any(|their| words(their) == words(word));
                if let Some(word) = others.iter().chain([answer]).find(is_theirs) {
                    return Err(error!(
                        "tra i `sinonimi`, «{word}» vale sia per «{rival}» sia per «{answer}»"
                    ));
                }
            }
        }
        Ok(synonyms)
    }

    pub fn wrong(&self, wanted: &str, example: &str, found: &str) -> Diagnostic {
        error!("`{}` vuole {wanted}{found}", self.setting.keyword())
            .help(format!("per esempio `{} {example}`", self.setting.keyword()))
    }

    pub fn one<T>(&self, wanted: &str, example: &str, read: impl Fn(Value) -> Option<T>) -> Result<T> {
        match self.values[..self.values.len() - self.options.len()] {
            [value] => read(value)
                .ok_or_else(|| self.wrong(wanted, example, &format!(", non {}", self.vm.describe(value)))),
            [] => Err(self.wrong(wanted, example, "")),
            [Value::Int(_), Value::Int(_)] => {
                Err(self.wrong(wanted, example, ", e i decimali si scrivono con il punto"))
            }
            _ => Err(self.wrong(wanted, example, ", e un valore solo")),
        }
    }

    fn number(&self, wanted: &str, example: &str, is_allowed: fn(f64) -> bool) -> Result<f64> {
        self.one(wanted, example, |value| real(self.vm, value).filter(|&number| is_allowed(number)))
    }

    pub fn text(&self, value: Value) -> Option<String> {
        options::text(self.vm, value)
    }

    fn names(&self) -> Result<Vec<String>> {
        self.names_or(&[])
    }

    fn names_or(&self, signs: &[&str]) -> Result<Vec<String>> {
        let is_name = |text: &String| {
            signs.contains(&text.as_str())
                || (!text.is_empty() && text.chars().all(unicode_ident::is_xid_continue))
        };
        let names: Option<Vec<String>> =
            self.values.iter().map(|&value| self.text(value).filter(is_name)).collect();
        names
            .filter(|names| !names.is_empty())
            .ok_or_else(|| self.wrong("dei nomi, ognuno tra le sue virgolette", "\"qsort\", \"sorted\"", ""))
    }
}
