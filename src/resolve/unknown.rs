//! A name that stands for nothing, and what its writer probably meant.

use super::mistakes::{READING_INTO, UNKNOWN_NAME, reading_into};
use super::python_range::counting_header;
use super::scopes::{Resolver, Use};
use super::{Binding, Kind};
use crate::diagnostic::spelling::closest;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::ast::{Argument, Expr, Name};
use crate::syntax::tokens::tokens;
use crate::syntax::{code, foreign, keywords, missing_end_before};

/// What a beginner calls without the module `disegno`.
const TURTLE_MOVES: [&str; 4] = ["avanti", "indietro", "destra", "sinistra"];

impl Resolver<'_> {
    pub(super) fn unknown_name(&self, name: &Name, usage: Use) -> Diagnostic {
        let text = &*name.text;
        if let Some(problem) = self.not_yet_created(name, usage).or_else(|| self.already_gone(name, usage)) {
            return problem.at(name.span).code("nome-fuori-portata");
        }
        // Inside a clause that lacks its `fine`, the next clause reads as a statement.
        if keywords::opens_block(text)
            && let Some(problem) = missing_end_before(self.file, name.span)
        {
            return problem;
        }
        let own_name = closest(text, self.visible_names());
        match usage {
            Use::Assign => self.never_created(name, own_name),
            Use::Read | Use::Call => self.nothing_so_called(name, usage, own_name),
        }
    }

    /// `own_name` is the script's own name that this one resembles, if any does.
    fn never_created(&self, name: &Name, own_name: Option<&str>) -> Diagnostic {
        let text = &*name.text;
        let problem =
            error!("la variabile `{text}` non è mai stata creata").at(name.span).code("variabile-mai-creata");
        let declare = format!("la prima volta serve `sia`: `sia {text} = …`");
        let is_a_call = ["stampa", "scrivi"].contains(&text)
            && tokens(self.line_after(name), 0).take(2).map(|token| token.text).eq(["=", "("]);
        if is_a_call {
            problem.help(format!("`{text}` è una funzione: per chiamarla togli `=`"))
        } else if let Some(meant) = own_name {
            problem.help(format!("forse intendevi `{meant}`; se è una variabile nuova, {declare}"))
        } else if let Some(declaration) = unglued(text) {
            problem.help(format!("forse manca uno spazio: `{declaration} = …`")).instead(declaration)
        } else if self.fields.contains_key(text) && self.needs_a_start(name) {
            problem.help(field_advice(text, self.owner_of(text)))
        } else if self.needs_a_start(name) {
            let place = if self.loops > 0 { "prima del ciclo" } else { "più su" };
            let start = if self.line_after(name).contains('*') { 1 } else { 0 };
            problem.help(format!("creala {place} con il suo valore di partenza: `sia {text} = {start}`"))
        } else if let Some(block) = self.block_outlived_by(name) {
            problem.help(format!("serve anche dopo il `fine`, quindi creala prima del `{block}`: `sia {text} = …`, con un valore di partenza"))
        } else if self.is_plain_assignment(name) {
            problem.help(declare).fix(name.span.before(), "sia ")
        } else {
            problem.help(declare)
        }
    }

    fn nothing_so_called(&self, name: &Name, usage: Use, own_name: Option<&str>) -> Diagnostic {
        let (text, is_call) = (&*name.text, usage == Use::Call);
        if text == "range"
            && let Some((span, header)) = counting_header(self.file, name.span)
        {
            let advice = format!("scrivi `{}`: in gioco l'ultimo valore è compreso", shortened(&header, 100));
            return self.foreign_word(name, &advice).fix(span, header);
        }
        if let Some(advice) = self.foreign_advice(name, usage).filter(|_| own_name.is_none() || is_call) {
            return self.foreign_word(name, &advice);
        }
        let what = if is_call { "nessuna funzione" } else { "niente" };
        let problem =
            error!("non c'è {what} che si chiami `{}`", shortened(text, 60)).at(name.span).code(UNKNOWN_NAME);
        let builtins = self.surroundings.builtins.iter().map(|builtin| &*builtin.name);
        if !is_call
            && !self.fields.contains_key(text)
            && let Some(advice) = self.advice_from_context(name, own_name)
        {
            problem.help(advice)
        } else if let Some(meant) = own_name {
            misspelt(problem, meant)
        } else if self.surroundings.modules.contains(&text) && self.text_after(name.span).starts_with('.') {
            problem
                .help(format!("è un modulo: per usarlo con questo nome metti in cima `importa \"{text}\"`"))
        } else if !is_call && self.fields.contains_key(text) {
            problem.help(field_advice(text, self.owner_of(text)))
        } else if let Some(module) = self.module_with(text) {
            problem
                .help(format!("è nel modulo: scrivi `{module}.{text}`"))
                .instead(format!("{module}.{text}"))
        } else if is_call && TURTLE_MOVES.contains(&text) {
            problem.help(format!(
                "per disegnare metti in cima `importa \"disegno\"`, e scrivi `disegno.{text}(…)`; \
                 se è una tua funzione, definiscila"
            ))
        } else if let Some(product) = self.as_product(text) {
            problem.help(format!("per moltiplicare serve il segno: `({product})`"))
        } else if self.is_compared(name) && !is_call && closest(text, ["vero", "falso", "nulla"]).is_none() {
            problem.help(format!("se è una parola, mettila tra virgolette: `\"{text}\"`; se è una variabile, creala prima con `sia`"))
        } else if let Some(meant) = closest(text, builtins.chain(keywords::RESERVED)) {
            misspelt(problem, meant)
        } else if is_call {
            problem.help(format!(
                "definiscila con `funzione {text}(…) … fine`; `aiuto()` elenca quelle predefinite"
            ))
        } else {
            problem.help(format!(
                "se è una variabile, creala prima con `sia {text} = …`; se è un testo, mettilo tra virgolette"
            ))
        }
    }

    /// `a * b` for `ab`, if each of a name's two or three letters is a name itself.
    fn as_product(&self, name: &str) -> Option<String> {
        let factors: Vec<String> = name.chars().take(4).map(String::from).collect();
        let is_product =
            (2..=3).contains(&factors.len()) && factors.iter().all(|factor| self.is_visible(factor));
        is_product.then(|| factors.join(" * "))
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

    fn is_compared(&self, name: &Name) -> bool {
        ["==", "!="].iter().any(|sign| self.text_before(name.span).ends_with(sign))
    }

    fn line_after(&self, name: &Name) -> &str {
        self.text_after(name.span).lines().next().unwrap_or_default()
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

    /// The error for a name that an open block declares further down.
    fn not_yet_created(&self, name: &Name, usage: Use) -> Option<Diagnostic> {
        let text = &*name.text;
        let (_, declaration) = self.declared_later(text)?;
        let is_in_own_value = declaration < name.span;
        let help = if !is_in_own_value {
            "una variabile esiste solo dopo la riga che la crea: sposta quella riga più su".into()
        } else if usage == Use::Call {
            format!("una funzione che chiama sé stessa si definisce con `funzione {text}(…)`")
        } else {
            format!("dalle prima un valore di partenza, `sia {text} = 0`, e poi cambiala senza `sia`")
        };
        Some(error!("qui `{text}` non esiste ancora").also(declaration, "viene creata qui").help(help))
    }

    /// The error for a name whose block has ended.
    fn already_gone(&self, name: &Name, usage: Use) -> Option<Diagnostic> {
        const BLOCK: &str = "il blocco in cui nasce";
        let text = &*name.text;
        let is_field = |span| self.fields.get(text).is_some_and(|declared| declared.contains(&span));
        let variables = &self.resolution.variables;
        let id =
            variables.iter().rposition(|variable| *variable.name == *text && !is_field(variable.span))?;
        let gone = &variables[id];
        let (place, help) = if self.functions.iter().any(|function| function.is_bare_solution) {
            let help = format!(
                "la soluzione di un esercizio con `prototipo` riceve i parametri, come in `soluzione({text})`; \
                 quella di un programma legge con `leggi`"
            );
            (BLOCK, help)
        } else if usage == Use::Assign {
            let help = format!(
                "se qui ne vuoi una nuova scrivi `sia {text} = …`; se è la stessa, creala prima di quel blocco"
            );
            (BLOCK, help)
        } else if self.facts[id].depth > self.functions.len() {
            let help = self.lost_result(name).unwrap_or_else(|| match gone.kind {
                Kind::Parameter => "è un parametro: qui fuori al suo posto va un valore, oppure una variabile creata con `sia`".into(),
                _ => format!("per portarla fuori la funzione deve finire con `restituisci {text}`, e chi la chiama tenere il risultato: `sia {text} = …(…)`"),
            });
            ("la funzione in cui nasce", help)
        } else if gone.kind == Kind::LoopName {
            ("il suo ciclo", "se ti serve dopo, copiala in una variabile creata prima del ciclo".into())
        } else if gone.kind == Kind::Variable {
            (
                BLOCK,
                format!("creala prima del blocco, con `sia {text} = …`, e lì dentro assegnala senza `sia`"),
            )
        } else {
            (BLOCK, "per usarla anche qui, creala fuori da quel blocco".into())
        };
        Some(error!("`{text}` esiste solo dentro {place}").also(gone.span, "nasce qui").help(help))
    }

    /// gioco's way, if the name is another language's. `resto` alone is more likely a variable.
    fn foreign_advice(&self, name: &Name, usage: Use) -> Option<String> {
        let is_owner = self.text_after(name.span).starts_with('.');
        let function = foreign::function_example(&name.text).filter(|_| usage == Use::Call || is_owner);
        let keyword = foreign::keyword_advice(&name.text).filter(|_| usage == Use::Call);
        // Anywhere else `pari` is more likely a counter.
        let property = foreign::divisibility_advice(&name.text).filter(|_| self.is_compared(name));
        let word = keyword.or(property).or(foreign::value_advice(&name.text)).map(String::from);
        match &*name.text {
            "math" | "Math" | "random" if is_owner => {
                let member = tokens(self.text_after(name.span), 0).nth(1)?.text;
                // `random.random()` gives a real.
                let example = if member == "random" {
                    Some("casuale_reale()")
                } else {
                    foreign::function_example(member)
                };
                Some(match example {
                    Some(example) => format!(
                        "al posto di `{}.{member}` si scrive `{example}`, senza niente davanti",
                        name.text
                    ),
                    None => {
                        "le funzioni come `radice` e `casuale` si usano direttamente, senza niente davanti"
                            .into()
                    }
                })
            }
            "input" if usage == Use::Call => {
                Some("al suo posto scrivi `leggi`, o `leggi_intero` per un numero".into())
            }
            "leggi_numero" | "legginumero" if usage == Use::Call => {
                Some("al suo posto scrivi `leggi_intero`, o `leggi_reale` se può avere i decimali".into())
            }
            other => match (function, foreign::equivalent(other).filter(|_| !is_owner)) {
                (Some(example), Some(own)) => {
                    Some(format!("al suo posto scrivi `{own}`, come in `{example}`"))
                }
                (Some(example), None) => Some(format!("si scrive `{example}`")),
                (None, _) => word,
            },
        }
    }

    /// The name of an imported module that has `name`.
    fn module_with(&self, name: &str) -> Option<&str> {
        let has_name = |import: usize| self.surroundings.imports[import].contains_key(name);
        let module = self.facts.iter().position(|facts| facts.import.is_some_and(has_name))?;
        Some(&self.resolution.variables[module].name)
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
        is_unknown.then(|| reading_into(reader, name, "sia ").at(call.span).code(READING_INTO))
    }
}

/// `sia x` for `siax`.
fn unglued(name: &str) -> Option<String> {
    ["sia", "costante"].into_iter().find_map(|keyword| {
        let rest = name.strip_prefix(keyword)?;
        keywords::is_name(rest).then(|| format!("{keyword} {rest}"))
    })
}

fn field_advice(field: &str, owner: Option<&str>) -> String {
    let owner = owner.unwrap_or("qualcosa");
    format!(
        "`{field}` è il campo di una struttura: indica a chi appartiene, come in `{owner}.{field}`; \
         se invece vuoi una variabile, creala con `sia`"
    )
}

/// A reserved word is only suggested, since it could not simply take a name's place.
fn misspelt(problem: Diagnostic, meant: &str) -> Diagnostic {
    let problem = problem.help(format!("forse intendevi `{meant}`"));
    if keywords::is_reserved(meant) { problem } else { problem.instead(meant) }
}
