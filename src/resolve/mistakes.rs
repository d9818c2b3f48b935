//! The wording of the errors about names that exist and are used wrongly.

use super::scopes::Resolver;
use super::{Binding, Kind, Namespace};
use crate::diagnostic::fault::NOT_ASSIGNABLE;
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::source::Span;
use crate::syntax::ast::{Expr, Literal, Name};
use crate::syntax::tokens::{arguments, tokens, whole_call};
use crate::syntax::{code, foreign};

pub const UNKNOWN_NAME: &str = "nome-sconosciuto";
pub const READING_INTO: &str = "lettura-in-variabile";

pub fn read_only_module(field: &str) -> Diagnostic {
    error!("`{field}` appartiene a un modulo, e da fuori si può solo leggere")
        .help("per cambiarlo aggiungi al modulo una funzione che lo faccia")
        .code(NOT_ASSIGNABLE)
}

/// What to write for `subject.name`, if that looks like another language's method. `after` is the
/// source that follows it.
pub fn method_advice(subject: &str, name: &str, after: &str, is_function: bool) -> Option<String> {
    let (subject, argument) = (shortened(subject, 30), plain_argument(after).unwrap_or("…"));
    let call = if name == "lunghezza" {
        format!("lunghezza({subject})")
    } else if is_function {
        format!("{name}({subject}, {argument})")
    } else {
        let example = foreign::function_example(name)?;
        match (whole_call(example), plain_argument(after)) {
            (Some((function, shown)), Some(own)) if shown.len() == 2 => {
                format!("{function}({subject}, {own})")
            }
            _ => with_subject(example, &subject),
        }
    };
    Some(format!("in gioco non ci sono metodi: scrivi `{call}`"))
}

/// The one argument in the brackets with which `after` starts, if it is short.
fn plain_argument(after: &str) -> Option<&str> {
    let line = after.lines().next().filter(|line| line.starts_with('('))?;
    let (found, _) = arguments(line, &tokens(line, 0).collect::<Vec<_>>())?;
    let [only] = found[..] else { return None };
    Some(only).filter(|only| only.len() <= 40)
}

/// What to write for `structure.field`. `instance` is a variable that holds one, if any is known.
pub fn instance_advice(structure: &str, field: &str, instance: Option<&str>) -> String {
    match instance {
        Some(instance) => format!("il campo si prende da una variabile: `{instance}.{field}`"),
        None => format!("crea prima un valore, con `sia x = {structure}(…)`, e poi scrivi `x.{field}`"),
    }
}

/// An example of a call, with `subject` wherever it has the name of its first argument.
fn with_subject(example: &str, subject: &str) -> String {
    let words = || example.split_inclusive(|c: char| !c.is_alphanumeric());
    let first = example.split_once('(').and_then(|(_, rest)| rest.split([',', ')']).next()).unwrap_or("v");
    let replaced = |word: &str| match word.strip_prefix(first) {
        Some(end) if first.len() == 1 && !end.starts_with(char::is_alphanumeric) => format!("{subject}{end}"),
        _ => word.into(),
    };
    words().map(replaced).collect()
}

impl Kind {
    fn described(self) -> &'static str {
        match self {
            Kind::Variable => "una variabile",
            Kind::Constant => "una costante",
            Kind::Setting | Kind::Parameter => "un parametro",
            Kind::LoopName => "la variabile di un ciclo",
            Kind::Function => "una funzione",
            Kind::Structure => "una struttura",
            Kind::Module => "un modulo",
        }
    }
}

impl<'a> Resolver<'a> {
    /// The source of `span`, cut short enough to go in a message.
    pub(super) fn quoted(&self, span: Span) -> String {
        let mut lines = self.file.slice(span).lines();
        let first = shortened(lines.next().unwrap_or_default(), 40);
        if lines.next().is_some() && !first.ends_with('…') { first + " …" } else { first }
    }

    pub(super) fn declared_twice(&self, name: &Name, kind: Kind, earlier: usize) -> Diagnostic {
        let earlier = &self.resolution.variables[earlier];
        let help = match (earlier.kind.is_assignable(), kind) {
            (true, Kind::Variable) => format!("per cambiarne il valore togli `sia`: `{} = …`", name.text),
            _ => "dai un nome diverso a uno dei due".into(),
        };
        error!("in questo blocco il nome `{}` è già usato", name.text)
            .at(name.span)
            .also(earlier.span, format!("qui è {}", earlier.kind.described()))
            .code("nome-ripetuto")
            .help(help)
    }

    pub(super) fn not_assignable(&self, name: &Name, id: usize) -> Diagnostic {
        let variable = &self.resolution.variables[id];
        let help = match variable.kind {
            Kind::Constant => "se deve cambiare, creala con `sia` invece che con `costante`".into(),
            Kind::Setting => {
                format!("si sceglie all'avvio, con `{}=valore` dopo il nome del file", name.text)
            }
            Kind::LoopName => self.loop_name_advice(name),
            Kind::Function => {
                "il risultato di una funzione si dà con `restituisci`; per una variabile scegli un altro nome"
                    .into()
            }
            Kind::Structure | Kind::Module | Kind::Variable | Kind::Parameter => {
                "per una variabile scegli un altro nome".into()
            }
        };
        let problem = error!("`{}` è {} e non si può assegnare", name.text, variable.kind.described());
        problem.at(name.span).also(variable.span, "nasce qui").help(help).code(NOT_ASSIGNABLE)
    }

    /// The source from the end of `span` to the end of the file.
    pub(super) fn text_after(&self, span: Span) -> &'a str {
        &self.file.text[self.file.range(span).end..]
    }

    /// The source from the start of the file to the last word before `span`.
    pub(super) fn text_before(&self, span: Span) -> &'a str {
        self.file.text[..self.file.range(span).start].trim_end()
    }

    /// The builtin's name, if it is one of those that read and give what they read.
    pub(super) fn reader(&self, callee: Binding) -> Option<&'a str> {
        let Binding::Builtin(id) = callee else { return None };
        let name = &*self.signature_of(id).name;
        ["leggi", "leggi_intero", "leggi_reale", "leggi_parola"].contains(&name).then_some(name)
    }

    /// The names of the module that `subject` certainly is.
    pub(super) fn import_of(&self, subject: &Expr) -> Option<&'a Namespace> {
        let Binding::Variable(id) = self.resolution.binding(subject.name()?) else { return None };
        Some(self.surroundings.imports[self.facts[id].import?])
    }

    pub(super) fn check_field(&mut self, subject: &'a Expr, field: &Name) {
        match self.import_of(subject) {
            Some(module) if module.contains_key(&field.text) => {}
            Some(module) => {
                let names = || module.keys().map(|name| &**name);
                let help = did_you_mean(&field.text, names()).or((!module.is_empty())
                    .then(|| format!("contiene {}", shortened(&listed_names(names()), 200))));
                self.report(
                    error!("nel modulo `{}` non c'è `{}`", self.quoted(subject.span), field.text)
                        .at(field.span)
                        .code(UNKNOWN_NAME)
                        .maybe_help(help),
                );
            }
            None if matches!(subject.literal(), Some(Literal::Int(_))) => {
                self.report(
                    error!("dopo il punto decimale servono delle cifre")
                        .at(subject.span.to(field.span))
                        .help("se è il numero della riga, toglilo")
                        .code(code::BAD_NUMBER),
                );
            }
            None => self.warn_of_unknown_field(subject, field),
        }
    }
}

/// `leggi(n)`, meant as "read into n". `keyword` is what the assignment to `n` must start with, if anything.
pub fn reading_into(reader: &str, name: &str, keyword: &str) -> Diagnostic {
    let number = if reader == "leggi" {
        format!(", o `{keyword}{name} = leggi_intero()` per un numero")
    } else {
        String::new()
    };
    error!("`{reader}` non riempie `{name}`: quello che legge lo dà come risultato")
        .help(format!("scrivi `{keyword}{name} = {reader}()`{number}"))
}
