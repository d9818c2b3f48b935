//! Python submissions, run by the system's interpreter through runner.py.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use super::*;
use crate::diagnostic::italian::shortened;
use crate::exercise::Data;
use crate::exercise::prototype::{Prototype, Returned, Scalar, Shape};
use crate::grade::sandbox::{Finished, Job, Role};

const FILE: &str = "consegna.py";
const RUNNER: &str = "runner.py";
const FAILURE_MARK: &str = "\n\0\x1Egioco";
const CHECK_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(20),
    memory_bytes: (MEMORY_MIB * MIB) as u64,
    output_bytes: MIB as u64,
};

pub struct Python {
    sandbox: Sandbox,
    executable: PathBuf,
    pub(super) readable: Vec<PathBuf>,
    support: TempDir,
}

pub struct Loaded<'a> {
    python: &'a Python,
    task: &'a Task,
    folder: TempDir,
}

pub fn wanted_files(text: &str) -> Vec<String> {
    let imports = text
        .lines()
        .map(str::trim)
        .filter_map(|line| line.strip_prefix("import ").or(line.strip_prefix("from ")));
    let modules =
        imports.flat_map(|names| names.split(',').filter_map(|name| name.split_whitespace().next()));
    modules.map(|module| format!("{}.py", module.to_lowercase())).collect()
}

impl Python {
    pub fn find(sandbox: Sandbox) -> Result<Python, Halt> {
        let names = setting("PYTHON").map_or(vec!["python3".into(), "python".into()], |name| vec![name]);
        let (executable, prefix) =
            names.iter().find_map(|name| behind(&find_program(name)?)).ok_or_else(|| {
                Halt::fault(format!(
                    "Non trovo Python 3 (`{}`). Si installa con `apt install python3` o da python.org; \
                 se c'è già, indicalo nella variabile d'ambiente `PYTHON`.",
                    names[0]
                ))
            })?;
        let support = folder_with([(RUNNER, include_str!("runner.py"))])?;
        let mut readable = LIBRARIES.map(PathBuf::from).to_vec();
        readable.extend([
            executable.clone(),
            prefix.join("lib"),
            prefix.join("lib64"),
            support.path().into(),
        ]);
        let python = Python { sandbox, executable, readable, support };

        let trial = folder_with([(FILE, "import ast, json\nprint(6 * 7)")])?;
        let finished = python.run(trial.path(), &["programma"], "", CHECK_LIMITS)?;
        if finished.output.trim_ascii() != b"42" {
            let message =
                format!("`{}` non riesce a eseguire un programma di prova.", python.executable.display());
            return Err(Failure::new(Status::Fault, message).detailed(finished.errors).into());
        }
        Ok(python)
    }

    fn run(&self, folder: &Path, arguments: &[&str], input: &str, limits: Limits) -> io::Result<Finished> {
        let mut command = bare_command(&self.executable);
        command
            .args(["-S", "-B", "-Xutf8", "-Wignore"])
            .arg(self.support.path().join(RUNNER))
            .args(arguments);
        command.env("PYTHONHASHSEED", "0");
        let (readable, input) = (&self.readable, input.as_bytes());
        self.sandbox.run(Job {
            command,
            role: Role::Program,
            folder,
            readable,
            input,
            limits,
            reserves_addresses: false,
        })
    }

    pub fn build<'a>(&'a self, source: &Source, task: &'a Task) -> Result<Loaded<'a>, Halt> {
        let folder = scratch_folder(source, FILE)?;
        let check = |folder: &Path, function: &str| {
            let mut arguments = vec!["controlla", function];
            arguments.extend(task.forbidden.iter().map(String::as_str));
            let finished = self.run(folder, &arguments, "", CHECK_LIMITS)?;
            match reported(&finished) {
                Some(("forbidden", line, name)) => Err(Failure::forbidden(name, line.unwrap_or(1)).into()),
                Some((_, line, message)) => {
                    Err(Failure::new(Status::Uncompiled, "Python trova un errore di sintassi.")
                        .at(line)
                        .detailed(message)
                        .into())
                }
                None if finished.exit == Exit::Status(0) => Ok(()),
                None => Err(Halt::fault("Python non riesce a leggere il file.")),
            }
        };
        check(folder.path(), task.prototype.as_ref().map_or("", |prototype| &prototype.name))?;
        for (name, text) in &source.companions {
            check(folder_with([(FILE, text.as_str())])?.path(), "").map_err(|halt| match halt {
                Halt::Refused(failure) => {
                    Failure { message: format!("{name}: {}", failure.message), ..failure.at(None) }.into()
                }
                other => other,
            })?;
        }
        Ok(Loaded { python: self, task, folder })
    }
}

/// The real interpreter and its prefix: what is on the path may be a shim or a virtual environment.
fn behind(program: &Path) -> Option<(PathBuf, PathBuf)> {
    const QUESTION: &str = "import os, sys; print(os.path.realpath(sys.executable)); print(sys.base_prefix)";
    let answer =
        Command::new(program).args(["-I", "-Xutf8", "-c", QUESTION]).stdin(Stdio::null()).output().ok()?;
    let answer = String::from_utf8(answer.stdout).ok()?;
    let mut lines = answer.lines().map(PathBuf::from);
    Some((lines.next()?, lines.next()?))
}

/// The kind, line and message of the failure that runner.py reported.
fn reported(finished: &Finished) -> Option<(&str, Option<usize>, &str)> {
    let mut parts = finished.errors.rsplit_once(FAILURE_MARK)?.1.splitn(3, '\t');
    Some((parts.next()?, parts.next()?.parse().ok(), parts.next()?))
}

fn exception(kind: &str, message: &str) -> Failure {
    let cause = match kind {
        "IndexError" => "usa un indice che è fuori dalla lista o dalla stringa",
        "KeyError" => "cerca in un dizionario una chiave che non c'è",
        "ZeroDivisionError" => "divide per zero",
        "NameError" | "UnboundLocalError" => "usa un nome che non ha ancora un valore",
        "TypeError" | "AttributeError" => "fa un'operazione su un valore del tipo sbagliato",
        "ValueError" => "trova un valore diverso da quello che si aspetta",
        "RecursionError" => "una ricorsione non arriva mai al caso base",
        "EOFError" => "vuole leggere ancora, ma l'ingresso è finito",
        "PermissionError" => "prova a usare un file, e qui non si può",
        _ => "solleva un'eccezione",
    };
    Failure::new(Status::Crashed, format!("Il programma si ferma: {cause}."))
        .detailed(format!("{kind}: {message}"))
}

impl Program for Loaded<'_> {
    fn run(&mut self, case: &Case, manner: Manner) -> Result<Run, Halt> {
        let (task, prototype) = (self.task, self.task.prototype.as_ref());
        let (arguments, input) = match prototype {
            Some(prototype) => {
                (vec!["funzione", &prototype.name], encoded(prototype, case.input.arguments()))
            }
            None => (vec!["programma"], manner.input(case)),
        };
        let finished = self.python.run(self.folder.path(), &arguments, &input, limits(task, case))?;
        let printed = |ending| Run::Printed(Transcript::from_marked(&finished.output), ending);
        if let Some(failure) = exceeded(finished.exit, task) {
            return Ok(Run::Failed(failure));
        }
        Ok(match (reported(&finished), finished.exit, prototype) {
            (Some(("missing", ..)), _, Some(prototype)) => {
                return Err(no_such_function(&prototype.name).into());
            }
            (Some(("ModuleNotFoundError", line, message)), ..) => {
                let failure =
                    Failure::new(Status::Fault, "Il programma importa un modulo che qui non è disponibile.");
                return Err(failure.at(line).detailed(message).into());
            }
            (Some(("misfit", _, result)), _, Some(prototype)) => Run::Failed(misfit(prototype, result)),
            (Some(("MemoryError", line, _)), ..) => {
                Run::Failed(exceeded(Exit::OutOfMemory, task).expect("it is a limit").at(line))
            }
            (Some(("EOFError", line, message)), _, None) => {
                printed(Some(exception("EOFError", message).at(line)))
            }
            (Some((kind, line, message)), ..) => Run::Failed(exception(kind, message).at(line)),
            (None, Exit::Status(status), None) => printed(bad_status(status)),
            (None, Exit::Status(_), Some(prototype)) => match serde_json::from_slice(&finished.output) {
                Ok((result, arguments)) => decoded(prototype, &result, &arguments)
                    .map_or_else(|| Run::Failed(misfit(prototype, &result.to_string())), Run::Returned),
                Err(_) => Run::Failed(never_returned()),
            },
            (None, ..) => Run::Failed(Failure::new(Status::Crashed, "Python si ferma di colpo.")),
        })
    }
}

fn misfit(prototype: &Prototype, result: &str) -> Failure {
    let message = format!(
        "Il risultato, o quello che resta in una lista, non ha il tipo che vuole `{}`.",
        prototype.source
    );
    let result = if result == "null" { "None" } else { result };
    Failure::new(Status::Wrong, message)
        .detailed(format!("la funzione restituisce {}", shortened(result, 200)))
}

fn encoded(prototype: &Prototype, arguments: &[Data]) -> String {
    fn json(data: &Data) -> Value {
        match data {
            Data::Nil => Value::Null,
            Data::Bool(value) => (*value).into(),
            Data::Int(int) => serde_json::Number::from_i128(*int).map_or(Value::Null, Value::Number),
            Data::Float(_) | Data::Double(_) => data.as_real().into(),
            Data::Text(text) => text.as_str().into(),
            Data::List(items) => items.iter().map(json).collect(),
        }
    }
    let values = prototype.parameters.iter().zip(arguments).map(|(parameter, argument)| match argument {
        Data::Text(text) if parameter.is_changeable() => text.chars().map(String::from).collect(),
        _ => json(argument),
    });
    values.collect::<Value>().to_string()
}

fn decoded(prototype: &Prototype, result: &Value, arguments: &Value) -> Option<Answer> {
    let result = match prototype.result {
        Returned::Nothing => Data::Nil,
        Returned::Scalar(element) => scalar(result, element)?,
        _ if result.is_null() => Data::Nil,
        Returned::Text => string(result)?,
        Returned::Array { element, .. } => cells(result, element)?,
    };
    let arrays =
        prototype.changeable().map(|(place, parameter)| match (parameter.shape, arguments.get(place)?) {
            (Shape::Matrix { .. }, rows) => rows
                .as_array()?
                .iter()
                .map(|row| cells(row, parameter.element))
                .collect::<Option<_>>()
                .map(Data::List),
            (_, text) if parameter.is_text() => string(text),
            (_, array) => cells(array, parameter.element),
        });
    Some(Answer::Call { result, arrays: arrays.collect::<Option<_>>()? })
}

/// What Python itself holds equal is equal: `True` is 1, and so is `1.0`.
fn scalar(value: &Value, element: Scalar) -> Option<Data> {
    let real = value.as_f64().or(value.as_bool().map(f64::from));
    let whole = || real.filter(|real| real.fract() == 0.0).map(|real| real as i128);
    match element {
        Scalar::Integer { .. } => {
            value.as_number().and_then(|number| number.as_i128()).or_else(whole).map(Data::Int)
        }
        Scalar::Float => real.map(|real| Data::Float(real as f32)),
        Scalar::Double => real.map(Data::Double),
        Scalar::Bool => whole().filter(|int| (0..=1).contains(int)).map(|int| Data::Bool(int == 1)),
        Scalar::Char => value.as_str().map(|text| Data::Text(text.into())),
    }
}

fn cells(value: &Value, element: Scalar) -> Option<Data> {
    if let (Some(text), Scalar::Char) = (value.as_str(), element) {
        return Some(Data::List(text.chars().map(|c| Data::Text(c.into())).collect()));
    }
    let cell = |cell: &Value| if cell.is_null() { Some(Data::Nil) } else { scalar(cell, element) };
    value.as_array()?.iter().map(cell).collect::<Option<_>>().map(Data::List)
}

fn string(value: &Value) -> Option<Data> {
    let characters = cells(value, Scalar::Char)?;
    let text = characters.items().iter().map_while(|cell| match cell {
        Data::Text(character) if character != "\0" => Some(character.as_str()),
        _ => None,
    });
    Some(Data::Text(text.collect()))
}
