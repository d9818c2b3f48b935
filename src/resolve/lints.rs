//! Warnings: code that is useless, or that will fail if it is reached. They stop no run, since a
//! `tenta` may be waiting for just that failure. Those that follow the flow are in `check`.

use super::context::COUNTERS;
use super::mistakes::{READING_INTO, instance_advice, method_advice, reading_into};
use super::scopes::{MAX_REPORTS, Resolver};
use super::signature::{Signature, Style};
use super::{Binding, Kind, printf};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, fault};
use crate::syntax::ast::*;
use crate::syntax::foreign;

pub const UNUSED_VARIABLE: &str = "variabile-inutilizzata";
/// Beyond this many, more warnings help nobody.
const MAX_WARNINGS: usize = 5 * MAX_REPORTS;

/// Builtins that act and give `nulla`.
const WITHOUT_RESULT: [&str; 5] = ["aggiungi", "inserisci", "togli", "stampa", "scrivi"];

/// Builtins that sound as if they changed their argument, and only give another form of it.
const RESHAPING: [&str; 8] =
    ["maiuscolo", "minuscolo", "arrotonda", "assoluto", "filtra", "distinti", "trasponi", "testo"];
/// The others that sound like an order, and only give a result.
const ONLY_RESULT: [&str; 6] = ["radice", "separa", "unisci", "copia", "somma", "conta"];

/// A variable with one of these names is meant to hold a text, so `*` repeats it on purpose.
const TEXT_NAMES: [&str; 7] = ["nome", "parola", "frase", "testo", "carattere", "simbolo", "lettera"];

impl<'a> Resolver<'a> {
    /// Takes a closure because some messages cost a search, and a file can earn thousands.
    fn warn(&mut self, code: &'static str, warning: impl FnOnce(&Self) -> Diagnostic) {
        if self.resolution.warnings.len() < MAX_WARNINGS {
            let warning = warning(self).code(code).into_warning();
            self.resolution.warnings.push(warning);
        }
    }

    pub(super) fn warn_of_unused_variables(&mut self) {
        for id in 0..self.facts.len() {
            let (variable, facts) = (&self.resolution.variables[id], &self.facts[id]);
            // Another file may import a top-level constant, and a later entry may use any top-level name.
            let is_private = match variable.kind {
                Kind::Variable => facts.scope > 0 || !self.surroundings.mode.in_session(),
                Kind::Constant => facts.scope > 0,
                _ => false,
            };
            if is_private && !facts.is_read && !variable.name.starts_with('_') && !variable.span.is_empty() {
                let (name, span) = (variable.name.clone(), variable.span);
                let hidden = facts.hides.map(|outer| &self.resolution.variables[outer]);
                let hidden = hidden.filter(|outer| outer.kind.is_assignable()).map(|outer| outer.span);
                self.warn(UNUSED_VARIABLE, |_| {
                    let warning =
                        Diagnostic::warning(format!("il valore di `{name}` non viene mai usato")).at(span);
                    match hidden {
                        Some(outer) => warning
                            .label("`sia` crea un'altra variabile, che sparisce alla fine del blocco")
                            .also(outer, "questa variabile non cambia")
                            .help("per cambiare quella che esiste già togli `sia`"),
                        None => {
                            warning.help(format!("forse più sotto dovevi usare questa variabile; se proprio non serve toglila, o chiamala `_{name}`"))
                        }
                    }
                });
            }
        }
    }

    pub(super) fn warn_of_unreachable_code(&mut self, statements: &[Statement]) {
        let Some(exit) = statements.iter().position(|statement| self.always_leaves(statement)) else {
            return;
        };
        let runs = |statement: &&Statement| !matches!(statement.kind, StatementKind::Function { .. });
        if let Some(unreachable) = statements[exit + 1..].iter().find(runs) {
            self.warn("codice-irraggiungibile", |_| {
                Diagnostic::warning("questa istruzione non viene mai eseguita")
                    .at(unreachable.span)
                    .also(statements[exit].span, "da qui non si prosegue")
                    .help("toglila, oppure spostala più su")
            });
        }
    }

    fn always_leaves(&self, statement: &Statement) -> bool {
        let block_leaves = |block: &Block| block.last().is_some_and(|last| self.always_leaves(last));
        match &statement.kind {
            StatementKind::Return(_) | StatementKind::Break | StatementKind::Continue => true,
            StatementKind::Branch { arms, otherwise } => {
                block_leaves(otherwise) && arms.iter().all(|(_, body)| block_leaves(body))
            }
            StatementKind::Expression(call) => matches!(self.called_builtin(call), Some("errore" | "esci")),
            _ => false,
        }
    }

    fn called_builtin(&self, expr: &Expr) -> Option<&'a str> {
        let ExprKind::Call(callee, _) = &expr.kind else { return None };
        let Binding::Builtin(id) = self.resolution.binding(callee.name()?) else { return None };
        Some(&self.signature_of(id).name)
    }

    pub(super) fn warn_of_bad_call(&mut self, callee: Binding, call: &Expr, arguments: &[Argument]) {
        let names: Vec<&str> =
            arguments.iter().filter_map(|argument| Some(&*argument.name.as_ref()?.text)).collect();
        let arrange = |signature: &Signature| signature.arrange(arguments.len() - names.len(), &names).err();
        let problem = match callee {
            Binding::Builtin(id) => Some(self.signature_of(id))
                .filter(|builtin| builtin.style != Style::Constant)
                .and_then(arrange),
            Binding::Variable(id) => match self.facts[id].function {
                Some(function) if names.is_empty() && function.parameters.len() == arguments.len() => None,
                Some(function) => arrange(&Signature::of(function, self.file)),
                None => self.hidden_builtin(id).filter(|_| !self.looks_up(call)),
            },
            Binding::None => None,
        };
        if let Some(problem) = problem {
            self.warn(fault::WRONG_CALL, |_| problem.at(call.span));
        }
    }

    /// Whether it calls a list with one number or one counter, as if round brackets took an element.
    fn looks_up(&self, call: &Expr) -> bool {
        let ExprKind::Call(callee, arguments) = &call.kind else { return false };
        let [only] = &arguments[..] else { return false };
        let is_a_list = callee
            .name()
            .and_then(|name| self.in_scope(&name.text))
            .and_then(|id| self.facts[id].first_value)
            .is_some_and(|value| matches!(value.kind, ExprKind::List(_)));
        is_a_list
            && (only.value.number().is_some()
                || only.value.name().is_some_and(|name| COUNTERS.contains(&&*name.text)))
    }

    /// The warning for calling a variable that holds data and has the name of a builtin.
    fn hidden_builtin(&self, id: usize) -> Option<Diagnostic> {
        let (variable, value) = (&self.resolution.variables[id], self.facts[id].first_value?);
        let is_data =
            value.literal().is_some() || matches!(value.kind, ExprKind::List(_) | ExprKind::Arithmetic(..));
        let is_own_result = self.called_builtin(value) == Some(&variable.name);
        if self.builtin(&variable.name).is_none() || !(is_data || is_own_result) {
            return None;
        }
        Some(
            Diagnostic::warning(format!(
                "qui `{}` è una tua variabile, che nasconde la funzione con lo stesso nome",
                variable.name
            ))
            .also(variable.span, "creata qui")
            .help("dai un altro nome alla variabile"),
        )
    }

    /// `3(x + 1)` for a product, or `v(0)` for an element.
    pub(super) fn warn_of_calling_data(&mut self, call: &Expr, callee: &'a Expr) {
        let is_number = match &self.evident_value(callee).kind {
            ExprKind::Literal(Literal::Int(_) | Literal::Real(_)) | ExprKind::Arithmetic(..) => true,
            ExprKind::List(_) | ExprKind::Dictionary(_) | ExprKind::Literal(Literal::Text(_)) => false,
            _ => return,
        };
        let written = self.quoted(callee.span);
        // `hidden_builtin` has a better warning for that.
        if self.builtin(&written).is_some() && !self.looks_up(call) {
            return;
        }
        let help = if is_number {
            format!("per moltiplicare serve il segno: `{written} * (…)`")
        } else {
            format!("per prendere un elemento si usano le quadre: `{written}[…]`")
        };
        self.warn(fault::NOT_A_FUNCTION, |_| {
            Diagnostic::warning(format!("`{written}` non è una funzione")).at(callee.span).help(help)
        });
    }

    pub(super) fn warn_of_printf(&mut self, call: &Expr, arguments: &[Argument]) {
        if let Some(printer @ ("stampa" | "scrivi")) = self.called_builtin(call)
            && let Some(warning) = printf::warning(self.file, printer, arguments)
        {
            self.warn("segnaposto-di-printf", |_| warning);
        }
    }

    pub(super) fn warn_of_lost_result(&mut self, statement: &Expr) {
        if let Some(builtin) = self
            .called_builtin(statement)
            .filter(|name| RESHAPING.contains(name) || ONLY_RESULT.contains(name))
        {
            self.warn("risultato-perso", |resolver| {
                let warning =
                    Diagnostic::warning(format!("il risultato di `{builtin}` va perso")).at(statement.span);
                let call = resolver.quoted(statement.span);
                match resolver.assignable_argument(statement).filter(|_| RESHAPING.contains(&builtin)) {
                    Some(name) => warning
                        .help(format!("`{builtin}` non cambia `{name}`: scrivi `{name} = {call}`"))
                        .fix(statement.span.before(), format!("{name} = ")),
                    None => warning.help(format!(
                        "per vederlo scrivi `stampa({call})`, per usarlo dopo `sia risultato = {call}`"
                    )),
                }
            });
        }
    }

    /// A call's first argument, if it is a variable.
    fn assignable_argument(&self, call: &Expr) -> Option<&str> {
        let ExprKind::Call(_, arguments) = &call.kind else { return None };
        let variable = self.resolution.variable(arguments.first()?.value.name()?)?;
        variable.kind.is_assignable().then_some(&variable.name)
    }

    pub(super) fn warn_of_keeping_nothing(&mut self, values: &[Expr]) {
        for value in values {
            if let Some(builtin) = self.called_builtin(value).filter(|name| WITHOUT_RESULT.contains(name)) {
                self.warn("risultato-inesistente", |resolver| {
                    let call = resolver.quoted(value.span);
                    let asks = matches!(builtin, "stampa" | "scrivi") && value.asks_a_question();
                    let help = if asks {
                        format!("per fare una domanda al posto di `{builtin}` scrivi `leggi`, o `leggi_intero` per un numero")
                    } else {
                        format!("scrivi solo `{call}`")
                    };
                    Diagnostic::warning(format!("`{builtin}` non dà un risultato: qui viene assegnato `nulla`")).at(value.span).help(help)
                });
            }
        }
    }

    pub(super) fn warn_of_reading_into(&mut self, statement: &Expr) {
        if let ExprKind::Call(callee, arguments) = &statement.kind
            && let Some(reader) =
                callee.name().and_then(|callee| self.reader(self.resolution.binding(callee)))
            && let Some(target) = arguments.first().map(|first| &first.value)
            && matches!(target.kind, ExprKind::Name(_) | ExprKind::Index(..) | ExprKind::Field(..))
            && target.name().is_none_or(|name| {
                self.resolution.variable(name).is_some_and(|variable| variable.kind.is_assignable())
            })
        {
            let target = self.quoted(target.span);
            self.warn(READING_INTO, |_| reading_into(reader, &target, "").at(statement.span));
        }
    }

    pub(super) fn warn_of_unknown_field(&mut self, subject: &'a Expr, field: &Name) {
        let name = &*field.text;
        if let Some(structure) = self.structure(subject) {
            return self.warn(fault::UNKNOWN_FIELD, |resolver| {
                Diagnostic::warning(format!(
                    "`{}` è il nome della struttura, non di un suo valore",
                    structure.name
                ))
                .at(subject.span)
                .help(instance_advice(&structure.name, name, resolver.owner_of(name)))
            });
        }
        if self.fields.contains_key(name) || self.surroundings.fields.iter().any(|known| **known == *name) {
            return;
        }
        if self.may_be_a_foreign_structure(subject) {
            return;
        }
        let (owner, is_builtin) = (self.file.slice(subject.span), self.builtin(name).is_some());
        let after = self.text_after(field.span);
        let calls_own_name = self.is_visible(name) && after.starts_with('(');
        // Where there are structures, a misspelt field is likelier than a builtin used as a method.
        let method =
            method_advice(owner, name, after, (is_builtin && self.fields.is_empty()) || calls_own_name);
        if method.is_some() || !self.fields.is_empty() {
            self.warn(fault::UNKNOWN_FIELD, |resolver| {
                let mut fields: Vec<&str> = resolver.fields.keys().copied().collect();
                fields.sort_unstable();
                let problem = if fields.is_empty() {
                    format!("in gioco `.{name}` non esiste")
                } else {
                    format!("nessuna struttura ha un campo `{name}`")
                };
                let help = method
                    .or_else(|| did_you_mean(name, fields.iter().copied()))
                    .or_else(|| method_advice(owner, name, after, is_builtin))
                    .or_else(|| {
                        Some(format!("i campi che esistono sono {}", shortened(&listed_names(&fields), 200)))
                    });
                Diagnostic::warning(problem).at(field.span).maybe_help(help)
            });
        }
    }

    /// A file that only declares is a module, whose functions may be handed its importer's structures.
    fn may_be_a_foreign_structure(&self, subject: &'a Expr) -> bool {
        let is_evident = matches!(
            self.evident_value(subject).kind,
            ExprKind::List(_) | ExprKind::Dictionary(_) | ExprKind::Literal(_)
        );
        self.only_declares && !self.functions.is_empty() && !is_evident
    }

    /// The value that `expr` has or, for a variable not assigned so far, was given.
    fn evident_value(&self, expr: &'a Expr) -> &'a Expr {
        let first_value = expr.name().and_then(|name| match self.resolution.binding(name) {
            Binding::Variable(id) if self.resolution.variables[id].assigned_at.is_none() => {
                self.facts[id].first_value
            }
            _ => None,
        });
        first_value.unwrap_or(expr)
    }

    pub(super) fn warn_of_negative_index(&mut self, subject: &'a Expr, index: &Expr) {
        if let Some(&Literal::Int(negative @ ..0)) = index.literal()
            && !matches!(self.evident_value(subject).kind, ExprKind::Dictionary(_))
        {
            let list = self.quoted(subject.span);
            self.warn("indice-negativo", |_| {
                Diagnostic::warning("gli indici non possono essere negativi")
                    .at(index.span)
                    .help(format!("per contare dal fondo scrivi `{list}[lunghezza({list}) - {}]`", -negative))
            });
        }
    }

    pub(super) fn warn_of_text_as_number(&mut self, left: &'a Expr, operator: &str, right: &'a Expr) {
        let is_number =
            |expr| matches!(self.evident_value(expr).literal(), Some(Literal::Int(_) | Literal::Real(_)));
        let is_read_text =
            |expr| matches!(self.called_builtin(self.evident_value(expr)), Some("leggi" | "leggi_parola"));
        let is_text = |expr: &'a Expr| is_read_text(expr) || matches!(expr.literal(), Some(Literal::Text(_)));
        let Some((text, _)) = [(left, right), (right, left)]
            .into_iter()
            .find(|&(text, number)| is_text(text) && is_number(number))
        else {
            return;
        };
        let is_read = is_read_text(text);
        let repeats_it = operator == "*" && (!is_read || TEXT_NAMES.contains(&self.file.slice(text.span)));
        // That cannot fail, and the variable may be given a text further on. `check` knows whether it is.
        let may_be_a_sentinel = ["==", "!="].contains(&operator) && !is_read;
        if repeats_it || may_be_a_sentinel {
            return;
        }
        let help = match text.literal() {
            Some(Literal::Text(words)) if operator == "+" && words.parse::<f64>().is_err() => {
                foreign::IN_BRACES
            }
            Some(Literal::Text(written)) => foreign::quoted_number_advice(written),
            _ => {
                "`leggi` e `leggi_parola` danno sempre un testo: per un numero usa `leggi_intero()` o `leggi_reale()`"
            }
        };
        self.warn("testo-come-numero", |_| {
            Diagnostic::warning(format!("`{operator}` ha da una parte un testo e dall'altra un numero"))
                .at(left.span.to(right.span))
                .help(help)
        });
    }
}
