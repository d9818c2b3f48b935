//! Checks an exercise's clauses against each other, once they are all known.

use super::clauses::{Code, Gatherer, Listed, Single, Solver};
use super::fitting::{Fitter, Role};
use super::prototype::{Prototype, Type};
use crate::compile::program::Function;
use crate::diagnostic::italian::counted;
use crate::diagnostic::{Result, error};
use crate::runtime::{Value, Vm};
use crate::syntax::ast::Setting;

impl Gatherer<'_> {
    pub fn finish(&mut self, vm: &Vm) -> Result<()> {
        let (task, parts) = (&mut self.task, &self.parts);
        // Examples alone mark nothing: they are on the sheet, for anyone to copy.
        let is_a_test =
            |listed: &Listed| listed.has_answer() && (!listed.is_printed || listed.filed().is_some());
        task.has_answers = parts.solution.is_some() || parts.listed.iter().any(is_a_test);
        task.has_filed_solution = matches!(parts.solution, Some(Solver::File(..)));
        task.has_judge = parts.judge.is_some();
        self.check_comparison()?;
        self.check_kind()?;
        self.check_completeness()?;
        if let Some(judge) = self.parts.judge.filter(|judge| compiled(vm, judge).arity != 3) {
            return Err(error!("un `giudice` ha tre parametri")
                .at(judge.span)
                .help("scrivi `giudice(ingresso, atteso, ottenuto)`"));
        }
        let prototype = self.task.prototype.as_ref();
        if let Some(solution) = self.parts.solution.as_ref().and_then(Solver::block) {
            check_parameters(vm, prototype, &solution, "soluzione")?;
        }
        for mistake in self.parts.mistakes.iter().filter_map(Solver::block) {
            check_parameters(vm, prototype, &mistake, "errore_tipico \"…\" ")?;
        }
        self.keep_constants(vm)
    }

    /// Refuses clauses that would be ignored, or that contradict each other.
    fn check_comparison(&self) -> Result<()> {
        let compares_values = self.task.compares_values();
        match (self.span_of(Single::Setting(Setting::Synonyms)), self.span_of(Single::Judge)) {
            (Some(span), _) if !compares_values => {
                Err(error!("i `sinonimi` valgono solo per un programma con `confronto \"valori\"`").at(span))
            }
            (_, Some(span)) if compares_values => {
                Err(error!("un `giudice` non si può usare insieme a `confronto \"valori\"`").at(span).help(
                    "togli `confronto`: il giudice riceve quello che il programma stampa, e decide da solo",
                ))
            }
            _ => Ok(()),
        }
    }

    /// An exercise is a program, a function, code for a driver, or a question on paper.
    fn check_kind(&self) -> Result<()> {
        let task = &self.task;
        let at = |setting| self.span_of(Single::Setting(setting)).unwrap_or(task.span);
        let filed = self.parts.listed.iter().find(|listed| listed.filed().is_some());
        if task.prototype.is_some() && !task.drivers.is_empty() {
            Err(error!("un `collaudo` non si può usare insieme a un `prototipo`").at(at(Setting::Driver)).help(
                "con il `collaudo` l'esercizio è un programma: mostra le funzioni richieste in un `modello`",
            ))
        } else if let (Some(_), Some(listed)) = (&task.prototype, filed) {
            Err(error!("i casi di una cartella sono per un programma, ma qui c'è un `prototipo`")
                .at(listed.span)
                .help("per provare una funzione su quei casi, scrivi un `collaudo` che li legge e la chiama"))
        } else if task.key.is_some()
            && task.fragment.as_ref().is_some_and(|fragment| fragment.question.is_some())
        {
            Err(error!("questo esercizio ha due risposte: una viene dal `codice`")
                .at(at(Setting::Key))
                .help("togline una"))
        } else if task.is_on_paper() && task.has_answers {
            let setting = if task.key.is_some() { Setting::Key } else { Setting::Fragment };
            Err(error!("una domanda con la `risposta` si corregge sul foglio, e non ha casi né `soluzione`")
                .at(at(setting)))
        } else {
            Ok(())
        }
    }

    fn check_completeness(&self) -> Result<()> {
        let (task, parts) = (&self.task, &self.parts);
        let missing = |what: &str, help: &str| {
            Err(error!("all'esercizio `{}` manca {what}", task.name).at(task.span).help(help))
        };
        let needs_answers = !parts.mistakes.is_empty() || parts.judge.is_some() || !task.drivers.is_empty();
        let is_unanswered = |listed: &&Listed| !listed.has_answer() && parts.solution.is_none();
        let mut unanswered = parts.listed.iter().filter(is_unanswered);
        if task.statement.trim().is_empty() {
            missing("il `testo`", "aggiungi `testo \"Scrivere un programma che…\"`")
        } else if parts.solution.is_none() && !parts.generators.is_empty() {
            missing("la `soluzione`", "è lei che dà la risposta attesa per i `casi` estratti")
        } else if needs_answers && !task.has_answers {
            missing(
                "la `soluzione`",
                "al suo posto bastano dei casi nascosti con la risposta, come `caso \"3 4\" => \"7\"`",
            )
        } else if task.has_answers && parts.listed.is_empty() && parts.generators.is_empty() {
            missing(
                "un caso su cui provare le risposte",
                "aggiungi almeno un `esempio`, un `caso` o un blocco `casi`",
            )
        } else if let Some((case, span)) = unanswered.find_map(|listed| Some((listed.filed()?, listed.span)))
        {
            Err(error!("non trovo la risposta che va con `{}`", case.path.display())
                .at(span)
                .help("aggiungi il file con l'uscita attesa, oppure una `soluzione`"))
        } else {
            Ok(())
        }
    }

    /// Keeps the `varia` that the teacher's own programs name, for the grader to define in them.
    fn keep_constants(&mut self, vm: &Vm) -> Result<()> {
        let drivers = self.task.drivers.iter().map(|file| &**file);
        let files: Vec<_> = self.parts.solvers().filter_map(Solver::file).chain(drivers).collect();
        let mut constants = Vec::new();
        for ((name, _), &value) in self.task.values.iter().zip(&self.drawn) {
            let is_function = matches!(value, Value::Closure(_) | Value::Builtin(_));
            if !is_function && files.iter().any(|file| file.has_word(name)) {
                let data = Fitter::new(vm, format!("`{name}`"), Role::Argument).fit(value, &Type::Any)?;
                constants.push((name.clone(), data));
            }
        }
        self.task.constants = constants;
        Ok(())
    }
}

fn compiled<'v>(vm: &'v Vm, code: &Code) -> &'v Function {
    let Value::Closure(closure) = code.function else { unreachable!("a clause's block is a function") };
    &vm.program().functions[vm.heap()[closure].function as usize]
}

fn check_parameters(vm: &Vm, prototype: Option<&Prototype>, code: &Code, keyword: &str) -> Result<()> {
    let function = compiled(vm, code);
    let Some(prototype) = prototype else {
        let problem = || {
            error!("`{}` ha dei parametri, ma manca il `prototipo`", keyword.trim_end())
                .at(code.span)
                .help("aggiungi `prototipo \"…\"`; un programma invece non ha parametri, e legge con `leggi`")
        };
        return if function.arity == 0 { Ok(()) } else { Err(problem()) };
    };
    if usize::from(function.arity) != prototype.parameters.len() {
        let names: Vec<String> =
            prototype.parameters.iter().map(|parameter| parameter.name.to_lowercase()).collect();
        let wanted = counted(names.len(), "parametro", "parametri");
        return Err(error!("il prototipo ha {wanted}, ma qui ce ne sono {}", function.arity)
            .at(code.span)
            .help(format!("scrivi `{keyword}({})`", names.join(", "))));
    }
    for (place, _) in prototype.changeable().filter(|(_, parameter)| parameter.kind != Type::Any) {
        if let Some(assignment) = function.assigned_parameters[place] {
            let name = &function.signature.parameters[place].name;
            let problem = error!("assegnare `{name}` non cambia il vettore di chi chiama la funzione");
            return Err(problem.at(assignment).help(format!(
                "per sostituirne il contenuto scrivi `{name}[:] = …`, per un solo elemento `{name}[0] = …`"
            )));
        }
    }
    Ok(())
}
