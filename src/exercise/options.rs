//! Reading the values that a script gives to a clause and to its options.

use super::code_rule::RuleKind;
use crate::diagnostic::italian::listed;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::{Result, error};
use crate::runtime::{Value, Vm};

/// `wanted` says in Italian which numbers are allowed.
pub fn number_option(
    vm: &Vm,
    option: &str,
    value: Value,
    wanted: &str,
    is_allowed: fn(f64) -> bool,
) -> Result<f64> {
    let wrong = || error!("`{option}:` vuole {wanted}, non {}", vm.describe(value));
    real(vm, value).filter(|&number| is_allowed(number)).ok_or_else(wrong)
}

pub fn text_option(vm: &Vm, option: &str, value: Value, example: &str) -> Result<String> {
    let wrong = || {
        error!("`{option}:` vuole un testo, non {}", vm.describe(value))
            .help(format!("per esempio `{option}: {example}`"))
    };
    text(vm, value).ok_or_else(wrong)
}

pub fn real(vm: &Vm, value: Value) -> Option<f64> {
    vm.heap().number(value)?.to_real().ok()
}

pub fn text(vm: &Vm, value: Value) -> Option<String> {
    vm.heap().text(value).map(|text| text.to_string())
}

/// A list's elements, or a lone value.
pub fn items(vm: &Vm, value: Value) -> Vec<Value> {
    if let Value::List(list) = value { vm.heap()[list].to_vec() } else { vec![value] }
}

pub fn rule_kind(vm: &Vm, value: Value) -> Result<RuleKind> {
    let name = text(vm, value).unwrap_or_default();
    RuleKind::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(|| {
        let names = RuleKind::ALL.map(RuleKind::name);
        let all = format!("le regole sono {}", listed(names.map(|name| format!("\"{name}\"")), "e"));
        error!("non c'è una regola {}", vm.brief(value, 80)).help(did_you_mean(&name, names).unwrap_or(all))
    })
}

pub fn rule_cost(vm: &Vm, value: Value) -> Result<f64> {
    number_option(vm, "toglie", value, "dei punti, un numero maggiore di 0", |cost| cost > 0.0)
}
