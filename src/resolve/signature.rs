//! Matching a call's arguments to a function's parameters, for `controlla` and for the VM alike.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use crate::diagnostic::italian::{counted, listed_names};
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, Result, failure};
use crate::source::SourceFile;
use crate::syntax::ast::Function;

#[derive(Clone, Debug)]
pub struct Signature {
    /// Empty for an anonymous function.
    pub name: Cow<'static, str>,
    pub parameters: Cow<'static, [Parameter]>,
    pub style: Style,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Cow<'static, str>,
    /// As it is written.
    pub default: Option<Cow<'static, str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Any parameter can be passed by name.
    Open,
    /// Only a parameter with a default can, so that the others may be renamed.
    Builtin,
    /// Any number of values, and then the parameters by name only.
    Variadic,
    /// A builtin value rather than a function.
    Constant,
}

impl Signature {
    pub fn of(function: &Function, file: &SourceFile) -> Signature {
        let parameters = function.parameters.iter().map(|parameter| Parameter {
            name: parameter.name.text.to_string().into(),
            default: parameter.default.as_ref().map(|default| shortened(file.slice(default.span), 30).into()),
        });
        Signature {
            name: function.name.to_string().into(),
            parameters: parameters.collect(),
            style: Style::Open,
        }
    }

    /// As it is shown, with the place of each parameter.
    pub fn written(&self) -> (String, Vec<Range<usize>>) {
        let (mut text, mut places) = (self.name.to_string(), Vec::new());
        if self.style == Style::Constant {
            return (text, places);
        }
        text += if self.style == Style::Variadic { "(…" } else { "(" };
        for Parameter { name, default } in self.parameters.iter() {
            if !places.is_empty() || self.style == Style::Variadic {
                text += ", ";
            }
            let start = text.len();
            text += name;
            text.extend(default.iter().flat_map(|default| [" = ", default]));
            places.push(start..text.len());
        }
        (text + ")", places)
    }

    /// Whether `count` positional arguments make a whole call.
    #[inline]
    pub fn accepts(&self, count: usize) -> bool {
        self.style == Style::Variadic
            || self
                .parameters
                .get(count..)
                .is_some_and(|rest| rest.iter().all(|parameter| parameter.default.is_some()))
    }

    /// For each parameter, the place of its argument, if it has one. The named arguments follow
    /// the positional ones.
    pub fn arrange(&self, positional: usize, names: &[impl AsRef<str>]) -> Result<Vec<Option<usize>>> {
        let filled = if self.style == Style::Variadic { 0 } else { positional };
        if filled > self.parameters.len() {
            return Err(self.too_many(filled));
        }
        let mut places: Vec<_> =
            (0..self.parameters.len()).map(|place| (place < filled).then_some(place)).collect();
        for (offset, name) in names.iter().enumerate() {
            let name = name.as_ref();
            if places[self.place_of(name)?].replace(positional + offset).is_some() {
                return Err(self.refusal(format!("riceve due volte il parametro `{name}`")));
            }
        }
        let missing = self
            .parameters
            .iter()
            .zip(&places)
            .filter(|(parameter, place)| place.is_none() && parameter.default.is_none());
        match missing.map(|(parameter, _)| &parameter.name).collect::<Vec<_>>()[..] {
            [] => Ok(places),
            [name] => Err(self.lacking(format!("ha bisogno di un valore per `{name}`"))),
            ref names => {
                Err(self
                    .lacking(format!("ha bisogno dei valori per {}", listed_names(names.iter().take(10)))))
            }
        }
    }

    fn place_of(&self, name: &str) -> Result<usize> {
        let can_be_named = |parameter: &&Parameter| self.style == Style::Open || parameter.default.is_some();
        match self.parameters.iter().enumerate().find(|(_, parameter)| parameter.name == name) {
            Some((place, parameter)) if can_be_named(&parameter) => Ok(place),
            Some(_) => Err(self.refusal(format!("vuole `{name}` al suo posto, senza il nome davanti"))),
            // Where no argument has a name, the colon may be a division.
            None if !self.parameters.iter().any(|parameter| can_be_named(&parameter)) => {
                Err(self.refusal(format!("non ha un parametro `{name}`")).help(format!(
                    "si usa così: `{self}`; se volevi dividere, scrivi `/` al posto dei due punti"
                )))
            }
            None => Err(self.refusal(format!("non ha un parametro `{name}`")).maybe_help(did_you_mean(
                name,
                self.parameters.iter().filter(can_be_named).map(|known| &*known.name),
            ))),
        }
    }

    /// The names in the signature are not to be copied as they are.
    fn lacking(&self, problem: String) -> Diagnostic {
        let mut refusal = self.refusal(problem);
        refusal.help = refusal.help.take().map(|help| help + ", con un valore al posto di ogni nome");
        refusal
    }

    fn too_many(&self, given: usize) -> Diagnostic {
        let most = counted(self.parameters.len(), "argomento", "argomenti");
        let wanted = match self.parameters.last() {
            None => "non vuole argomenti".into(),
            Some(Parameter { default: Some(_), .. }) => format!("vuole al più {most}"),
            Some(_) => format!("vuole {most}"),
        };
        self.refusal(format!("{wanted}, ma ne riceve {given}")).maybe_help(self.advice_on_joining())
    }

    /// For a builtin whose one parameter takes, as a whole, what a beginner passes in pieces.
    fn advice_on_joining(&self) -> Option<String> {
        let ([only], Style::Builtin) = (&self.parameters[..], self.style) else { return None };
        match &*only.name {
            "domanda" => Some(format!(
                "la domanda è un testo solo, con i valori tra graffe: `{}(\"Voto {{i}}: \")`",
                self.name
            )),
            "v" => Some(format!(
                "vuole solo una lista; se hai più valori mettili tra quadre, come in `{}([a, b])`",
                self.name
            )),
            _ => None,
        }
    }

    fn refusal(&self, problem: String) -> Diagnostic {
        let signature = shortened(&self.to_string(), 200);
        match &*self.name {
            "" => failure!(WRONG_CALL, "la funzione {problem}")
                .help(format!("i suoi parametri sono `{signature}`")),
            name => failure!(WRONG_CALL, "`{name}` {problem}").help(format!("si usa così: `{signature}`")),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written().0)
    }
}
