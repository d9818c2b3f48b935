//! Runs the teacher's own programs as submissions are run, and as confined.

mod chance;
#[cfg(feature = "system")]
mod threads;

use std::sync::Arc;

#[cfg(feature = "system")]
pub use threads::world;

use super::bounds::Sandbox;
use super::languages::{self, Gioco, Language, Manner, Program, Run, Source, Tools, own_code};
use super::reading::own_prompts::{greeting, is_farewell, without_questions};
use super::transcript::Transcript;
use super::verdict::{Failure, Halt};
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, ErrorKind, Result, error};
use crate::exercise::own_file::OwnFile;
use crate::exercise::{Answer, Cancellation, Case, Input, Task, Toolbox};

/// An error quotes so many lines of a failure, and so many characters of a doubtful question.
const MAX_QUOTED_LINES: usize = 12;
const LONGEST_QUESTION: usize = 100;

type Attempt = std::result::Result<Run, Halt>;

/// Where a teacher's program is built and run.
trait Workplace: Send + Sync {
    /// Also gives how many lines were put before the file's own.
    fn attempt(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<(Attempt, usize)>;
}

/// The toolbox over a [`Workplace`]: it reads an answer out of each run.
struct Bench<R>(R);

/// Runs gioco alone, and needs no thread or process.
pub fn in_place_toolbox() -> Arc<dyn Toolbox> {
    let sandbox = Sandbox { is_confined: true, cancellation: Cancellation::default() };
    Arc::new(Bench(InPlace(Tools::new(sandbox))))
}

struct InPlace(Tools);

impl Workplace for InPlace {
    fn attempt(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<(Attempt, usize)> {
        if !Gioco.extensions().contains(&&*file.extension()) {
            return Err(Diagnostic::usage(format!("nel browser non posso eseguire `{}`", file.name)).help(
                "per il C, il C++ e Python serve il comando `gioco`: scarica i file, e usa `gioco prova` e `gioco varianti`",
            ));
        }
        let Recipe { source, task, added_lines } = Recipe::new(&Gioco, file, task)?;
        let mut program = self.0.of(&Gioco).and_then(|toolchain| toolchain.build(&source, &task));
        Ok((attempt(&mut program, input.clone()), added_lines))
    }
}

/// All that a program is built from.
struct Recipe {
    source: Source,
    task: Task,
    added_lines: usize,
}

impl Recipe {
    fn new(language: &'static dyn Language, file: &OwnFile, task: &Task) -> Result<Recipe> {
        let own_code::Completed { text, added_lines } =
            own_code::completed(language, file, task).map_err(Diagnostic::error)?;
        let source = Source::new(language, vec![(file.name.clone(), text)]);
        Ok(Recipe { source, task: Task { rules: Vec::new(), ..task.clone() }, added_lines })
    }
}

fn attempt(program: &mut std::result::Result<Box<dyn Program + '_>, Halt>, input: Input) -> Attempt {
    let program = program.as_mut().map_err(|halt| halt.clone())?;
    let case = Case { input, expected: Answer::Output(String::new()), is_printed: false, origin: None };
    Ok(match program.run(&case, Manner::default())? {
        Run::Failed(failure) => {
            let line = failure.line.or_else(|| program.locate(&failure));
            Run::Failed(failure.at(line))
        }
        run => run,
    })
}

impl<R: Workplace> Toolbox for Bench<R> {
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
        chance::may_draw(file, task)
    }

    fn output(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<String> {
        Ok(match self.run(file, task, input)? {
            Finish::Printed(transcript) => transcript.text().into(),
            Finish::Returned(_) => String::new(),
        })
    }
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
            shortened(&piece, LONGEST_QUESTION)
        )
        .help("vai a capo dopo ogni risposta, o togli dalla soluzione quella domanda")
    })
}

/// A run of a teacher's program that has ended well.
enum Finish {
    Printed(Transcript),
    Returned(Answer),
}

impl<R: Workplace> Bench<R> {
    fn run(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<Finish> {
        let (attempt, added_lines) = self.0.attempt(file, task, input)?;
        match attempt {
            // A program may well end with an error status when its input is wrong.
            Ok(Run::Printed(transcript, None | Some(Failure { line: None, .. }))) => {
                Ok(Finish::Printed(transcript))
            }
            // Waiting for a key before the window closes fails when the input has ended.
            Ok(Run::Printed(transcript, _)) if transcript.text().lines().last().is_some_and(is_farewell) => {
                Ok(Finish::Printed(transcript))
            }
            Ok(Run::Returned(answer)) => Ok(Finish::Returned(answer)),
            Ok(Run::Printed(_, Some(failure)) | Run::Failed(failure)) | Err(Halt::Refused(failure)) => {
                Err(explained(failure, file, added_lines))
            }
            Err(Halt::Interrupted) => Err(Diagnostic::interrupted()),
        }
    }
}

fn explained(failure: Failure, file: &OwnFile, added_lines: usize) -> Diagnostic {
    let kind = if failure.status.is_a_limit() { ErrorKind::Limit } else { ErrorKind::Script };
    let line =
        failure.line.and_then(|line| line.checked_sub(added_lines)).map(|line| format!(", alla riga {line}"));
    let problem =
        Diagnostic::new(kind, format!("c'è un problema in `{}`{}", file.name, line.unwrap_or_default()));
    let said = [&failure.message].into_iter().chain(&failure.details).flat_map(|text| text.lines());
    said.take(MAX_QUOTED_LINES).map(languages::quoted).fold(problem, Diagnostic::note)
}
