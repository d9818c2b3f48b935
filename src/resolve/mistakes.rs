//! The wording of the errors about names.

use super::scopes::{Resolver, Use};
use super::{Binding, Kind, Namespace};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::{closest, did_you_mean};
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::source::Span;
use crate::syntax::ast::{Argument, Expr, Literal, Name};
use crate::syntax::tokens::tokens;
use crate::syntax::{code, foreign, keywords, missing_end_before};

/// What a beginner calls without the module `disegno`.
const TURTLE_MOVES: [&str; 4] = ["avanti", "indietro", "destra", "sinistra"];

const NOT_ASSIGNABLE: &str = "non-assegnabile";

fn never_created(name: &Name) -> Diagnostic {
    error!("la variabile `{}` non è mai stata creata", name.text).at(name.span).code("variabile-mai-creata")
}

pub fn read_only_module(field: &str) -> Diagnostic {
    error!("`{field}` appartiene a un modulo, e da fuori si può solo leggere")
        .help("per cambiarlo aggiungi al modulo una funzione che lo faccia")
        .code(NOT_ASSIGNABLE)
}

/// What to write for `subject.name`, if that looks like another language's method.
pub fn method_advice(subject: &str, name: &str, is_function: bool) -> Option<String> {
    let subject = shortened(subject, 30);
    let call = match foreign::function_example(name) {
        _ if name == "lunghezza" => format!("lunghezza({subject})"),
        _ if is_function => format!("{name}({subject}, …)"),
        example => with_subject(example?, &subject),
    };
    Some(format!("in gioco non ci sono metodi: scrivi `{call}`"))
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
    pub(super) fn quoted(&self, span: Span) -> String {
        let mut lines = self.file.slice(span).lines();
        let first = shortened(lines.next().unwrap_or_default(), 40);
        if lines.next().is_some() && !first.ends_with('…') { first + " …" } else { first }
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
        let own_name = closest(text, self.visible_names());
        if let Some(problem) = self.out_of_reach(name, usage) {
            return problem.at(name.span).code("nome-fuori-portata");
        }
        // Inside a clause that lacks its `fine`, the next clause reads as a statement.
        if keywords::opens_block(text)
            && let Some(problem) = missing_end_before(self.file, name.span)
        {
            return problem;
        }
        let glued =
            ["sia", "costante"].into_iter().find_map(|keyword| Some((keyword, text.strip_prefix(keyword)?)));
        if let Some((keyword, rest)) =
            glued.filter(|(_, rest)| usage == Use::Assign && own_name.is_none() && keywords::is_name(rest))
        {
            let help = format!("forse manca uno spazio: `{keyword} {rest} = …`");
            return never_created(name).help(help).instead(format!("{keyword} {rest}"));
        }
        if usage == Use::Assign {
            let declare = format!("la prima volta serve `sia`: `sia {text} = …`");
            return match own_name {
                Some(meant) => never_created(name)
                    .help(format!("forse intendevi `{meant}`; se è una variabile nuova, {declare}")),
                None if self.needs_a_start(name) => {
                    let place = if self.loops > 0 { "prima del ciclo" } else { "più su" };
                    let start = if self.line_after(name).contains('*') { 1 } else { 0 };
                    never_created(name)
                        .help(format!("creala {place} con il suo valore di partenza: `sia {text} = {start}`"))
                }
                None if self.is_plain_assignment(name) => {
                    never_created(name).help(declare).fix(name.span.before(), "sia ")
                }
                None => never_created(name).help(declare),
            };
        }
        if let Some(advice) =
            self.foreign_advice(name, usage).filter(|_| own_name.is_none() || usage == Use::Call)
        {
            return self.foreign_word(name, &advice);
        }
        let what = if usage == Use::Call { "nessuna funzione" } else { "niente" };
        let problem = error!("non c'è {what} che si chiami `{}`", shortened(text, 60))
            .at(name.span)
            .code("nome-sconosciuto");
        if let Some(module) = self.module_with(text).filter(|_| own_name.is_none()) {
            return problem
                .help(format!("è nel modulo: scrivi `{module}.{text}`"))
                .instead(format!("{module}.{text}"));
        }
        if usage == Use::Call && own_name.is_none() && TURTLE_MOVES.contains(&text) {
            return problem.help(format!(
                "per disegnare metti in cima `importa \"disegno\"`, e scrivi `disegno.{text}(…)`; se è una tua funzione, definiscila"
            ));
        }
        let factors: Vec<String> = text.chars().take(4).map(String::from).collect();
        if (2..=3).contains(&factors.len())
            && own_name.is_none()
            && factors.iter().all(|factor| self.is_visible(factor))
        {
            return problem.help(format!("per moltiplicare serve il segno: `({})`", factors.join(" * ")));
        }
        let builtins = self.surroundings.builtins.iter().map(|builtin| &*builtin.name);
        match own_name.or_else(|| closest(text, builtins.chain(keywords::RESERVED))) {
            Some(meant) if keywords::is_reserved(meant) => problem.help(format!("forse intendevi `{meant}`")),
            Some(meant) => problem.help(format!("forse intendevi `{meant}`")).instead(meant),
            None if usage == Use::Call => problem.help(format!(
                "definiscila con `funzione {text}(…) … fine`; `aiuto()` elenca quelle predefinite"
            )),
            None => problem.help(format!(
                "se è una variabile, creala prima con `sia {text} = …`; se è un testo, mettilo tra virgolette"
            )),
        }
    }

    fn line_after(&self, name: &Name) -> &str {
        self.file.text[self.file.range(name.span).end..].lines().next().unwrap_or_default()
    }

    /// Whether its new value comes from the old one.
    fn needs_a_start(&self, name: &Name) -> bool {
        tokens(self.line_after(name), 0)
            .any(|token| token.is_any(&["+=", "-=", "*=", "/="]) || *token.text == *name.text)
    }

    /// Whether the name starts its line, and `=` follows.
    fn is_plain_assignment(&self, name: &Name) -> bool {
        let start = self.file.range(name.span).start;
        let mut line = tokens(&self.file.text, self.file.line_range(start).start);
        line.next().is_some_and(|first| first.start == start)
            && line.next().is_some_and(|second| second.is("="))
    }

    pub(super) fn foreign_word(&self, name: &Name, advice: &str) -> Diagnostic {
        let problem = foreign::not_a_gioco_word(&name.text, advice).at(name.span).code(code::FOREIGN_WORD);
        foreign::with_equivalent(problem, self.file)
    }

    /// The error for a name that the file does declare, but later or in another block.
    fn out_of_reach(&self, name: &Name, usage: Use) -> Option<Diagnostic> {
        let text = &*name.text;
        if let Some((_, declaration)) = self.declared_later(text) {
            let is_own_value = declaration < name.span;
            let help = match usage {
                Use::Call if is_own_value => {
                    format!("una funzione che chiama sé stessa si definisce con `funzione {text}(…)`")
                }
                _ if is_own_value => {
                    format!("dalle prima un valore di partenza, `sia {text} = 0`, e poi cambiala senza `sia`")
                }
                _ => "una variabile esiste solo dopo la riga che la crea: sposta quella riga più su".into(),
            };
            return Some(
                error!("qui `{text}` non esiste ancora").also(declaration, "viene creata qui").help(help),
            );
        }
        let id = self.resolution.variables.iter().rposition(|variable| *variable.name == *text)?;
        let gone = &self.resolution.variables[id];
        let (place, help) = match gone.kind {
            _ if self.functions.iter().any(|function| function.is_bare_solution) => (
                "il blocco in cui nasce",
                format!(
                    "la soluzione di un esercizio con `prototipo` riceve i parametri, come in `soluzione({text})`; quella di un programma legge con `leggi`"
                ),
            ),
            _ if usage == Use::Assign => (
                "il blocco in cui nasce",
                format!(
                    "se qui ne vuoi una nuova scrivi `sia {text} = …`; se è la stessa, creala prima di quel blocco"
                ),
            ),
            _ if self.facts[id].depth > self.functions.len() => {
                ("la funzione in cui nasce", "per portare fuori un valore usa `restituisci`".into())
            }
            Kind::LoopName => {
                ("il suo ciclo", "se ti serve dopo, copiala in una variabile creata prima del ciclo".into())
            }
            Kind::Variable => (
                "il blocco in cui nasce",
                format!("creala prima del blocco, con `sia {text} = …`, e lì dentro assegnala senza `sia`"),
            ),
            _ => ("il blocco in cui nasce", "per usarla anche qui, creala fuori da quel blocco".into()),
        };
        Some(error!("`{text}` esiste solo dentro {place}").also(gone.span, "nasce qui").help(help))
    }

    /// gioco's way, if the name is another language's. `resto` alone is more likely a variable.
    fn foreign_advice(&self, name: &Name, usage: Use) -> Option<String> {
        let is_owner = self.file.text[self.file.range(name.span).end..].starts_with('.');
        let function = foreign::function_example(&name.text).filter(|_| usage == Use::Call || is_owner);
        let keyword = foreign::keyword_advice(&name.text).filter(|_| usage == Use::Call);
        let word = keyword.or(foreign::value_advice(&name.text)).map(String::from);
        match &*name.text {
            "math" | "Math" | "random" if is_owner => Some(
                "le funzioni come `radice` e `casuale` si usano direttamente, senza niente davanti".into(),
            ),
            _ => function.map(|example| format!("si scrive `{example}`")).or(word),
        }
    }

    /// The name of an imported module that has `name`.
    fn module_with(&self, name: &str) -> Option<&str> {
        let has_name = |import: usize| self.surroundings.imports[import].contains_key(name);
        let module = self.facts.iter().position(|facts| facts.import.is_some_and(has_name))?;
        Some(&self.resolution.variables[module].name)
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
            Kind::Setting => format!("si sceglie all'avvio, con `{}=valore` dopo il nome del file", name.text),
            Kind::LoopName => "avanza da sola; per cambiare un elemento scrivi `v[i] = …`, per decidere tu i passi usa `mentre`".into(),
            Kind::Function => "il risultato di una funzione si dà con `restituisci`; per una variabile scegli un altro nome".into(),
            _ => "per una variabile scegli un altro nome".into(),
        };
        let problem = error!("`{}` è {} e non si può assegnare", name.text, variable.kind.described());
        problem.at(name.span).also(variable.span, "nasce qui").help(help).code(NOT_ASSIGNABLE)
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
        is_unknown.then(|| {
            reading_into(Diagnostic::error, reader, name, "sia ").at(call.span).code("lettura-in-variabile")
        })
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
                        .code("nome-sconosciuto")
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

pub fn reading_into(new: fn(String) -> Diagnostic, reader: &str, name: &str, keyword: &str) -> Diagnostic {
    let number = if reader == "leggi" {
        format!(", o `{keyword}{name} = leggi_intero()` per un numero")
    } else {
        String::new()
    };
    new(format!("`{reader}` non riempie `{name}`: quello che legge lo dà come risultato"))
        .help(format!("scrivi `{keyword}{name} = {reader}()`{number}"))
}
