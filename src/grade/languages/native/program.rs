//! A C or C++ submission that is being run.

use super::build::{Binary, Workspace};
use super::kit::{EXECUTABLE, Form, Kits, LIBRARY};
use super::own_driver::Joining;
use super::unset::Probes;
use super::wire::{self, Garbled};
use super::{crash, declarations, driver};
use crate::exercise::prototype::Prototype;
use crate::exercise::{Case, Input, Task};
use crate::grade::languages::program::{bad_status, exceeded, limits, never_returned};
use crate::grade::languages::{Fill, Leak, Manner, Program, Run, Source, Unset};
use crate::grade::sandbox::{Exit, Finished, Job, find_program};
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Halt, Status};

/// What support.c makes the sanitizers exit with.
const SANITIZER_STATUS: i32 = 86;
/// What leaks.c writes before its count.
const LEAK_MARK: &str = "\n\x1Egioco lost ";

pub struct Built<'a> {
    kits: &'a Kits,
    source: &'a Source,
    task: &'a Task,
    checked: Binary,
    /// Built when it is first run.
    unchecked: Option<Binary>,
    probes: Probes,
    joining: Joining,
    has_int_main: bool,
    leak: Option<Leak>,
}

impl<'a> Built<'a> {
    pub fn new(kits: &'a Kits, source: &'a Source, task: &'a Task) -> Result<Built<'a>, Halt> {
        let (tongue, text) = (kits.compiler.tongue, &source.main().text);
        let entries = source.entries(task);
        if let Some(obstacle) =
            task.prototype.as_ref().and_then(|prototype| driver::obstacle(tongue, prototype))
        {
            return Err(Halt::fault(obstacle));
        }
        if task.forbids_leaks() && !kits.checked.has_sanitizers {
            return Err(Halt::fault(
                "Per controllare che la memoria sia liberata serve un compilatore con i sanitizer.",
            ));
        }
        let build = |joining| {
            let workspace = Workspace::new(&kits.compiler, source, text, task, joining)?;
            Ok((workspace.build(&kits.checked, source, task)?, joining))
        };
        let (checked, joining) = match build(Joining::Together) {
            Err(Halt::Refused(first)) if !task.drivers.is_empty() => {
                build(Joining::Apart).map_err(|halt| match halt {
                    Halt::Refused(_) => first.into(),
                    Halt::Interrupted => halt,
                })?
            }
            built => built?,
        };
        Ok(Built {
            kits,
            source,
            task,
            checked,
            joining,
            unchecked: None,
            probes: Probes::of(tongue, source, entries.as_deref()),
            has_int_main: entries.is_none() && declarations::has_int_main(tongue, text),
            leak: None,
        })
    }

    fn note_leak(&mut self, case: &Case, errors: &str) {
        let blocks = errors.rsplit_once(LEAK_MARK).and_then(|(_, count)| count.parse().ok()).unwrap_or(0);
        let size = |input: &Input| input.to_string().len();
        if blocks > 0 && self.leak.as_ref().is_none_or(|known| size(&case.input) < size(&known.input)) {
            self.leak = Some(Leak { input: case.input.clone(), blocks });
        }
    }

    fn unchecked(&mut self) -> Result<&mut Binary, Halt> {
        let text = &self.source.main().text;
        // A macro can mislead the parser, and so put a probe where none can stand.
        for text in [&self.probes.added_to(text), text] {
            if self.unchecked.is_none() {
                let workspace =
                    Workspace::new(&self.kits.compiler, self.source, text, self.task, self.joining)?;
                self.unchecked = workspace.build_in(self.kits.unchecked()?, self.checked.dialect)?;
            }
        }
        self.unchecked
            .as_mut()
            .ok_or_else(|| Halt::fault("Il compilatore accetta il programma solo con i sanitizer."))
    }

    /// A crash after the function has returned is the driver's, as it reads what the function has left.
    fn crash(&self, output: &[u8], errors: &str) -> Failure {
        if self.task.prototype.is_none() || !wire::has_returned(output) {
            return crash::explain(errors, &self.kits.compiler.tongue.main_file());
        }
        Failure::new(
            Status::Crashed,
            "La funzione restituisce un puntatore, o ne lascia uno nei suoi argomenti, che non si può leggere: non ha \
             un valore, o punta a memoria locale o già liberata, o a meno elementi di quelli dichiarati, o a una stringa senza il terminatore `'\\0'`.",
        )
    }

    /// What support.c reads from its environment.
    fn settings(&self, manner: Manner) -> Vec<(&'static str, String)> {
        let mut settings = Vec::new();
        settings.extend(self.task.prototype.is_some().then(|| ("GIOCO_FUNCTION", "1".into())));
        settings.extend(self.task.forbids_leaks().then(|| ("GIOCO_LEAKS", "1".into())));
        settings.extend(manner.flushes_input.then(|| ("GIOCO_FLUSH_INPUT", "1".into())));
        if let Some(Fill { byte, only }) = manner.fill {
            let fills_heap = only.is_none_or(|only| self.probes.unset[only] == Unset::Heap);
            settings.push(("GIOCO_FILL", byte.to_string()));
            settings.push(("GIOCO_FILL_HEAP", if fills_heap { byte } else { 0 }.to_string()));
            settings.extend(only.map(|only| ("GIOCO_FILL_ONLY", only.to_string())));
        }
        settings
    }
}

impl Program for Built<'_> {
    fn run(&mut self, case: &Case, manner: Manner) -> Result<Run, Halt> {
        let (task, settings) = (self.task, self.settings(manner));
        let input = match &task.prototype {
            Some(prototype) => wire::encode(prototype, case.input.arguments()),
            None => manner.input(case),
        };
        let binary = if manner.fill.is_some() { self.unchecked()? } else { &mut self.checked };
        let (Finished { exit, output, errors }, files) =
            binary.runner.launch(case.input.launch(), &settings, input.as_bytes(), limits(task, case))?;
        if exit == Exit::Status(0) || (!self.has_int_main && matches!(exit, Exit::Status(_))) {
            self.note_leak(case, &errors);
        }

        let is_reported = exit == Exit::Status(SANITIZER_STATUS) && crash::is_report(&errors);
        let has_crashed = exit == Exit::Crashed || is_reported;
        let exit = if has_crashed && crash::is_out_of_memory(&errors) { Exit::OutOfMemory } else { exit };
        if let Some(failure) = exceeded(exit, task) {
            return Ok(Run::Failed(failure));
        }
        if has_crashed {
            return Ok(Run::Failed(self.crash(&output, &errors)));
        }
        if let Some(prototype) = &task.prototype {
            return Ok(returned(prototype, case, &output));
        }
        let ending = match exit {
            Exit::Status(status) if self.has_int_main => bad_status(status),
            _ => None,
        };
        Ok(Run::Printed(Transcript::from_marked(&output).with_files(files), ending))
    }

    fn flushes_input(&self) -> bool {
        self.task.prototype.is_none() && self.source.mentions("fflush")
    }

    fn can_run_unchecked(&self) -> bool {
        true
    }

    fn unset(&self) -> &[Unset] {
        &self.probes.unset
    }

    fn leak(&self) -> Option<&Leak> {
        self.leak.as_ref()
    }

    fn locate(&self, failure: &Failure) -> Option<usize> {
        let tool = find_program("addr2line").filter(|_| !failure.addresses.is_empty())?;
        let built = if self.checked.form == Form::Library { LIBRARY } else { EXECUTABLE };
        let job = Job::new(tool, self.checked.folder.path()).with_arguments(["-e", built]);
        let places = self.kits.compiler.run_tool(job.with_arguments(&failure.addresses)).ok()?.output;
        crash::line_in(&String::from_utf8_lossy(&places), &self.kits.compiler.tongue.main_file())
    }
}

/// What a call has come to, from the output of its driver.
fn returned(prototype: &Prototype, case: &Case, output: &[u8]) -> Run {
    match wire::decode(prototype, case.input.arguments(), &String::from_utf8_lossy(output)) {
        Ok(answer) => Run::Returned(answer),
        Err(Garbled::CutShort) => Run::Failed(never_returned()),
        Err(Garbled::EndlessList) => Run::Failed(Failure::new(
            Status::Wrong,
            "La lista non finisce mai: un nodo punta a sé stesso, o a uno che viene prima.",
        )),
    }
}
