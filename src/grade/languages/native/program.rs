//! A C or C++ submission that is being run.

use super::build::{Binary, Workspace};
use super::kit::{EXECUTABLE, Form, Kits, LIBRARY};
use super::unset::Probes;
use super::{crash, driver, outline};
use crate::exercise::{Case, Task};
use crate::grade::languages::program::{bad_status, exceeded, limits, never_returned};
use crate::grade::languages::{Fill, Manner, Program, Run, Source, Unset};
use crate::grade::sandbox::{Exit, Finished, Job, find_program};
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Halt, Status};

/// What support.c makes the sanitizers exit with.
const SANITIZER_STATUS: i32 = 86;

pub struct Built<'a> {
    kits: &'a Kits,
    source: &'a Source,
    task: &'a Task,
    checked: Binary,
    /// Built when it is first run.
    unchecked: Option<Binary>,
    probes: Probes,
    has_int_main: bool,
}

impl<'a> Built<'a> {
    pub fn new(kits: &'a Kits, source: &'a Source, task: &'a Task) -> Result<Built<'a>, Halt> {
        let (tongue, text) = (kits.compiler.tongue, &source.main().text);
        let function = task.prototype.as_ref().map(|prototype| prototype.name.as_str());
        if let Some(prototype) =
            task.prototype.as_ref().filter(|prototype| tongue.is_cpp && !driver::suits_cpp(prototype))
        {
            return Err(Halt::fault(format!(
                "Il prototipo `{}` ha una matrice con righe di lunghezza variabile, che in C++ non si può scrivere.",
                prototype.source
            )));
        }
        Ok(Built {
            kits,
            source,
            task,
            checked: Workspace::new(&kits.compiler, source, text, task)?.build(
                &kits.checked,
                source,
                task,
            )?,
            unchecked: None,
            probes: Probes::of(tongue, source, function),
            has_int_main: function.is_none() && outline::has_int_main(tongue, text),
        })
    }

    fn unchecked(&mut self) -> Result<&mut Binary, Halt> {
        let text = &self.source.main().text;
        // A macro can mislead the parser, and so put a probe where none can stand.
        for text in [&self.probes.added_to(text), text] {
            if self.unchecked.is_none() {
                let workspace = Workspace::new(&self.kits.compiler, self.source, text, self.task)?;
                self.unchecked = workspace.build_in(self.kits.unchecked()?, self.checked.dialect)?;
            }
        }
        self.unchecked
            .as_mut()
            .ok_or_else(|| Halt::fault("Il compilatore accetta il programma solo con i sanitizer."))
    }

    /// What support.c reads from its environment.
    fn settings(&self, manner: Manner) -> Vec<(&'static str, String)> {
        let mut settings = Vec::new();
        settings.extend(self.task.prototype.is_some().then(|| ("GIOCO_FUNCTION", "1".into())));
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
            Some(prototype) => driver::encode(prototype, case.input.arguments()),
            None => manner.input(case),
        };
        let binary = if manner.fill.is_some() { self.unchecked()? } else { &mut self.checked };
        let Finished { exit, output, errors } =
            binary.runner.run(&settings, input.as_bytes(), limits(task, case))?;

        let is_reported = exit == Exit::Status(SANITIZER_STATUS) && crash::is_report(&errors);
        let has_crashed = exit == Exit::Crashed || is_reported;
        let exit = if has_crashed && crash::is_out_of_memory(&errors) { Exit::OutOfMemory } else { exit };
        if let Some(failure) = exceeded(exit, task) {
            return Ok(Run::Failed(failure));
        }
        let text = String::from_utf8_lossy(&output);
        Ok(match (&task.prototype, exit) {
            (Some(_), _) if has_crashed && driver::has_returned(&text) => Run::Failed(Failure::new(
                Status::Crashed,
                "La funzione restituisce un puntatore che non si può leggere: punta a memoria locale o già \
                 liberata, o a meno elementi di quelli dichiarati, o a una stringa senza il terminatore `'\\0'`.",
            )),
            _ if has_crashed => Run::Failed(crash::explain(&errors, &self.kits.compiler.tongue.main_file())),
            (Some(prototype), _) => driver::decode(prototype, case.input.arguments(), &text)
                .map_or_else(|| Run::Failed(never_returned()), Run::Returned),
            (None, Exit::Status(status)) if self.has_int_main => {
                Run::Printed(Transcript::from_marked(&output), bad_status(status))
            }
            (None, _) => Run::Printed(Transcript::from_marked(&output), None),
        })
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

    fn locate(&self, failure: &Failure) -> Option<usize> {
        let tool = find_program("addr2line").filter(|_| !failure.addresses.is_empty())?;
        let built = if self.checked.form == Form::Library { LIBRARY } else { EXECUTABLE };
        let job = Job::new(tool, self.checked.folder.path()).with_arguments(["-e", built]);
        let places = self.kits.compiler.run_tool(job.with_arguments(&failure.addresses)).ok()?.output;
        crash::line_in(&String::from_utf8_lossy(&places), &self.kits.compiler.tongue.main_file())
    }
}
