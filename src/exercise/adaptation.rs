//! `adatta`: the sheet of a pupil who has a learning plan.
//!
//! Who has one is health data. Only the teacher's own files say so, and the sheet just looks different.

use std::rc::Rc;

use super::options::{items, number_option};
use crate::diagnostic::{Result, error};
use crate::runtime::{Value, Vm};
use crate::source::Span;

const EXAMPLE: &str = "per esempio `adatta \"A\", corpo: 14, salta: [\"nome\"], tempo_in_più: 30`";

#[derive(Clone, Debug)]
pub struct Adaptation {
    /// What the class list has in the column `adattamento`.
    pub code: String,
    /// The size of the type, in points.
    pub size: f64,
    /// The exercises that are not given.
    pub skipped: Vec<String>,
    /// As a percentage of the others' time.
    pub extra_time: f64,
    pub span: Span,
}

impl Adaptation {
    /// `values` are the code, and then one for each option.
    pub fn read(vm: &mut Vm, values: &[Value], options: &[Rc<str>], span: Span) -> Result<Adaptation> {
        let code = vm.printed(values[0])?.trim().to_owned();
        let mut adaptation = Adaptation { code, size: 14.0, skipped: Vec::new(), extra_time: 0.0, span };
        for (place, (option, &value)) in options.iter().zip(&values[1..]).enumerate() {
            match &**option {
                _ if options[..place].contains(option) => {
                    return Err(error!("in `adatta` l'opzione `{option}:` compare due volte"));
                }
                "corpo" => {
                    let wanted = "la grandezza dei caratteri, da 10 a 36 punti";
                    adaptation.size =
                        number_option(vm, option, value, wanted, |size| (10.0..=36.0).contains(&size))?;
                }
                "salta" => {
                    adaptation.skipped =
                        items(vm, value).into_iter().map(|name| vm.printed(name)).collect::<Result<_>>()?
                }
                "tempo_in_più" | "tempo_in_piu" => {
                    let wanted = "una percentuale, un intero da 0 a 200 come 30";
                    let is_allowed = |share: f64| (0.0..=200.0).contains(&share) && share.fract() == 0.0;
                    adaptation.extra_time = number_option(vm, option, value, wanted, is_allowed)?;
                }
                _ => return Err(error!("`adatta` non ha un'opzione `{option}`").help(EXAMPLE)),
            }
        }
        if adaptation.code.is_empty() {
            Err(error!("a questo `adatta` manca la sigla").help(EXAMPLE))
        } else {
            Ok(adaptation)
        }
    }

    /// The pupil's minutes, where the others have `usual`.
    pub fn minutes(&self, usual: u32) -> u32 {
        (f64::from(usual) * (100.0 + self.extra_time) / 100.0).ceil() as u32
    }
}
