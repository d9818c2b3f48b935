//! A submission that is ready to run, and what a run can come to in any language.

use std::time::Duration;

use super::Source;
use crate::diagnostic::limits::MIB;
use crate::diagnostic::spelling::closest;
use crate::exercise::files::MAX_FILES;
use crate::exercise::{Answer, Case, Input, Task};
use crate::grade::bounds::{Exit, Limits};
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Halt, Status};
use crate::publish::number;

pub(super) const MEMORY_MIB: usize = 512;
pub(super) const MEMORY_BYTES: u64 = (MEMORY_MIB * MIB) as u64;
/// A program may print so many times the size of its case, and so many bytes more.
const OUTPUT_FACTOR: usize = 16;
const SPARE_OUTPUT_BYTES: usize = MIB;

pub trait Program {
    fn run(&mut self, case: &Case, manner: Manner) -> Result<Run, Halt>;

    /// Whether [`Manner::flushes_input`] could make a difference.
    fn flushes_input(&self) -> bool {
        false
    }

    /// Whether its language has undefined behaviour, so that it heeds [`Manner::fill`].
    fn can_run_unchecked(&self) -> bool {
        false
    }

    /// The places that start without a value.
    fn unset(&self) -> &[Unset] {
        &[]
    }

    /// The memory that it has lost on the smallest input so far, if the exercise forbids that.
    fn leak(&self) -> Option<&Leak> {
        None
    }

    /// The line of a crash, where finding it is too slow to do for every case.
    fn locate(&self, _failure: &Failure) -> Option<usize> {
        None
    }
}

pub struct Leak {
    pub input: Input,
    pub blocks: usize,
}

/// How a program is run. One manner holds for all the cases of a submission.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    pub word_per_line: bool,
    /// The input's words are taken from these places.
    pub order: Option<&'static [usize]>,
    /// A line after the input, for a program that offers another round.
    pub reply: Option<&'static str>,
    /// `fflush(stdin)` does what it does on Windows.
    pub flushes_input: bool,
    /// With this it runs without the sanitizers, as on a student's own machine.
    pub fill: Option<Fill>,
}

/// What memory holds before the program gives it a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fill {
    pub byte: u8,
    /// Only this one of [`Program::unset`] gets the byte, and the others get zeros.
    pub only: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unset {
    /// What `malloc` and `new` give.
    Heap,
    Variable {
        name: String,
        line: usize,
        is_text: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Run {
    /// The output, and perhaps an ending that is a failure only if the answer is not right, such as an
    /// exit status.
    Printed(Transcript, Option<Failure>),
    Returned(Answer),
    Failed(Failure),
}

impl Manner {
    pub fn input(self, case: &Case) -> String {
        let given = case.input.standard_input();
        let words = || given.split_whitespace();
        let mut input = match self.order {
            Some(order) => {
                let reordered: Vec<&str> = order.iter().filter_map(|&place| words().nth(place)).collect();
                let is_on_one_line = !self.word_per_line && given.lines().count() == 1;
                reordered.join(if is_on_one_line { " " } else { "\n" }) + "\n"
            }
            None if self.word_per_line => words().flat_map(as_line).collect(),
            None => given,
        };
        input.extend(self.reply.into_iter().flat_map(as_line));
        input
    }
}

pub(super) fn limits(task: &Task, case: &Case) -> Limits {
    Limits {
        cpu: Duration::from_secs_f64(task.seconds.min(3600.0)),
        memory_bytes: MEMORY_BYTES,
        output_bytes: (SPARE_OUTPUT_BYTES + OUTPUT_FACTOR * task.size_of(case)) as u64,
    }
}

/// The failure of a run that was stopped at a limit.
pub(super) fn exceeded(exit: Exit, task: &Task) -> Option<Failure> {
    let (status, message) = match exit {
        Exit::Status(_) | Exit::Crashed => return None,
        Exit::OutOfTime => (
            Status::Time,
            format!(
                "Il programma non finisce nel tempo concesso ({} s): controlla che ogni ciclo possa finire.",
                number(task.seconds)
            ),
        ),
        Exit::OutOfMemory => {
            (Status::Memory, format!("Il programma chiede più di {MEMORY_MIB} MiB di memoria."))
        }
        Exit::TooMuchWritten => (
            Status::Output,
            format!(
                "Il programma scrive troppo nei file, o ne crea più di {MAX_FILES}: controlla che ogni ciclo possa finire."
            ),
        ),
        Exit::TooMuchOutput => (
            Status::Output,
            "Il programma continua a stampare: controlla che ogni ciclo possa finire.".into(),
        ),
    };
    Some(Failure::new(status, message))
}

pub(super) fn bad_status(status: i32) -> Option<Failure> {
    (status != 0).then(|| {
        Failure::new(Status::Crashed, format!("Il programma termina con il codice di errore {status}."))
    })
}

pub(super) fn no_such_function(name: &str, source: &Source) -> Failure {
    let functions = source.main().outline.parts.iter().filter(|part| part.is_function());
    let found = closest(name, functions.flat_map(|part| &part.names).map(String::as_str));
    let instead = found.map(|found| format!(", ma c'è `{found}`")).unwrap_or_default();
    let message = format!(
        "Nel file non c'è la funzione `{name}`{instead}: il nome deve essere proprio quello richiesto."
    );
    Failure::new(Status::Uncompiled, message)
}

/// `details` are the tool's own words.
pub(super) fn unfit_for_driver(details: String) -> Failure {
    let message = "Il programma di collaudo non riesce a usare questo codice: controlla che i nomi e i parametri siano proprio quelli richiesti.";
    Failure::new(Status::Uncompiled, message).detailed(details)
}

pub(super) fn never_returned() -> Failure {
    Failure::new(Status::Crashed, "La funzione fa terminare il programma, invece di restituire il risultato.")
}

/// `keyword` is the language's word for giving a result, and `nothing` what comes without it.
pub(super) fn returned_nothing(keyword: &str, nothing: &str) -> Failure {
    let message = format!(
        "La funzione restituisce `{nothing}`, ma qui serve un risultato. Succede anche quando arriva in fondo senza \
         incontrare un `{keyword}`: stampare il risultato non basta."
    );
    Failure::new(Status::Wrong, message)
}

fn as_line(word: &str) -> [&str; 2] {
    [word, "\n"]
}
