//! `codice`: a piece of a program on the sheet, and the key to a question about it.

use super::context::in_variant;
use super::own_file::OwnFile;
use super::{Input, Task, Workshop};
use crate::compile::Purpose;
use crate::diagnostic::{Diagnostic, ErrorKind, Result, error};
use crate::interpreter::trace::{self, Trace};
use crate::interpreter::{Interpreter, Script};
use crate::resolve::Mode;
use crate::source::Span;

/// Nobody fills in a longer table by hand.
const MAX_TRACE_ROWS: usize = 200;
/// Each name for `linguaggio:`, with its files' extension.
pub const LANGUAGES: [(&str, &str); 4] = [("gioco", "gioco"), ("c", "c"), ("c++", "cpp"), ("python", "py")];
const C_HEADERS: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <math.h>\n";
const CPP_HEADERS: &str = "#include <iostream>\n#include <string>\n#include <vector>\nusing namespace std;\n";

#[derive(Clone, Debug)]
pub struct Fragment {
    pub file: OwnFile,
    /// What it reads.
    pub input: String,
    pub question: Option<Question>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Output,
    Trace,
}

/// The right answer to a question on paper.
#[derive(Clone, Debug)]
pub enum Key {
    Text(String),
    /// The first row is the header.
    Table(Vec<Vec<String>>),
}

impl Fragment {
    /// For code that is written in the script, unless `linguaggio:` gives it another extension.
    pub(super) const USUAL_NAME: &str = "codice.gioco";

    /// With line numbers if the answer needs them.
    pub fn shown(&self) -> String {
        let lines = self.file.text.trim_end().lines();
        if self.question != Some(Question::Trace) {
            return lines.collect::<Vec<_>>().join("\n");
        }
        (1..).zip(lines).map(|(number, line)| format!("{number:2}  {line}")).collect::<Vec<_>>().join("\n")
    }

    /// Bare statements in C or C++ are put in a `main`.
    fn program(&self) -> OwnFile {
        let headers = match &*self.file.extension() {
            "c" => C_HEADERS,
            "cpp" | "cc" | "cxx" => CPP_HEADERS,
            _ => return self.file.clone(),
        };
        let (start, end) =
            if self.file.has_word("main") { ("", "") } else { ("int main(void) {\n", "\nreturn 0; }") };
        OwnFile {
            text: format!("{headers}{start}#line 1 \"codice\"\n{}{end}\n", self.file.text),
            ..self.file.clone()
        }
    }
}

impl Workshop {
    pub(super) fn key(&mut self, task: &Task) -> Result<Option<Key>> {
        let Some((fragment, question)) =
            task.fragment.as_ref().and_then(|fragment| Some((fragment, fragment.question?)))
        else {
            return Ok(task.key.clone().map(Key::Text));
        };
        let input = Input::Text(fragment.input.clone());
        let key = match question {
            Question::Output => {
                let task =
                    Task { seconds: task.seconds, ..Task::new(task.name.clone(), String::new(), task.span) };
                self.capture.world.toolbox.output(&fragment.program(), &task, &input).map(Key::Text)
            }
            Question::Trace => self.trace(fragment, &input).map(Key::Table),
        };
        let help = (fragment.file.name == Fragment::USUAL_NAME)
            .then(|| "se il codice non è in gioco, aggiungi per esempio `, linguaggio: \"c\"`".into());
        key.map(Some).map_err(|problem| in_variant(problem.or_at(fragment.span).maybe_help(help), task))
    }

    fn trace(&self, fragment: &Fragment, input: &Input) -> Result<Vec<Vec<String>>> {
        let trace = Trace::new(MAX_TRACE_ROWS);
        self.capture.start(input);
        let mut interpreter =
            Interpreter::new(trace.capturing(self.capture.clone()), self.interpreter.options);
        let script = Script::from_text(&fragment.file.name, &fragment.file.text);
        let outcome = interpreter.compile(script, Mode::Script, Purpose::Trace).and_then(|compiled| {
            interpreter.vm.set_watcher(Some(Box::new(trace.clone())));
            interpreter.execute(&compiled, &mut ())
        });
        let (rows, is_cut) = trace.finish();
        match outcome {
            _ if is_cut => {
                Err(error!("la tabella di traccia supera {MAX_TRACE_ROWS} righe")
                    .help("usa un ciclo più corto"))
            }
            Err(report) if report.kind() == ErrorKind::Interrupted => Err(Diagnostic::interrupted()),
            Err(report) => {
                let line =
                    report.position().map(|(_, line, _)| format!(" alla riga {line}")).unwrap_or_default();
                Err(error!("il `codice` si ferma{line}: {report}"))
            }
            Ok(()) => Ok(trace::table(&rows, &trace::columns(&rows, &[]), trace::Layout::ColumnForEach)),
        }
    }
}
