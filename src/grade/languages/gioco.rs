//! gioco submissions run in this process. Their host has no files, and their time is counted in steps.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;

use super::{MEMORY_MIB, Manner, Program, Run, Source, exceeded, limits, no_such_function, reachable};
use crate::compile::Purpose;
use crate::diagnostic::limits::Limit;
use crate::diagnostic::{ErrorKind, Report};
use crate::exercise::prototype::Prototype;
use crate::exercise::task::WITHHELD_BUILTINS;
use crate::exercise::{Case, Data, Task};
use crate::grade::sandbox::Exit;
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Halt, Status};
use crate::interpreter::{Compiled, Interpreter, Options, Script};
use crate::resolve::Mode;
use crate::runtime::random::Draws;
use crate::runtime::{Host, Snapshot};
use crate::source::Span;
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::parse;
use crate::system::interrupt;

/// What a second of `tempo` is worth.
const STEPS_PER_SECOND: f64 = 20e6;

#[derive(Default)]
struct Streams {
    input: VecDeque<String>,
    transcript: Transcript,
    /// `None` discards the output.
    room: Option<usize>,
}

#[derive(Clone, Default)]
struct Recorder(Rc<RefCell<Streams>>);

impl Host for Recorder {
    fn write(&mut self, text: &str) -> io::Result<()> {
        let Streams { transcript, room: Some(room), .. } = &mut *self.0.borrow_mut() else { return Ok(()) };
        *room = room.checked_sub(text.len()).ok_or(io::ErrorKind::BrokenPipe)?;
        transcript.write(text);
        Ok(())
    }

    fn read_line(&mut self, _: usize) -> io::Result<Option<String>> {
        Ok(self.0.borrow_mut().input.pop_front())
    }

    fn note_read(&mut self, took_something: bool) {
        self.0.borrow_mut().transcript.note_read(took_something);
    }

    fn is_interrupted(&mut self) -> bool {
        interrupt::is_requested()
    }
}

pub struct Loaded<'a> {
    task: &'a Task,
    recorder: Recorder,
    interpreter: Interpreter,
    compiled: Compiled,
    /// The machine as each case finds it.
    start: Snapshot,
}

pub fn build<'a>(source: &Source, task: &'a Task) -> Result<Loaded<'a>, Halt> {
    let recorder = Recorder::default();
    let options =
        Options::default().max_steps((task.seconds * STEPS_PER_SECOND) as u64).max_memory_mib(MEMORY_MIB);
    let mut interpreter = Interpreter::new(recorder.clone(), options);
    let mut compile = |text: &str| {
        interpreter.compile(Script::from_text(&source.name, text), Mode::Loaded, Purpose::Run).map_err(
            |report| {
                Failure::new(Status::Uncompiled, format!("Il programma non si può eseguire: {report}."))
                    .at(report.position().map(|(_, line, _)| line))
                    .detailed(report.render(false))
            },
        )
    };
    let mut compiled = compile(&source.text)?;
    if let Some(prototype) = &task.prototype {
        compiled = compile(&needed_for(&prototype.name, &compiled))?;
    }
    let is_forbidden = |name: &str| {
        task.forbidden.iter().any(|it| it == name)
            || WITHHELD_BUILTINS.contains(&name) && !task.allowed.iter().any(|it| it == name)
    };
    if let Some(&(name, span)) = compiled.builtins.iter().find(|(name, _)| is_forbidden(name)) {
        return Err(Failure::forbidden(name, compiled.file.line_number(span)).into());
    }
    if let Some(prototype) = &task.prototype {
        if let Err(report) = interpreter.execute(&compiled, &mut |_, _| Ok(())) {
            return Err(failure(&report, task)?.into());
        }
        interpreter.variable(&prototype.name).ok_or_else(|| no_such_function(&prototype.name))?;
    }
    // The constants must be in the heap that each case starts from.
    interpreter.vm.link();
    let start = interpreter.vm.snapshot();
    Ok(Loaded { task, recorder, interpreter, compiled, start })
}

/// The file with only the declarations that `function` needs, each still on its line. So a leftover
/// trial does not run, and what another exercise's function uses is not held against this one.
fn needed_for(function: &str, compiled: &Compiled) -> String {
    let file = &compiled.file;
    let Ok(tree) = parse(file) else { return file.text.to_string() };
    let words =
        |span: Span| file.slice(span).split(|c: char| !c.is_alphanumeric() && c != '_').collect::<Vec<_>>();
    let declarations: Vec<(&str, Vec<&str>)> = tree
        .body
        .iter()
        .flat_map(|statement| declared(statement).map(|name| (name, words(statement.span))))
        .collect();
    let mut needed = reachable(function, &declarations);
    // A statement that is no trial may fill a table that the function reads.
    let others = || tree.body.iter().filter(|it| !matches!(it.kind, StatementKind::Function { .. }));
    let tables: Vec<&str> = others().flat_map(declared).filter(|name| needed.contains(name)).collect();
    let is_trial = |word: &&str| [function, "stampa"].contains(word) || word.starts_with("leggi");
    let prepares =
        |words: Vec<&str>| words.iter().any(|word| tables.contains(word)) && !words.iter().any(is_trial);
    let preparations: Vec<Span> = others().map(|it| it.span).filter(|&span| prepares(words(span))).collect();
    needed.extend(
        preparations.iter().flat_map(|&span| words(span)).flat_map(|word| reachable(word, &declarations)),
    );
    let mut text = file.text.to_string();
    for statement in tree.body.iter().rev() {
        let is_needed = matches!(statement.kind, StatementKind::Import { .. })
            || declared(statement).any(|name| needed.contains(&name))
            || preparations.contains(&statement.span);
        if !is_needed {
            text.replace_range(
                file.range(statement.span),
                &file.slice(statement.span).replace(|c| c != '\n', ""),
            );
        }
    }
    text
}

fn declared(statement: &Statement) -> impl Iterator<Item = &str> {
    let function = if let StatementKind::Function { name, .. } = &statement.kind { Some(name) } else { None };
    statement.declared_names().iter().chain(function).map(|name| &*name.text)
}

fn failure(report: &Report, task: &Task) -> Result<Failure, Halt> {
    let exit = match (report.kind(), report.diagnostic().limit) {
        (ErrorKind::Interrupted, _) => return Err(Halt::Interrupted),
        (ErrorKind::OutputClosed, _) => Exit::TooMuchOutput,
        (_, Some(Limit::Steps { .. })) => Exit::OutOfTime,
        (_, Some(Limit::Memory { .. })) => Exit::OutOfMemory,
        _ => Exit::Status(1),
    };
    let crash = || Failure::new(Status::Crashed, format!("Il programma si ferma: {report}."));
    Ok(exceeded(exit, task).unwrap_or_else(crash).at(report.position().map(|(_, line, _)| line)))
}

impl Loaded<'_> {
    fn call(&mut self, prototype: &Prototype, arguments: &[Data]) -> Result<Run, Report> {
        let function = self.interpreter.variable(&prototype.name).expect("`build` has found it");
        self.interpreter.vm.allow_steps(self.interpreter.options.max_steps);
        let run = self.interpreter.vm.scoped(|vm| {
            let (result, values) = prototype.call_unchecked(vm, function, arguments)?;
            Ok(match prototype.answer(vm, result, &values, arguments) {
                Ok(answer) => Run::Returned(answer),
                Err(misfit) => {
                    Run::Failed(Failure::new(Status::Wrong, format!("Non va bene: {}.", misfit.message)))
                }
            })
        });
        run.map_err(|problem| self.interpreter.report(problem))
    }
}

impl Program for Loaded<'_> {
    fn run(&mut self, case: &Case, manner: Manner) -> Result<Run, Halt> {
        let (vm, task) = (&mut self.interpreter.vm, self.task);
        vm.restore(&self.start);
        (vm.draws, vm.input) = (Draws::from_seed(0), Default::default());
        self.recorder.0.replace(Streams {
            input: manner.input(case).lines().map(String::from).collect(),
            transcript: Transcript::default(),
            room: task.prototype.is_none().then(|| limits(task, case).output_bytes as usize),
        });
        let run = match &task.prototype {
            Some(prototype) => self.call(prototype, case.input.arguments()),
            None => (self.interpreter.execute(&self.compiled, &mut |_, _| Ok(())))
                .map(|()| Run::Printed(self.recorder.0.take().transcript, None)),
        };
        run.or_else(|report| failure(&report, task).map(Run::Failed))
    }
}
