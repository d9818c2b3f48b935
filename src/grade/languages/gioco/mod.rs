//! gioco submissions run in this process. Their files are in memory, and their time is counted in steps.

mod outline;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::rc::Rc;

use super::own_code::{self, Completed};
use super::program::{MEMORY_MIB, exceeded, limits, no_such_function, returned_nothing, unfit_for_driver};
use super::{Language, Manner, Program, Run, Source, Toolchain};
use crate::compile::Purpose;
use crate::diagnostic::limits::Limit;
use crate::diagnostic::{ErrorKind, Report};
use crate::exercise::files::MemoryFolder;
use crate::exercise::prototype::{Prototype, Type};
use crate::exercise::task::WITHHELD_BUILTINS;
use crate::exercise::{Answer, Cancellation, Case, Data, Task};
use crate::grade::bounds::{Exit, Sandbox};
use crate::grade::listing::{Token, TokenKind};
use crate::grade::outline::Outline;
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Halt, Status};
use crate::interpreter::{Compiled, Interpreter, Options, Script};
use crate::picture::Drawing;
use crate::resolve::Mode;
use crate::runtime::random::Draws;
use crate::runtime::{Host, Snapshot, Value};
use crate::syntax::keywords;
use crate::syntax::tokens::{self, Kind};

/// What a second of `tempo` is worth.
const STEPS_PER_SECOND: f64 = 20e6;

/// What reports call the `collaudo`.
const DRIVER: &str = "<collaudo>";

pub struct Gioco;

impl Language for Gioco {
    fn name(&self) -> &'static str {
        "gioco"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["gioco"]
    }

    fn needs_sandbox(&self) -> bool {
        false
    }

    fn can_draw(&self) -> bool {
        true
    }

    fn outline(&self, text: &str) -> Outline {
        outline::of(text)
    }

    fn tokens(&self, text: &str) -> Vec<Token> {
        let token = |token: tokens::Token| {
            let kind = match token.kind {
                Kind::Word if keywords::is_reserved(token.text) => TokenKind::Keyword,
                Kind::Word => TokenKind::Name,
                Kind::Number => TokenKind::Number,
                Kind::Text | Kind::UnclosedText => TokenKind::Text,
                Kind::Comment => TokenKind::Comment,
                Kind::Symbol => TokenKind::Symbol,
                Kind::LineEnd => return None,
            };
            Some(Token { kind, range: token.start..token.end() })
        };
        tokens::tokens(text, 0).filter_map(token).collect()
    }

    fn telltales(&self) -> &'static [&'static str] {
        &["stampa(", "leggi(", "leggi_", "restituisci ", "\nfine\n"]
    }

    fn withheld_names(&self) -> &'static [&'static str] {
        &WITHHELD_BUILTINS
    }

    fn other_draws(&self) -> &'static [&'static str] {
        &["casuale_reale", "mescola", "sorteggia"]
    }

    fn with_constants(&self, text: &str, constants: &[(String, Data)]) -> Completed {
        let definitions: String =
            constants.iter().map(|(name, value)| format!("costante {name} = {value}; ")).collect();
        Completed { text: definitions + text, added_lines: 0 }
    }

    fn toolchain(&self, sandbox: &Sandbox) -> Result<Box<dyn Toolchain>, Halt> {
        Ok(Box::new(Loader { cancellation: sandbox.cancellation.clone() }))
    }
}

#[derive(Default)]
struct Streams {
    input: VecDeque<String>,
    arguments: Vec<String>,
    folder: MemoryFolder,
    transcript: Transcript,
    /// How many more bytes it may print. `None` discards the output.
    room: Option<usize>,
}

#[derive(Clone)]
struct Recorder {
    streams: Rc<RefCell<Streams>>,
    cancellation: Cancellation,
}

impl Host for Recorder {
    fn write(&mut self, text: &str) -> io::Result<()> {
        let Streams { transcript, room: Some(room), .. } = &mut *self.streams.borrow_mut() else {
            return Ok(());
        };
        *room = room.checked_sub(text.len()).ok_or(io::ErrorKind::BrokenPipe)?;
        transcript.write(text);
        Ok(())
    }

    fn read_line(&mut self, _: usize) -> io::Result<Option<String>> {
        Ok(self.streams.borrow_mut().input.pop_front())
    }

    fn arguments(&self) -> Vec<String> {
        self.streams.borrow().arguments.clone()
    }

    fn read_file(&mut self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        self.streams.borrow().folder.read(path)
    }

    fn write_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        self.streams.borrow_mut().folder.write(path, text)
    }

    fn show_drawing(&mut self, drawing: &Drawing) {
        self.streams.borrow_mut().folder.keep_drawing(drawing);
    }

    fn note_question(&mut self, question: &str) {
        self.streams.borrow_mut().transcript.note_question(question);
    }

    fn note_read(&mut self, took_something: bool) {
        self.streams.borrow_mut().transcript.note_read(took_something);
    }

    fn is_interrupted(&mut self) -> bool {
        self.cancellation.is_requested()
    }
}

struct Loader {
    cancellation: Cancellation,
}

struct Loaded<'a> {
    task: &'a Task,
    recorder: Recorder,
    interpreter: Interpreter,
    compiled: Compiled,
    /// The machine as each case finds it.
    start: Snapshot,
}

impl Toolchain for Loader {
    fn build<'a>(&'a self, source: &'a Source, task: &'a Task) -> Result<Box<dyn Program + 'a>, Halt> {
        let recorder = Recorder { streams: Rc::default(), cancellation: self.cancellation.clone() };
        let steps = (task.seconds * STEPS_PER_SECOND) as u64;
        let mut interpreter = Interpreter::new(
            recorder.clone(),
            Options::default().max_steps(steps).max_memory_mib(MEMORY_MIB),
        );
        let compile = |interpreter: &mut Interpreter, name: &str, text: &str| {
            interpreter.compile(Script::from_text(name, text), Mode::Loaded, Purpose::Run)
        };
        let (name, driver) = (&source.main().name, own_code::driver(&Gioco, task)?);
        let mut compiled =
            compile(&mut interpreter, name, &source.main().text).map_err(|report| refusal(&report))?;
        if let Some(entries) = source.entries(task) {
            let needed = source.without_leftovers(&entries, str::to_owned);
            compiled = compile(&mut interpreter, name, &needed).map_err(|report| refusal(&report))?;
            if let Err(report) = interpreter.execute(&compiled, &mut ()) {
                return Err(failure(&report, task)?.into());
            }
        }
        if let Some(prototype) = &task.prototype {
            interpreter.variable(&prototype.name).ok_or_else(|| no_such_function(&prototype.name, source))?;
        }
        if let Some(driver) = driver {
            compiled = compile(&mut interpreter, DRIVER, &driver.text)
                .map_err(|report| unfit_for_driver(report.to_string()))?;
        }
        // The constants must be in the heap that each case starts from.
        interpreter.vm.link();
        let start = interpreter.vm.snapshot();
        Ok(Box::new(Loaded { task, recorder, interpreter, compiled, start }))
    }
}

fn refusal(report: &Report) -> Failure {
    Failure::new(Status::Uncompiled, format!("Il programma non si può eseguire: {report}."))
        .at(report.position().map(|(_, line, _)| line))
        .detailed(report.render(false))
}

fn failure(report: &Report, task: &Task) -> Result<Failure, Halt> {
    let exit = match (report.kind(), report.diagnostic().limit) {
        (ErrorKind::Interrupted, _) => return Err(Halt::Interrupted),
        (ErrorKind::OutputClosed, _) => Exit::TooMuchOutput,
        (_, Some(Limit::Steps { .. })) => Exit::OutOfTime,
        (_, Some(Limit::Memory { .. })) => Exit::OutOfMemory,
        _ => Exit::Status(1),
    };
    let advice = report.diagnostic().help.as_ref().map(|help| format!("aiuto: {help}")).unwrap_or_default();
    let crash =
        || Failure::new(Status::Crashed, format!("Il programma si ferma: {report}.")).detailed(advice);
    Ok(exceeded(exit, task)
        .unwrap_or_else(crash)
        .at(report.position().filter(|(file, ..)| *file != DRIVER).map(|(_, line, _)| line)))
}

impl Loaded<'_> {
    fn call(&mut self, prototype: &Prototype, case: &Case) -> Result<Run, Report> {
        let arguments = case.input.arguments();
        let function = self.interpreter.variable(&prototype.name).expect("`build` has found it");
        self.interpreter.vm.allow_steps(self.interpreter.options.max_steps);
        let run = self.interpreter.vm.scoped(|vm| {
            let (mut result, values) = prototype.call_unchecked(vm, function, arguments)?;
            // A function that works in place may also hand its list back.
            let is_nil_expected = prototype.result == Some(Type::Any)
                && matches!(case.expected, Answer::Call { result: Data::Nil, .. });
            if is_nil_expected && result.is_container() && values.contains(&result) {
                result = Value::Nil;
            }
            // An empty linked list is `nulla` too.
            let needs_result =
                case.expected.has_result() && !matches!(prototype.result, Some(Type::Linked(_)));
            if result == Value::Nil && needs_result {
                return Ok(Run::Failed(returned_nothing("restituisci", "nulla")));
            }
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
        let (launch, room) = (case.input.launch(), limits(task, case).output_bytes as usize);
        vm.set_draws(Draws::fixed(launch.draws.clone()).unwrap_or(Draws::from_seed(0)));
        self.recorder.streams.replace(Streams {
            input: manner.input(case).lines().map(String::from).collect(),
            arguments: launch.arguments.clone(),
            folder: MemoryFolder::new(launch.files.clone(), room),
            transcript: Transcript::default(),
            room: task.prototype.is_none().then_some(room),
        });
        let run = match &task.prototype {
            Some(prototype) => self.call(prototype, case),
            None => self.interpreter.execute(&self.compiled, &mut ()).map(|()| {
                let Streams { transcript, folder, .. } = self.recorder.streams.take();
                Run::Printed(transcript.with_files(folder.files), None)
            }),
        };
        run.or_else(|report| failure(&report, task).map(Run::Failed))
    }
}
