//! The fields of records and modules.

use super::heap::{Handle, Record};
use super::{Value, Vm, cost};
use crate::compile::program::Role;
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, Result, failure, fault};
use crate::resolve::{instance_advice, method_advice, read_only_module};

impl Vm {
    pub(super) fn get_field(&self, subject: Value, field: u32) -> Result<Value> {
        if let Value::Module(module) = subject
            && let Some(&slot) = self.program.modules[module].slots.get(&field)
        {
            return Ok(self.globals[slot as usize]);
        }
        let (record, place) = self.place_of_field(subject, field)?;
        Ok(self.heap[record].fields[place])
    }

    pub(super) fn set_field(&mut self, subject: Value, field: u32, value: Value) -> Result<()> {
        let (record, place) = self.place_of_field(subject, field)?;
        self.heap[record].fields[place] = value;
        Ok(())
    }

    fn place_of_field(&self, subject: Value, field: u32) -> Result<(Handle<Record>, usize)> {
        let Value::Record(record) = subject else { return Err(self.missing_field(subject, field)) };
        let place =
            self.program.shapes[self.heap[record].shape as usize].fields.iter().position(|&own| own == field);
        Ok((record, place.ok_or_else(|| self.missing_field(subject, field))?))
    }

    /// A record's or a module's fields and their values, in the order of their declaration.
    pub fn fields(&self, subject: Value) -> Vec<(&str, Value)> {
        match subject {
            Value::Record(record) => self
                .program
                .field_names(self.heap[record].shape)
                .zip(self.heap[record].fields.iter().copied())
                .collect(),
            Value::Module(module) => {
                let mut slots: Vec<_> =
                    self.program.modules[module].slots.iter().map(|(&field, &slot)| (slot, field)).collect();
                slots.sort_unstable();
                slots
                    .into_iter()
                    .map(|(slot, field)| (&*self.program.fields[field as usize], self.globals[slot as usize]))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn missing_field(&self, subject: Value, field: u32) -> Diagnostic {
        let (site, name) = (self.site(), &*self.program.fields[field as usize]);
        let is_function = self.builtin_named(name).is_some()
            || self.program.functions.iter().any(|function| function.signature.name == name);
        let own_fields = self.fields(subject).into_iter().map(|(field, _)| field);
        let functions = self.builtins.len() + self.program.functions.len();
        self.owe(cost::suggesting(name, own_fields) + functions / 16);
        let method = || method_advice(&self.left_source(), name, self.source_after(site.right), is_function);
        match subject {
            Value::Record(record) => {
                let fields = || self.program.field_names(self.heap[record].shape);
                let all = || {
                    (fields().count() > 0)
                        .then(|| format!("i suoi campi sono {}", shortened(&listed_names(fields()), 200)))
                };
                let help =
                    did_you_mean(name, fields()).or_else(|| method().filter(|_| is_function)).or_else(all);
                failure!(UNKNOWN_FIELD, "la struttura `{}` non ha un campo `{name}`", self.type_name(subject))
                    .at(site.right)
                    .maybe_help(help)
            }
            Value::Module(module) => {
                let module = &self.program.modules[module];
                if module.slots.contains_key(&field) {
                    return read_only_module(name);
                }
                let fields = self.fields(subject).into_iter().map(|(field, _)| field);
                failure!(UNKNOWN_FIELD, "nel modulo `{}` non c'è `{name}`", module.name)
                    .at(site.right)
                    .maybe_help(did_you_mean(name, fields))
            }
            _ => {
                let problem =
                    self.refusal(&format!("`.{name}` cerca il campo di una struttura"), site.left, subject);
                match self.advice_on_owner(subject, name, method()).filter(|_| subject != Value::Nil) {
                    Some(help) => problem.code(fault::UNKNOWN_FIELD).help(help),
                    None => problem,
                }
            }
        }
    }

    /// For a field of what is no record. `method` is the advice if it is another language's method.
    fn advice_on_owner(&self, subject: Value, field: &str, method: Option<String>) -> Option<String> {
        let has_field = |item: &Value| self.fields(*item).iter().any(|(own, _)| *own == field);
        match subject {
            Value::Closure(closure)
                if let function = &self.program.functions[self.heap[closure].function as usize]
                    && let Role::Constructor { .. } = function.role =>
            {
                Some(instance_advice(&function.signature.name, field, None))
            }
            Value::List(list) if self.heap[list].first().is_some_and(has_field) => Some(format!(
                "prima scegli l'elemento, poi il suo campo: `{}[i].{field}`",
                self.left_source()
            )),
            Value::Dictionary(_) => {
                method.or(Some(format!("in un dizionario si scrive `{}[\"{field}\"]`", self.left_source())))
            }
            _ => method,
        }
    }
}
