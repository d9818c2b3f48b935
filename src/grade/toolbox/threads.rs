//! The teacher's programs on a real machine.
//!
//! A built program borrows its source and belongs to the thread that started it, while any thread may
//! ask for an answer. So each lives on a thread of its own, and the latest few are kept.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use indexmap::IndexMap;

use super::{Attempt, Bench, Recipe, Workplace, attempt};
use crate::diagnostic::limits::STACK_BYTES;
use crate::diagnostic::{Diagnostic, Result, error};
use crate::exercise::own_file::OwnFile;
use crate::exercise::{Input, Task, World};
use crate::grade::languages::{self, Source, SystemDifference, Tools};
use crate::grade::sandbox::{Sandbox, check_confinement};
use crate::system::{files, interrupt};

/// Each has a process or two, and a class has a variant for each student.
const KEPT_PROGRAMS: usize = 64;

/// The real machine, as a teacher's script sees it. Ctrl-C cancels what is done in it.
pub fn world(is_confined: bool) -> World {
    let cancellation = interrupt::cancellation();
    let tools = Arc::new(Tools::new(Sandbox { is_confined, cancellation: cancellation.clone() }));
    World {
        read_file: files::read,
        identify: files::identify,
        list_folder: files::listed_under,
        toolbox: Arc::new(Bench(Threads { tools, workers: Mutex::default() })),
        parameters: Vec::new(),
        cancellation,
    }
}

struct Threads {
    tools: Arc<Tools>,
    /// A worker's key is all that its program is built from. The latest to be used is last.
    workers: Mutex<IndexMap<String, Arc<Worker>>>,
}

type Order = (Input, Sender<Attempt>);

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

impl Workplace for Threads {
    fn attempt(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<(Attempt, usize)> {
        let worker = self.worker(file, task)?;
        let orders = worker.orders.as_ref().expect("only a worker that is being dropped takes no orders");
        let (reply, receiver) = channel();
        let _ = orders.send((input.clone(), reply));
        Ok((receiver.recv().expect("a worker answers every order"), worker.added_lines))
    }
}

impl Threads {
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
        let language = languages::of_extension(&file.extension()).expect("the clause has checked the name");
        if self.tools.sandbox.is_confined && language.needs_sandbox() {
            check_confinement().map_err(|why| {
                error!("non posso eseguire `{}` al sicuro: {why}", file.name)
                    .help("se ti fidi di quel programma, aggiungi `--senza-isolamento`")
            })?;
        }
        let Recipe { source, task, added_lines } = Recipe::new(language, file, task)?;
        // Its wrong answers would be everybody's expected ones.
        if language.system_difference(&source) == Some(SystemDifference::NarrowLong) {
            return Err(error!(
                "`{}` usa `long`, che su Windows ha solo 32 bit: le risposte potrebbero essere sbagliate",
                file.name
            )
            .help("scrivi `long long` (con `%lld`), oppure `int` (con `%d`)"));
        }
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
        let _ = reply.send(attempt(&mut program, input));
    }
}
