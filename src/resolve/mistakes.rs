//! The wording of the errors about names.

use super::scopes::{Resolver, Use};
use super::{Binding, Kind, Namespace};
use crate::diagnostic::italian::{closest, did_you_mean, listed_names, shortened};
use crate::diagnostic::{Diagnostic, error};
use crate::source::Span;
use crate::syntax::ast::{Argument, Comparison, Expr, ExprKind, Literal, Name};
use crate::syntax::{foreign, keywords};

/// These give a changed copy, and sound as if they changed their argument.
const COPYING_BUILTINS: [&str; 5] = ["ordina", "inverti", "mescola", "ripulisci", "sostituisci"];

pub fn read_only_module(field: &str) -> Diagnostic {
    error!("`{field}` appartiene a un modulo, e da fuori si può solo leggere")
        .help("per cambiarlo aggiungi al modulo una funzione che lo faccia")
}

/// What to write for `subject.name`, if that looks like another language's method.
pub fn method_advice(subject: &str, name: &str, is_function: bool) -> Option<String> {
    let call = match foreign::function_example(name) {
        _ if is_function => {
            format!("{name}({}{})", shortened(subject, 30), if name == "lunghezza" { "" } else { ", …" })
        }
        example => example?.into(),
    };
    Some(format!("in gioco non ci sono metodi: scrivi `{call}`"))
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
    pub(super) fn quoted(&self, span: Span) -> String {
        shortened(self.file.slice(span), 40)
    }

    pub(super) fn is_visible(&self, name: &str) -> bool {
        self.scopes.iter().any(|scope| scope.names.contains_key(name))
            || self.surroundings.session.get(name).is_some_and(|global| global.kind.is_some())
    }

    /// The script's own names, innermost first and in a fixed order.
    fn visible_names(&self) -> impl Iterator<Item = &str> {
        let mut ids: Vec<usize> =
            self.scopes.iter().flat_map(|scope| scope.names.values().copied()).collect();
        ids.sort_unstable();
        let session = self.surroundings.session.iter().filter(|(_, global)| global.kind.is_some());
        ids.into_iter()
            .rev()
            .map(|id| &*self.resolution.variables[id].name)
            .chain(session.map(|(name, _)| &**name))
    }

    pub(super) fn unknown_name(&self, name: &Name, usage: Use) -> Diagnostic {
        let text = &*name.text;
        let own_name = did_you_mean(text, self.visible_names());
        if let Some((_, declaration)) = self.declared_later(text) {
            let help = match usage {
                Use::Call => format!(
                    "sposta più su il suo `sia`; una funzione che chiama sé stessa si definisce con `funzione {text}(…)`"
                ),
                _ => "una variabile esiste solo dopo la riga che la crea: sposta quella riga più su".into(),
            };
            return error!("qui `{text}` non esiste ancora")
                .at(name.span)
                .also(declaration, "viene creata qui")
                .help(help);
        }
        if let Some(gone) = self.resolution.variables.iter().rfind(|variable| *variable.name == *text) {
            return error!("`{text}` esiste solo dentro il blocco in cui è stata creata")
                .at(name.span)
                .also(gone.span, "creata qui")
                .help(format!("per usarla anche dopo, crea con `sia` una variabile prima del blocco e lì dentro assegnala senza `sia`"));
        }
        if usage == Use::Assign {
            let declare = format!("la prima volta serve `sia`: `sia {text} = …`");
            let help = own_name
                .map_or(declare.clone(), |guess| format!("{guess}; se è una variabile nuova, {declare}"));
            return error!("la variabile `{text}` non è mai stata creata").at(name.span).help(help);
        }
        let builtins = self.surroundings.builtins.iter().map(|builtin| &*builtin.name);
        let function =
            foreign::function_example(text).map(|example| format!("in gioco si scrive `{example}`"));
        let help = own_name
            .or(function.filter(|_| {
                usage == Use::Call || self.file.text[self.file.range(name.span).end..].starts_with('.')
            }))
            .or_else(|| foreign::keyword_advice(text).map(String::from))
            .or_else(|| self.module_advice(text))
            .or_else(|| did_you_mean(text, builtins.chain(keywords::RESERVED)))
            .unwrap_or_else(|| match usage {
                Use::Call => format!(
                    "definiscila con `funzione {text}(…) … fine`; `aiuto()` elenca quelle predefinite"
                ),
                _ => format!(
                    "creala prima con `sia {text} = …`; se è una parola da stampare, mettila tra virgolette"
                ),
            });
        let what = if usage == Use::Call { "nessuna funzione" } else { "niente" };
        error!("non c'è {what} che si chiami `{}`", shortened(text, 60)).at(name.span).help(help)
    }

    fn module_advice(&self, name: &str) -> Option<String> {
        if ["math", "Math", "random"].contains(&name) {
            return Some(
                "le funzioni come `radice` e `casuale` si chiamano direttamente, senza niente davanti".into(),
            );
        }
        let has_name = |import: usize| self.surroundings.imports[import].contains_key(name);
        let module = self.facts.iter().position(|facts| facts.import.is_some_and(has_name))?;
        Some(format!("è nel modulo: scrivi `{}.{name}`", self.resolution.variables[module].name))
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
            .help(help)
    }

    pub(super) fn not_assignable(&self, name: &Name, id: usize) -> Diagnostic {
        let variable = &self.resolution.variables[id];
        let help = match variable.kind {
            Kind::Constant => "se deve cambiare, creala con `sia` invece che con `costante`".into(),
            Kind::Setting => format!("si sceglie all'avvio, con `{}=valore` dopo il nome del file", name.text),
            Kind::LoopName => "avanza da sola; per cambiare un elemento scrivi `v[i] = …`, per decidere tu i passi usa `mentre`".into(),
            Kind::Function => "il risultato di una funzione si dà con `restituisci`; per una variabile scegli un altro nome".into(),
            _ => "per una variabile scegli un altro nome".into(),
        };
        let problem = error!("`{}` è {} e non si può assegnare", name.text, variable.kind.described());
        problem.at(name.span).also(variable.span, "nasce qui").help(help)
    }

    /// The error for an expression that does nothing as a statement.
    pub(super) fn useless_statement(&self, expr: &Expr) -> Option<Diagnostic> {
        let written = self.quoted(expr.span);
        let after_otherwise =
            self.file.text[..self.file.range(expr.span).start].trim_end_matches(' ').ends_with("altrimenti");
        let help = match &expr.kind {
            ExprKind::Call(callee, arguments) => {
                let name = callee
                    .name()
                    .filter(|name| COPYING_BUILTINS.contains(&&*name.text) && !self.is_visible(&name.text))?;
                let subject = arguments.first().map_or("v".into(), |first| self.quoted(first.value.span));
                let problem =
                    error!("`{}` non cambia `{subject}`: ne dà una copia, che qui va persa", name.text);
                return Some(problem.at(expr.span).help(format!("scrivi `{subject} = {written}`")));
            }
            ExprKind::Name(name) if !self.is_visible(&name.text) && self.builtin(&name.text).is_none() => {
                let keyword = closest(&name.text, keywords::RESERVED)
                    .map(|keyword| format!("forse intendevi `{keyword}`"));
                return Some(self.unknown_name(name, Use::Read).maybe_help(keyword));
            }
            ExprKind::Name(name) if !self.is_visible(&name.text) || self.names_a_function(name) => {
                format!("per chiamare una funzione servono le parentesi: `{written}()`")
            }
            _ if after_otherwise => format!("per un'altra condizione scrivi `altrimenti se {written}`"),
            ExprKind::Comparison(left, rest) if rest[0].0 == Comparison::Equal => {
                format!(
                    "`==` confronta; per assegnare scrivi `{} = {}`",
                    self.quoted(left.span),
                    self.quoted(rest[0].1.span)
                )
            }
            ExprKind::Comparison(..) if written.contains("<-") => foreign::symbol_advice("<-")?.into(),
            ExprKind::Arithmetic(left, _) if left.name().is_some() => {
                format!("per cambiare la variabile scrivi `{} = {written}`", self.quoted(left.span))
            }
            _ if written.starts_with('-') => {
                "per continuare il calcolo della riga prima, lascia il `-` in fondo a quella".into()
            }
            _ if self.functions.is_empty() => format!("per vederlo scrivi `stampa({written})`"),
            _ => format!(
                "per darlo come risultato scrivi `restituisci {written}`, per vederlo `stampa({written})`"
            ),
        };
        Some(error!("questo valore viene calcolato e poi buttato via").at(expr.span).help(help))
    }

    fn names_a_function(&self, name: &Name) -> bool {
        let id = self.scopes.iter().rev().find_map(|scope| scope.names.get(&name.text));
        id.is_some_and(|&id| self.facts[id].function.is_some())
    }

    /// The builtin's name, if it is one of those that read and give what they read.
    pub(super) fn reader(&self, callee: Binding) -> Option<&'a str> {
        let Binding::Builtin(id) = callee else { return None };
        let name = &*self.surroundings.builtins[usize::from(id)].name;
        ["leggi", "leggi_intero", "leggi_reale", "leggi_parola"].contains(&name).then_some(name)
    }

    /// `leggi(n)`, meant as "read into n", where `n` does not exist.
    pub(super) fn reading_into_unknown(
        &self,
        callee: Binding,
        call: &Expr,
        arguments: &[Argument],
    ) -> Option<Diagnostic> {
        let reader = self.reader(callee)?;
        let name = &arguments.first()?.value.name()?.text;
        let is_unknown = !self.is_visible(name) && closest(name, self.visible_names()).is_none();
        is_unknown.then(|| reading_into(Diagnostic::error, reader, name, "sia ").at(call.span))
    }

    /// The names of the module that `subject` certainly is.
    pub(super) fn import_of(&self, subject: &Expr) -> Option<&'a Namespace> {
        let Binding::Variable(id) = self.resolution.binding(subject.name()?) else { return None };
        Some(self.surroundings.imports[self.facts[id].import?])
    }

    pub(super) fn check_field(&mut self, subject: &Expr, field: &Name) {
        match self.import_of(subject) {
            Some(module) if module.contains_key(&field.text) => {}
            Some(module) => {
                let names = || module.keys().map(|name| &**name);
                let help = did_you_mean(&field.text, names()).or((!module.is_empty())
                    .then(|| format!("contiene {}", shortened(&listed_names(names()), 200))));
                self.report(
                    error!("nel modulo `{}` non c'è `{}`", self.quoted(subject.span), field.text)
                        .at(field.span)
                        .maybe_help(help),
                );
            }
            None if matches!(subject.literal(), Some(Literal::Int(_))) => {
                self.report(error!("dopo il punto decimale servono delle cifre").at(field.span));
            }
            None => self.warn_of_unknown_field(subject, field),
        }
    }
}

pub fn reading_into(new: fn(String) -> Diagnostic, reader: &str, name: &str, keyword: &str) -> Diagnostic {
    let number = if reader == "leggi" {
        format!(", o `{keyword}{name} = leggi_intero()` per un numero")
    } else {
        String::new()
    };
    new(format!("`{reader}` non riempie `{name}`: quello che legge lo dà come risultato"))
        .help(format!("scrivi `{keyword}{name} = {reader}()`{number}"))
}
