//! The session's live values, as the symbols that `assist` knows.

use super::{Role, Symbol};
use crate::interpreter::Interpreter;
use crate::runtime::{Value, Vm};

/// How many dots deep the fields of a variable are known exactly.
const FIELD_DEPTH: usize = 2;

pub fn symbols(interpreter: &Interpreter) -> Vec<Symbol> {
    let symbol = |(name, kind, value)| {
        of_value(&interpreter.vm, Symbol::new(name, Role::from(kind)), value, FIELD_DEPTH)
    };
    interpreter.variables().map(symbol).collect()
}

fn of_value(vm: &Vm, symbol: Symbol, value: Value, depth: usize) -> Symbol {
    let signature = vm.signature(value).cloned();
    let field = |name: &str| Symbol::new(name, Role::Field);
    let members = match &signature {
        Some(signature) if symbol.role == Role::Structure => {
            Some(signature.parameters.iter().map(|parameter| field(&parameter.name)).collect())
        }
        _ if depth == 0 => None,
        _ => Some(
            vm.fields(value)
                .into_iter()
                .map(|(name, inner)| of_value(vm, field(name), inner, depth - 1))
                .collect(),
        ),
    };
    Symbol { signature, members, ..symbol }
}
