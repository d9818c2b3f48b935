//! `criterio`: a line of the marks that the teacher fills in.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::limits::{MAX_CRITERIA, POINTS};
use super::options::number_option;
use crate::diagnostic::text::{folded, single_spaced};
use crate::diagnostic::{Result, error};
use crate::runtime::{Value, Vm};

const EXAMPLE: &str = "per esempio `criterio \"Leggibilità\", punti: 1`";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    #[serde(rename = "titolo")]
    pub title: String,
    #[serde(rename = "punti")]
    pub points: f64,
}

impl Criterion {
    /// `values` are the title, and then one for each option. `others` stand beside it.
    pub fn read(
        vm: &mut Vm,
        values: &[Value],
        options: &[Rc<str>],
        others: &[Criterion],
    ) -> Result<Criterion> {
        let title = single_spaced(&vm.printed(values[0])?);
        let points = match (options, &values[1..]) {
            ([], _) => 1.0,
            ([option], &[points]) if &**option == "punti" => {
                let is_allowed = |points| points > 0.0 && POINTS.contains(&points);
                number_option(vm, option, points, "un numero maggiore di 0", is_allowed)?
            }
            _ => return Err(error!("`criterio` ha una sola opzione, `punti:`").help(EXAMPLE)),
        };
        if !title.starts_with(char::is_alphabetic) {
            Err(error!("il titolo di un `criterio` deve cominciare con una lettera").help(EXAMPLE))
        } else if others.iter().any(|other| folded(&other.title) == folded(&title)) {
            Err(error!("c'è già un criterio «{title}»").help("dai un altro titolo a uno dei due"))
        } else if others.len() == MAX_CRITERIA {
            Err(error!("ci possono essere al più {MAX_CRITERIA} criteri"))
        } else {
            Ok(Criterion { title, points })
        }
    }
}
