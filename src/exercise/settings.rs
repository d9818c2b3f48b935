//! The clauses that are a keyword and some values, and the options of `compito`.

use std::rc::Rc;

use super::Task;
use super::code_rule::{CodeRule, RuleKind};
use super::prototype::Prototype;
use super::scale::Scale;
use super::task::{Comparison, WITHHELD_BUILTINS};
use super::values::{Notation, values};
use crate::diagnostic::italian::{did_you_mean, listed, listed_names};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::runtime::{Value, Vm};
use crate::source::Span;

const MAX_SECONDS: f64 = 600.0;
const MAX_SYNONYMS: usize = 200;

/// What `compito` says.
#[derive(Default)]
pub struct Heading {
    pub title: String,
    pub scale: Scale,
    pub rules: Vec<CodeRule>,
    pub span: Span,
}

impl Heading {
    /// `values` are the title, and then one for each option.
    pub fn read(vm: &mut Vm, values: &[Value], options: &[Rc<str>], span: Span) -> Result<Heading> {
        let mut heading = Heading { title: vm.printed(values[0])?, span, ..Heading::default() };
        let (mut kinds, mut cost) = (Vec::new(), None);
        for (place, (option, &value)) in options.iter().zip(&values[1..]).enumerate() {
            match &**option {
                _ if options[..place].contains(option) => {
                    return Err(error!("in `compito` l'opzione `{option}:` compare due volte"));
                }
                "su" => {
                    let wanted = "il voto massimo, un numero maggiore di 0";
                    heading.scale.top = Some(mark_option(vm, option, value, wanted, |top| top > 0.0)?);
                }
                "minimo" => {
                    let wanted = "il voto più basso, un numero da 0 in su";
                    heading.scale.floor = Some(mark_option(vm, option, value, wanted, |floor| floor >= 0.0)?);
                }
                "arrotonda" => {
                    let wanted = "il passo tra un voto e l'altro, un numero da 0.01 in su come 0.5";
                    heading.scale.step = Some(mark_option(vm, option, value, wanted, |step| step >= 0.01)?);
                }
                "regole" => {
                    kinds =
                        items(vm, value).into_iter().map(|name| rule_kind(vm, name)).collect::<Result<_>>()?
                }
                "toglie" => cost = Some(rule_cost(vm, value)?),
                _ => {
                    return Err(error!("`compito` non ha un'opzione `{option}`")
                        .help("ci sono `su:`, il voto massimo, `minimo:`, `arrotonda:`, `regole:` e `toglie:`; per esempio `compito \"Verifica\", su: 10`"));
                }
            }
        }
        check_scale(heading.scale)?;
        if cost.is_some() && kinds.is_empty() {
            return Err(error!(
                "`toglie:` dice quanto costa violare una regola, ma qui mancano le `regole:`"
            ));
        }
        let is_listed = |kind: &RuleKind| kinds.contains(kind);
        heading.rules =
            RuleKind::ALL.into_iter().filter(is_listed).map(|kind| CodeRule { kind, cost }).collect();
        Ok(heading)
    }
}

fn mark_option(
    vm: &Vm,
    option: &str,
    value: Value,
    wanted: &str,
    is_allowed: fn(f64) -> bool,
) -> Result<f64> {
    let wrong = || error!("`{option}:` vuole {wanted}, non {}", vm.describe(value));
    real(vm, value).filter(|&number| is_allowed(number)).ok_or_else(wrong)
}

fn check_scale(Scale { top, floor, step }: Scale) -> Result<()> {
    for (option, value) in [("minimo", floor), ("arrotonda", step)] {
        match (value, top) {
            (Some(_), None) => {
                return Err(error!("`{option}:` riguarda il voto, ma manca `su:`, il voto massimo")
                    .help("per esempio `compito \"Verifica\", su: 10, minimo: 3, arrotonda: 0.5`"));
            }
            (Some(value), Some(top)) if value >= top => {
                return Err(error!("`{option}:` deve essere minore di `su:`, il voto massimo"));
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn real(vm: &Vm, value: Value) -> Option<f64> {
    vm.heap.number(value)?.to_real().ok()
}

/// A list's elements, or a lone value.
fn items(vm: &Vm, value: Value) -> Vec<Value> {
    if let Value::List(list) = value { vm.heap[list].to_vec() } else { vec![value] }
}

fn rule_kind(vm: &Vm, value: Value) -> Result<RuleKind> {
    let name = vm.heap.text(value).map(|text| text.to_string()).unwrap_or_default();
    RuleKind::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(|| {
        let names = RuleKind::ALL.map(RuleKind::name);
        let all = format!("le regole sono {}", listed(names.map(|name| format!("\"{name}\"")), "e"));
        error!("non c'è una regola {}", vm.brief(value, 80)).help(did_you_mean(&name, names).unwrap_or(all))
    })
}

fn rule_cost(vm: &Vm, value: Value) -> Result<f64> {
    let wrong = || error!("`toglie:` vuole dei punti, un numero maggiore di 0, non {}", vm.describe(value));
    real(vm, value).filter(|&cost| cost > 0.0).ok_or_else(wrong)
}

/// A clause made of a keyword and values; those of the options come last.
pub struct Setting<'a> {
    pub vm: &'a Vm,
    pub keyword: &'a str,
    pub values: &'a [Value],
    pub options: &'a [Rc<str>],
}

impl Setting<'_> {
    pub fn check_options(&self) -> Result<()> {
        let known = match self.keyword {
            "prototipo" => Some("lunghezza"),
            "regola" => Some("toglie"),
            _ => None,
        };
        match self.options.iter().find(|option| known != Some(option)) {
            Some(option) => Err(error!("`{}` non ha un'opzione `{option}`", self.keyword)
                .maybe_help(known.map(|known| format!("l'unica è `{known}:`")))),
            None => Ok(()),
        }
    }

    pub fn apply(&self, task: &mut Task) -> Result<()> {
        match self.keyword {
            "punti" => {
                task.points =
                    self.number("un numero da 0 in su", "8", |points| (0.0..1e6).contains(&points))?
            }
            "tolleranza" => {
                task.tolerance =
                    Some(self.number("un numero da 0 in su", "0.001", |tolerance| tolerance >= 0.0)?)
            }
            "tempo" => {
                task.seconds = self.number("dei secondi, più di 0 e al più 600", "2", |seconds| {
                    seconds > 0.0 && seconds <= MAX_SECONDS
                })?
            }
            "parziale" => {
                task.partial =
                    self.number("un numero da 0 a 1", "0.7", |share| (0.0..=1.0).contains(&share))?
            }
            "facoltativo" if self.values.is_empty() => task.is_optional = true,
            "facoltativo" => return Err(error!("`facoltativo` si scrive da solo, senza valori")),
            "testo" => {
                task.statement =
                    self.one("un testo", "\"Scrivere un programma che…\"", |value| self.text(value))?
            }
            "confronto" => {
                let read = |value| {
                    [
                        ("parole", Comparison::Words),
                        ("righe", Comparison::Lines),
                        ("valori", Comparison::Values),
                    ]
                    .into_iter()
                    .find(|known| self.text(value).as_deref() == Some(known.0))
                };
                task.comparison = self.one("\"parole\", \"righe\" o \"valori\"", "\"righe\"", read)?.1;
            }
            "prototipo" => {
                let source = self.one("un testo", "\"int Doppio(int x)\"", |value| self.text(value))?;
                let length = self.values.get(1).map(|&name| {
                    self.text(name)
                        .ok_or_else(|| error!("dopo `lunghezza:` va il nome di un parametro, tra virgolette"))
                });
                task.prototype = Some(Prototype::parse(&source, length.transpose()?.as_deref())?);
            }
            "vieta" => task.forbidden.extend(self.names()?),
            "consenti" => {
                task.allowed.extend(self.names()?);
                if let Some(other) =
                    task.allowed.iter().find(|name| !WITHHELD_BUILTINS.contains(&name.as_str()))
                {
                    return Err(error!("non c'è bisogno di consentire `{other}`")
                        .help(format!("agli studenti mancano solo {}", listed_names(WITHHELD_BUILTINS))));
                }
            }
            "sinonimi" => task.synonyms = self.synonyms()?,
            "regola" => {
                let kind = rule_kind(self.vm, self.one("il nome di una regola", "\"niente cicli\"", Some)?)?;
                let cost = self.values.get(1).map(|&cost| rule_cost(self.vm, cost)).transpose()?;
                // The exercise's own rule takes the place of the sheet's.
                task.rules.retain(|rule| rule.kind != kind);
                task.rules.push(CodeRule { kind, cost });
            }
            other => unreachable!("the grammar has no setting `{other}`"),
        }
        Ok(())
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
            Value::Dictionary(entries) => self.vm.heap[entries].iter().map(entry).collect::<Option<Vec<_>>>(),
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

    fn wrong(&self, wanted: &str, example: &str, found: &str) -> Diagnostic {
        error!("`{}` vuole {wanted}{found}", self.keyword)
            .help(format!("per esempio `{} {example}`", self.keyword))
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

    fn text(&self, value: Value) -> Option<String> {
        self.vm.heap.text(value).map(|text| text.to_string())
    }

    fn names(&self) -> Result<Vec<String>> {
        let is_name = |text: &String| !text.is_empty() && text.chars().all(unicode_ident::is_xid_continue);
        let names: Option<Vec<String>> =
            self.values.iter().map(|&value| self.text(value).filter(is_name)).collect();
        names
            .filter(|names| !names.is_empty())
            .ok_or_else(|| self.wrong("dei nomi, ognuno tra le sue virgolette", "\"qsort\", \"sorted\"", ""))
    }
}
