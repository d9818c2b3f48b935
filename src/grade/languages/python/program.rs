//! A Python submission that is being run.

use serde_json::Value;
use tempfile::TempDir;

use super::values::{any, decoded, decoded_answer, wanted};
use crate::diagnostic::text::shortened;
use crate::exercise::foreign::python;
use crate::exercise::prototype::{Prototype, Type};
use crate::exercise::{Answer, Case, Data, Task};
use crate::grade::languages::program::{
    bad_status, exceeded, limits, never_returned, no_such_function, returned_nothing, unfit_for_driver,
};
use crate::grade::languages::{Manner, Program, Run, Source};
use crate::grade::listing::{Token, TokenKind};
use crate::grade::sandbox::{Exit, Finished, Runner};
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Halt, Status};

/// What runner.py writes before a failure.
const FAILURE_MARK: &str = "\n\0\x1Egioco";
/// The kind of failure of a file that lacks the prototype's function.
const MISSING: &str = "missing";
/// The kind of failure of a function whose result JSON cannot hold.
const MISFIT: &str = "misfit";
/// How Python shows `ENOSYS`, with which the sandbox refuses a system call.
const REFUSED_CALL: &str = "[Errno 38]";
/// A message quotes so many characters of a result of the wrong type.
const LONGEST_RESULT: usize = 200;

pub struct Loaded<'a> {
    pub source: &'a Source,
    pub task: &'a Task,
    pub runner: Runner,
    pub _folder: TempDir,
}

/// A failure as runner.py reports it.
pub struct Reported<'a> {
    /// An exception's class, [`MISSING`] or [`MISFIT`].
    pub kind: &'a str,
    pub line: Option<usize>,
    pub message: &'a str,
}

impl Reported<'_> {
    pub fn by(finished: &Finished) -> Option<Reported<'_>> {
        let mut parts = finished.errors.rsplit_once(FAILURE_MARK)?.1.splitn(3, '\t');
        Some(Reported { kind: parts.next()?, line: parts.next()?.parse().ok(), message: parts.next()? })
    }
}

impl Program for Loaded<'_> {
    fn run(&mut self, case: &Case, manner: Manner) -> Result<Run, Halt> {
        let (task, prototype) = (self.task, self.task.prototype.as_ref());
        let (settings, input) = match prototype {
            Some(prototype) => {
                let arguments = python::arguments(prototype, case.input.arguments()).join(", ");
                (vec![("GIOCO_FUNCTION", prototype.name.clone())], format!("[{arguments}]"))
            }
            None => (Vec::new(), manner.input(case)),
        };
        let (finished, files) =
            self.runner.launch(case.input.launch(), &settings, input.as_bytes(), limits(task, case))?;
        if let Some(failure) = exceeded(finished.exit, task) {
            return Ok(Run::Failed(failure));
        }
        let printed =
            |ending| Run::Printed(Transcript::from_marked(&finished.output).with_files(files), ending);
        let Some(reported) = Reported::by(&finished) else {
            return Ok(match (finished.exit, prototype) {
                (Exit::Status(status), None) => printed(bad_status(status)),
                (Exit::Status(_), Some(prototype)) => returned(prototype, case, &finished.output),
                _ => Run::Failed(Failure::new(Status::Crashed, "Python si ferma di colpo.")),
            });
        };
        if let Some(refusal) = self.refusal(&reported) {
            return Err(refusal.into());
        }
        let Reported { kind, line, message } = reported;
        Ok(match (kind, prototype) {
            (MISFIT, Some(prototype)) => Run::Failed(misfit(prototype, message)),
            ("MemoryError", _) => {
                Run::Failed(exceeded(Exit::OutOfMemory, task).expect("it is a limit").at(line))
            }
            ("EOFError", None) if line.is_some_and(|line| self.ends_in_pause_at(line)) => printed(None),
            ("EOFError", None) => printed(Some(exception(kind, message).at(line))),
            _ => Run::Failed(exception(kind, message).at(line)),
        })
    }
}

impl Loaded<'_> {
    /// Whether that line is the program's last, and only waits for Enter. It is not why an answer is wrong.
    fn ends_in_pause_at(&self, line: usize) -> bool {
        let code = &self.source.main().text;
        let start: usize = code.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let is_left = |token: &Token| {
            token.range.start >= start && !matches!(token.kind, TokenKind::Comment | TokenKind::Text)
        };
        let tokens = self.source.language.tokens(code).into_iter().filter(is_left);
        let rest: Vec<&str> = tokens.map(|token| &code[token.range]).collect();
        let (["input", "(", question @ .., ")"] | [_, "=", "input", "(", question @ .., ")"]) = &rest[..]
        else {
            return false;
        };
        // An indented one may be the body of a loop, and a further bracket may belong to a further statement.
        !code[start..].starts_with(char::is_whitespace) && !question.contains(&")")
    }

    /// A failure that is the whole submission's and not one case's, so that no other case is run.
    fn refusal(&self, &Reported { kind, line, message }: &Reported) -> Option<Failure> {
        let fault = |explanation: &str| Failure::new(Status::Fault, explanation).at(line).detailed(message);
        let is_in_driver = line.is_none() && !self.task.drivers.is_empty();
        match kind {
            MISSING => Some(no_such_function(&self.task.prototype.as_ref()?.name, self.source)),
            "ModuleNotFoundError" => Some(fault("Il programma importa un modulo che qui non è disponibile.")),
            "OSError" if message.contains(REFUSED_CALL) => {
                Some(fault("Il programma chiede al sistema qualcosa che qui non è permesso."))
            }
            "ImportError" | "NameError" | "AttributeError" | "TypeError" if is_in_driver => {
                Some(unfit_for_driver(format!("{kind}: {message}")))
            }
            _ => None,
        }
    }
}

fn returned(prototype: &Prototype, case: &Case, output: &[u8]) -> Run {
    let Ok((result, arguments, is_an_argument)) = serde_json::from_slice::<(Value, Value, bool)>(output)
    else {
        return Run::Failed(never_returned());
    };
    // A function that works in place may also hand its list back.
    let is_handed_back = is_an_argument && matches!(case.expected, Answer::Call { result: Data::Nil, .. });
    let decoded = match &prototype.result {
        Some(kind) if result.is_null() && case.expected.has_result() && !matches!(kind, Type::Linked(_)) => {
            return Run::Failed(returned_nothing("return", "None"));
        }
        Some(Type::Any) if is_handed_back => Some(Data::Nil),
        Some(kind) => decoded(&result, kind),
        None => Some(Data::Nil),
    };
    let Some(decoded) = decoded else {
        return Run::Failed(misfit(
            prototype,
            &any(&result).map_or("…".into(), |data| python::literal(&data)),
        ));
    };
    let spoilt =
        || Failure::new(Status::Wrong, "La funzione lascia in una lista un valore di un altro tipo.");
    decoded_answer(prototype, decoded, case.input.arguments(), &arguments)
        .map_or_else(|| Run::Failed(spoilt()), Run::Returned)
}

fn misfit(prototype: &Prototype, result: &str) -> Failure {
    let message = format!(
        "La funzione deve restituire {}, e invece restituisce `{}`.",
        prototype.result.as_ref().map_or("`None`".into(), wanted),
        shortened(result, LONGEST_RESULT)
    );
    Failure::new(Status::Wrong, message)
}

fn exception(kind: &str, message: &str) -> Failure {
    let cause = match kind {
        "IndexError" => "usa un indice che è fuori dalla lista o dalla stringa",
        "KeyError" => "cerca in un dizionario una chiave che non c'è",
        "ZeroDivisionError" => "divide per zero",
        "NameError" | "UnboundLocalError" => "usa un nome che non ha ancora un valore",
        "TypeError" if message.contains("'str'") || message.contains("str (not") => {
            "usa un testo come se fosse un numero. `input()` dà sempre un testo, e `int(input())` un numero"
        }
        "TypeError" if message.contains("positional argument") => {
            "una funzione è chiamata con un numero di argomenti diverso da quello dei suoi parametri"
        }
        "AttributeError" if message.starts_with("'dict'") => {
            "usa il punto con un dizionario, i cui valori si leggono con `d[\"nome\"]`"
        }
        "TypeError" | "AttributeError" => "fa un'operazione su un valore del tipo sbagliato",
        "ValueError" => "trova un valore diverso da quello che si aspetta",
        "RecursionError" => "una ricorsione non arriva mai al caso base",
        "EOFError" => "vuole leggere ancora, ma l'ingresso è finito",
        "PermissionError" => "prova a usare un file che è fuori dalla sua cartella",
        "FileNotFoundError" => "prova ad aprire un file che non c'è",
        _ => "solleva un'eccezione",
    };
    Failure::new(Status::Crashed, format!("Il programma si ferma: {cause}."))
        .detailed(format!("{kind}: {message}"))
}
