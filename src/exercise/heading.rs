//! `compito`: the title of a sheet, and its options.

use std::rc::Rc;

use super::code_rule::{CodeRule, RuleKind};
use super::limits::FINEST_STEP;
use super::options::{items, number_option, rule_cost, rule_kind, text_option};
use super::scale::Scale;
use crate::diagnostic::{Result, error};
use crate::runtime::{Value, Vm};
use crate::source::Span;

/// What `compito` says.
#[derive(Default)]
pub struct Heading {
    pub title: String,
    pub scale: Scale,
    pub date: Option<String>,
    pub minutes: Option<u32>,
    /// Markdown.
    pub instructions: Option<String>,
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
                    heading.scale.top = Some(number_option(vm, option, value, wanted, |top| top > 0.0)?);
                }
                "minimo" => {
                    let wanted = "il voto più basso, un numero da 0 in su";
                    heading.scale.floor =
                        Some(number_option(vm, option, value, wanted, |floor| floor >= 0.0)?);
                }
                "arrotonda" => {
                    let wanted = "il passo tra un voto e l'altro, un numero da 0.01 in su come 0.5";
                    heading.scale.step =
                        Some(number_option(vm, option, value, wanted, |step| step >= FINEST_STEP)?);
                }
                "data" => heading.date = Some(text_option(vm, option, value, "\"12 marzo 2027\"")?),
                "istruzioni" => {
                    heading.instructions =
                        Some(text_option(vm, option, value, "\"Non si possono usare appunti.\"")?)
                }
                "durata" => {
                    let is_allowed =
                        |minutes: f64| (1.0..=100_000.0).contains(&minutes) && minutes.fract() == 0.0;
                    heading.minutes =
                        Some(number_option(vm, option, value, "dei minuti, un intero come 60", is_allowed)?
                            as u32);
                }
                "regole" => {
                    kinds =
                        items(vm, value).into_iter().map(|name| rule_kind(vm, name)).collect::<Result<_>>()?
                }
                "toglie" => cost = Some(rule_cost(vm, value)?),
                _ => {
                    return Err(error!("`compito` non ha un'opzione `{option}`")
                        .help("ci sono `su:`, il voto massimo, `minimo:`, `arrotonda:`, `regole:`, `toglie:`, `data:`, `durata:` e `istruzioni:`; per esempio `compito \"Verifica\", su: 10`"));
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

pub(super) fn check_scale(Scale { top, floor, step }: Scale) -> Result<()> {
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
