//! The words of the command line for a script's `parametro`s.

use super::{Compiled, Interpreter};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::{Diagnostic, Result};
use crate::runtime::{ClauseEvent, Driver, Vm};
use crate::source::Span;

impl Interpreter {
    /// Gives the script's `parametro`s their words, and says which those were. An argument such as
    /// `n=3` is one too, if the script has that parameter.
    pub(crate) fn set_parameters(
        &mut self,
        compiled: &mut Compiled,
        words: &[(String, String)],
    ) -> Result<Vec<(String, String)>> {
        let is_declared = |name: &str| compiled.parameters.iter().any(|known| **known == *name);
        let arguments = self.vm.host().arguments();
        let pairs =
            arguments.iter().filter_map(|word| word.split_once('=')).filter(|(name, _)| is_declared(name));
        let words: Vec<_> =
            words.iter().cloned().chain(pairs.map(|(name, word)| (name.into(), word.into()))).collect();
        for (place, (name, _)) in words.iter().enumerate() {
            if !is_declared(name) {
                return Err(unknown_parameter(name, compiled));
            }
            if words[..place].iter().any(|(earlier, _)| earlier == name) {
                return Err(Diagnostic::usage(format!("il parametro `{name}` è dato due volte")));
            }
        }
        compiled.words.clone_from(&words);
        Ok(words)
    }
}

/// Splits each `nome=valore`.
pub fn split_parameters(words: &[String]) -> Result<Vec<(String, String)>> {
    let split = |word: &String| {
        let word = crate::source::normalize(word);
        word.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or_else(|| {
            Diagnostic::usage(format!("non so che cosa fare di `{word}`")).help(
                "un parametro si scrive `nome=valore`, senza spazi; un nome di file con degli spazi va tra virgolette",
            )
        })
    };
    words.iter().map(split).collect()
}

fn unknown_parameter(name: &str, compiled: &Compiled) -> Diagnostic {
    let declared = || compiled.parameters.iter().map(|name| &**name);
    if compiled.parameters.is_empty() {
        return Diagnostic::usage(format!("il programma non ha parametri, quindi nemmeno `{name}`"))
            .help(format!("per averne uno scrivi nel programma `parametro {name} = …`"));
    }
    Diagnostic::usage(format!("il programma non ha un parametro `{name}`"))
        .maybe_help(did_you_mean(name, declared()))
        .note(format!("si può scegliere il valore di {}", listed_names(declared())))
}

/// Answers for the `parametro`s, and leaves the rest to another driver.
pub struct WithWords<'a> {
    pub words: &'a [(String, String)],
    pub driver: &'a mut dyn Driver,
}

impl Driver for WithWords<'_> {
    fn clause(&mut self, vm: &mut Vm, event: ClauseEvent) -> Result<()> {
        self.driver.clause(vm, event)
    }

    fn setting(&mut self, name: &str) -> Option<String> {
        self.words.iter().find(|(known, _)| known == name).map(|(_, word)| word.clone())
    }

    fn shown(&mut self, expression: Span) {
        self.driver.shown(expression);
    }
}
