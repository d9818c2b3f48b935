//! Runs the teacher's own programs as submissions are run, and as confined.
//!
//! A built program borrows its source and belongs to the thread that started it, while any thread may
//! ask for an answer. So each lives on a thread of its own, and the latest few are kept.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use indexmap::IndexMap;

use super::languages::{self, Manner, Run, Source, Tools, own_code};
use super::outline::{Part, PartKind};
use super::reading::own_prompts::{greeting, is_farewell, without_questions};
use super::sandbox::{Sandbox, check_confinement};
use super::transcript::Transcript;
use super::verdict::{Failure, Halt, Status};
use crate::diagnostic::limits::STACK_BYTES;
use crate::diagnostic::text::{harmless, shortened};
use crate::diagnostic::{Diagnostic, ErrorKind, Result, error};
use crate::exercise::own_file::OwnFile;
use crate::exercise::{Answer, Case, Input, Task, Toolbox, World};
use crate::system::{files, interrupt};

/// Each has a process or two, and a class has a variant for each student.
const KEPT_PROGRAMS: usize = 64;
const WAYS_TO_DRAW: &str = "rand random randint randrange choice choices shuffle uniform sample mt19937 random_device \
                            casuale casuale_reale scegli mescola sorteggia";

/// The real machine, as a teacher's script sees it. Ctrl-C cancels what is done in it.
pub fn world(is_confined: bool) -> World {
    let cancellation = interrupt::cancellation();
    let tools = Arc::new(Tools::new(Sandbox { is_confined, cancellation: cancellation.clone() }));
    World {
        read_file: files::read,
        identify: files::identify,
        list_folder: files::listed_under,
        toolbox: Arc::new(Bench { tools, workers: Mutex::default() }),
        parameters: Vec::new(),
        cancellation,
    }
}

struct Bench {
    tools: Arc<Tools>,
    /// By all that a program is built from, the latest last.
    workers: Mutex<IndexMap<String, Arc<Worker>>>,
}

type Order = (Input, Sender<std::result::Result<Run, Halt>>);

struct Worker {
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
    added_lines: usize,
}

impl Drop for Worker {
    /// Waits, so that no folder or process outlives the command.
    fn drop(&mut self) {
        self.orders.take();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Toolbox for Bench {
    fn answer(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<Answer> {
        let mut transcript = match self.run(file, task, input)? {
            Finish::Printed(transcript) => transcript,
            Finish::Returned(answer) => return Ok(answer),
        };
        // A driver asks the same of every submission, and may print a result before it reads.
        let printed = if task.drivers.is_empty() {
            answer_in(&transcript, file, task, input)?
        } else {
            transcript.text().into()
        };
        transcript.files.retain(|name, text| input.launch().files.get(name) != Some(text));
        Ok(Answer::of_program(printed, transcript.files))
    }

    fn greeting(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<Option<Vec<String>>> {
        Ok(match self.run(file, task, input)? {
            Finish::Printed(transcript) => greeting(&transcript, &code_with_values(file, task)),
            Finish::Returned(_) => None,
        })
    }

    fn may_draw(&self, file: &OwnFile, task: &Task) -> bool {
        let outline = language_of(file).outline(&file.text);
        // What a function's file runs by itself is only its author's trial.
        let is_a_trial = |part: &&Part| {
            task.prototype.is_some() && (part.defines("main") || part.kind == PartKind::Statement)
        };
        let mut uses = outline.parts.iter().filter(|part| !is_a_trial(part)).flat_map(|part| &part.uses);
        let is_from_random = |name: &str| {
            let mut imports =
                file.text.lines().filter(|line| line.contains("import") && line.contains("random"));
            imports.any(|line| line.split([' ', ',', '(', ')']).any(|word| word == name))
        };
        let is_a_way_to_draw = |name: &str| {
            is_from_random(name) || (WAYS_TO_DRAW.split(' ').any(|way| way == name) && !outline.defines(name))
        };
        let driver_draws = |driver: &Arc<OwnFile>| WAYS_TO_DRAW.split(' ').any(|way| driver.has_word(way));
        uses.any(|used| is_a_way_to_draw(&used.name)) || task.drivers.iter().any(driver_draws)
    }

    fn output(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<String> {
        Ok(match self.run(file, task, input)? {
            Finish::Printed(transcript) => transcript.text().into(),
            Finish::Returned(_) => String::new(),
        })
    }
}

fn language_of(file: &OwnFile) -> &'static dyn languages::Language {
    languages::of_extension(&file.extension()).expect("the clause has checked the name")
}

/// A question may name a value of the variant, which is on no line of the code.
fn code_with_values(file: &OwnFile, task: &Task) -> String {
    let values: String = task.values.iter().map(|(_, value)| format!(" {value}")).collect();
    file.text.lines().map(|line| format!("{line}{values}\n")).collect()
}

/// What a program has printed, without its questions.
fn answer_in(transcript: &Transcript, file: &OwnFile, task: &Task, input: &Input) -> Result<String> {
    let code = code_with_values(file, task);
    without_questions(transcript, &code, matches!(input, Input::Text(_))).map_err(|piece| {
        error!(
            "`{}` stampa «{}» prima di leggere, e non so quanto di questo è una risposta",
            file.name,
            shortened(&piece, 100)
        )
        .help("vai a capo dopo ogni risposta, o togli dalla soluzione quella domanda")
    })
}

enum Finish {
    Printed(Transcript),
    Returned(Answer),
}

impl Bench {
    fn run(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<Finish> {
        let (worker, (sender, receiver)) = (self.worker(file, task)?, channel());
        worker.orders.iter().for_each(|orders| _ = orders.send((input.clone(), sender.clone())));
        drop(sender);
        match receiver.recv().expect("a worker answers every order") {
            // A program may well end with an error status when its input is wrong.
            Ok(Run::Printed(transcript, None | Some(Failure { line: None, .. }))) => {
                Ok(Finish::Printed(transcript))
            }
            Ok(Run::Printed(transcript, _)) if transcript.text().lines().last().is_some_and(is_farewell) => {
                Ok(Finish::Printed(transcript))
            }
            Ok(Run::Returned(answer)) => Ok(Finish::Returned(answer)),
            Ok(Run::Printed(_, Some(failure)) | Run::Failed(failure)) | Err(Halt::Refused(failure)) => {
                Err(explained(failure, file, worker.added_lines))
            }
            Err(Halt::Interrupted) => Err(Diagnostic::interrupted()),
        }
    }

    fn worker(&self, file: &OwnFile, task: &Task) -> Result<Arc<Worker>> {
        let key = format!(
            "{:?}",
            (file, &task.prototype, &task.drivers, &task.constants, task.seconds, &task.allowed)
        );
        let mut workers = self.workers.lock().expect("no worker panics");
        let worker = match workers.shift_remove(&key) {
            Some(known) => known,
            None => Arc::new(self.start(file, task)?),
        };
        workers.insert(key, worker.clone());
        if workers.len() > KEPT_PROGRAMS {
            workers.shift_remove_index(0);
        }
        Ok(worker)
    }

    fn start(&self, file: &OwnFile, task: &Task) -> Result<Worker> {
        let language = language_of(file);
        if self.tools.sandbox.is_confined && language.needs_sandbox() {
            check_confinement().map_err(|why| {
                error!("non posso eseguire `{}` al sicuro: {why}", file.name)
                    .help("se ti fidi di quel programma, aggiungi `--senza-isolamento`")
            })?;
        }
        let own_code::Completed { text, added_lines } =
            own_code::completed(language, file, task).map_err(Diagnostic::error)?;
        let (source, task) = (
            Source::new(language, vec![(file.name.clone(), text)]),
            Task { rules: Vec::new(), ..task.clone() },
        );
        let (tools, (orders, queue)) = (self.tools.clone(), channel());
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || serve(&tools, &source, &task, &queue));
        let thread =
            thread.map_err(|_| Diagnostic::usage("il sistema non mi lascia avviare altri thread"))?;
        Ok(Worker { orders: Some(orders), thread: Some(thread), added_lines })
    }
}

fn serve(tools: &Tools, source: &Source, task: &Task, queue: &Receiver<Order>) {
    let mut program = tools.of(source.language).and_then(|toolchain| toolchain.build(source, task));
    for (input, reply) in queue {
        let case = Case { input, expected: Answer::Output(String::new()), is_printed: false, origin: None };
        let run = program.as_mut().map_err(|halt| halt.clone()).and_then(|program| {
            Ok(match program.run(&case, Manner::default())? {
                Run::Failed(failure) => {
                    let line = failure.line.or_else(|| program.locate(&failure));
                    Run::Failed(failure.at(line))
                }
                run => run,
            })
        });
        let _ = reply.send(run);
    }
}

fn explained(failure: Failure, file: &OwnFile, added_lines: usize) -> Diagnostic {
    let kind = if matches!(failure.status, Status::Time | Status::Memory | Status::Output) {
        ErrorKind::Limit
    } else {
        ErrorKind::Script
    };
    let line =
        failure.line.and_then(|line| line.checked_sub(added_lines)).map(|line| format!(", alla riga {line}"));
    let problem =
        Diagnostic::new(kind, format!("c'è un problema in `{}`{}", file.name, line.unwrap_or_default()));
    let said = [&failure.message].into_iter().chain(&failure.details).flat_map(|text| text.lines()).take(12);
    said.map(|line| shortened(line, 300).chars().map(harmless).collect::<String>())
        .fold(problem, Diagnostic::note)
}
