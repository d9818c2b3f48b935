//! Runs a script's top level, and keeps what is needed to draw each of its exercises.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::adaptation::Adaptation;
use super::criterion::Criterion;
use super::heading::Heading;
use super::limits::POINTS;
use super::options::number_option;
use super::own_file::beside;
use super::{Sheet, Task};
use crate::compile::Purpose;
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::text::folded;
use crate::diagnostic::{Diagnostic, ErrorKind, Report, Result, error};
use crate::interpreter::{Interpreter, Script};
use crate::resolve::Mode;
use crate::runtime::random::Draws;
use crate::runtime::{ClauseEvent, Driver, Snapshot, Value, Vm};
use crate::source::Span;
use crate::syntax::ast::Clause;

/// Only files that take exercises from each other go deeper.
const MAX_BORROWING: usize = 8;

/// An exercise's block, and the machine as it was when the script reached it.
#[derive(Clone)]
pub struct Mould {
    pub task: Task,
    pub block: Value,
    pub state: Rc<Snapshot>,
    /// The points that a borrowing file gives it, in place of the block's own.
    pub points: Option<f64>,
}

/// An `esercizio`, as the top level has it.
struct Entry {
    name: Rc<str>,
    span: Span,
    body: Body,
}

enum Body {
    Own(Box<Mould>),
    Borrowed { path: PathBuf, points: Option<f64> },
}

/// What one script's top level declares.
#[derive(Default)]
struct Declared {
    heading: Option<Heading>,
    entries: Vec<Entry>,
    criteria: Vec<Criterion>,
    adaptations: Vec<Adaptation>,
}

/// Runs a script, and the files from which it borrows exercises.
struct Foundry<'a> {
    interpreter: &'a mut Interpreter,
    /// The machine before anything has run. Each script starts from it, so a borrowed exercise is the
    /// same as in its own file.
    blank: Snapshot,
    /// The files that have lent an exercise. Each is run only once.
    banks: HashMap<PathBuf, Rc<Declared>>,
}

pub fn cast(
    interpreter: &mut Interpreter,
    script: &Script,
    parameters: &[(String, String)],
) -> std::result::Result<(Sheet, Vec<Mould>), Report> {
    let mut foundry = Foundry { blank: interpreter.vm.snapshot(), interpreter, banks: HashMap::new() };
    let mut declared = foundry.run(script.clone(), parameters)?;
    let stem = script.path.file_stem().unwrap_or_default().to_string_lossy().replace('_', " ");
    let heading = declared.heading.take().unwrap_or(Heading { title: stem, ..Heading::default() });
    let mut moulds = Vec::new();
    for entry in &declared.entries {
        let mut mould = foundry.mould(entry, 0)?;
        mould.task.rules = heading.rules.clone();
        moulds.push(mould);
    }
    let exercises: Vec<String> = moulds.iter().map(|mould| mould.task.name.clone()).collect();
    let Declared { criteria, adaptations, .. } = declared;
    let is_taken =
        |criterion: &&Criterion| exercises.iter().any(|name| folded(name) == folded(&criterion.title));
    if let Some(Criterion { title, .. }) = criteria.iter().find(is_taken) {
        let problem = error!("il criterio «{title}» si chiama come un esercizio");
        return Err(problem.help("dagli un altro titolo").into());
    }
    let Heading { title, scale, date, minutes, instructions, .. } = heading;
    let sheet = Sheet { title, scale, date, minutes, instructions, exercises, criteria, adaptations };
    sheet.check_adaptations().map_err(|problem| foundry.interpreter.report(problem))?;
    Ok((sheet, moulds))
}

impl Foundry<'_> {
    fn run(
        &mut self,
        script: Script,
        parameters: &[(String, String)],
    ) -> std::result::Result<Declared, Report> {
        let interpreter = &mut *self.interpreter;
        interpreter.vm.restore(&self.blank);
        let mut compiled = interpreter.compile(script, Mode::Script, Purpose::Exercises)?;
        interpreter.set_parameters(&mut compiled, parameters)?;
        interpreter.vm.set_draws(Draws::from_seed(0));
        let mut declared = Declared::default();
        interpreter.execute(&compiled, &mut declared)?;
        Ok(declared)
    }

    /// Follows a borrowed exercise to the file in which it is written, `depth` files away so far.
    fn mould(&mut self, entry: &Entry, depth: usize) -> std::result::Result<Mould, Report> {
        let (name, span) = (&*entry.name, entry.span);
        let (path, points) = match &entry.body {
            Body::Own(mould) => return Ok((**mould).clone()),
            Body::Borrowed { path, points } => (path, points),
        };
        if depth == MAX_BORROWING {
            let problem =
                error!("l'esercizio `{name}` rimanda da un file all'altro, e non è scritto in nessuno");
            return Err(self.interpreter.report(problem.at(span)));
        }
        let bank = self.bank(path, span)?;
        let Some(lent) = bank.entries.iter().find(|known| known.name == entry.name) else {
            let names = || bank.entries.iter().map(|known| &*known.name);
            let all = names().next().map(|_| format!("ci sono {}", listed_names(names())));
            let problem = error!("in `{}` non c'è un esercizio `{name}`", path.display()).at(span);
            return Err(self.interpreter.report(problem.maybe_help(did_you_mean(name, names()).or(all))));
        };
        let mould = self.mould(lent, depth + 1)?;
        Ok(Mould { points: points.or(mould.points), ..mould })
    }

    fn bank(&mut self, path: &Path, span: Span) -> std::result::Result<Rc<Declared>, Report> {
        if let Some(known) = self.banks.get(path) {
            return Ok(known.clone());
        }
        let script = Script::read(self.interpreter.vm.host(), path).map_err(|mut problem: Diagnostic| {
            problem.kind = ErrorKind::Script;
            problem.help.get_or_insert("il percorso parte dalla cartella di questo file".into());
            self.interpreter.report(problem.at(span))
        })?;
        let bank = Rc::new(self.run(script, &[])?);
        self.banks.insert(path.into(), bank.clone());
        Ok(bank)
    }
}

impl Declared {
    fn mould(&self, vm: &mut Vm, name: &str, values: &[Value], span: Span) -> Result<Mould> {
        let &[title, mut block @ Value::Closure(closure)] = values else {
            unreachable!("an exercise is a title and a block")
        };
        let span = span.to(vm.program().functions[vm.heap()[closure].function as usize].span);
        let task = Task::new(name.into(), vm.printed(title)?, span);
        // Each exercise keeps its own copy of what it uses, and the copies count against the memory limit.
        let kept = |entry: &Entry| if let Body::Own(mould) = &entry.body { mould.state.bytes() } else { 0 };
        vm.check_room(self.entries.iter().map(kept).sum())?;
        let state = Rc::new(vm.snapshot_for([&mut block]));
        Ok(Mould { task, block, state, points: None })
    }

    fn add(&mut self, entry: Entry) -> Result<()> {
        let name = &entry.name;
        if let Some(first) =
            self.entries.iter().find(|other| other.name.to_lowercase() == name.to_lowercase())
        {
            return Err(error!("ci sono due esercizi che si chiamano `{name}`")
                .at(entry.span)
                .also(first.span, "il primo è qui")
                .help("dai un altro nome a uno dei due"));
        }
        self.entries.push(entry);
        Ok(())
    }
}

fn borrowed_points(vm: &Vm, options: &[Rc<str>], values: &[Value]) -> Result<Option<f64>> {
    match (options, values) {
        ([], _) => Ok(None),
        ([option], &[points]) if &**option == "punti" => {
            number_option(vm, option, points, "un numero da 0 in su", |points| POINTS.contains(&points))
                .map(Some)
        }
        _ => Err(error!("di un esercizio preso da un altro file si possono cambiare solo i `punti:`")
            .help("per esempio `esercizio somma da \"banca.gioco\", punti: 3`")),
    }
}

impl Driver for Declared {
    fn clause(&mut self, vm: &mut Vm, ClauseEvent { clause, values, span }: ClauseEvent) -> Result<()> {
        match clause {
            Clause::Exercise { name } => {
                let mould = self.mould(vm, &name, &values, span)?;
                self.add(Entry { name, span: mould.task.span, body: Body::Own(mould.into()) })?;
            }
            Clause::Borrowed { name, options } => {
                let written = vm.printed(values[0])?;
                let points = borrowed_points(vm, &options, &values[1..])?;
                let body = Body::Borrowed { path: beside(vm, span, &written), points };
                self.add(Entry { name, span, body })?;
            }
            Clause::Criterion { options } => {
                self.criteria.push(Criterion::read(vm, &values, &options, &self.criteria)?)
            }
            Clause::Adaptation { options } => {
                self.adaptations.push(Adaptation::read(vm, &values, &options, span)?)
            }
            Clause::Sheet { options } => {
                if let Some(first) = &self.heading {
                    return Err(error!("un file può avere un solo `compito`").also(first.span, "c'è già qui"));
                }
                self.heading = Some(Heading::read(vm, &values, &options, span)?);
            }
            _ => {}
        }
        Ok(())
    }
}
