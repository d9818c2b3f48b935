//! The process's own standard streams and files, as a [`Host`].

mod questions;
mod screen;
mod stdin;

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use stdin::Stdin;

use super::keyboard::Keyboard;
use super::{files, interrupt, terminal};
use crate::check::ENDLESS_LOOP;
use crate::compile::Purpose;
use crate::diagnostic::{Audience, ErrorKind, Report};
use crate::interpreter::{Compiled, Interpreter, Script};
use crate::picture::Drawing;
use crate::resolve::Mode;
use crate::runtime::Host;
use crate::source::{LineReader, normalize};

/// Output to a pipe or file is held back for speed, but not for longer than this.
const LONGEST_DELAY: Duration = Duration::from_millis(200);
const OUTPUT_BUFFER_BYTES: usize = 32 * 1024;
/// A longer line is not drawn again to be a question.
const LONGEST_QUESTION: usize = 1000;

/// Clones share the streams, so the REPL and its scripts take turns on one input.
#[derive(Clone)]
pub struct Console {
    streams: Rc<RefCell<Streams>>,
    keyboard: Rc<OnceCell<Option<RefCell<Keyboard>>>>,
    reads_terminal: bool,
    writes_terminal: bool,
    /// Without them no escape is written for a script, not even to move the cursor.
    has_colours: bool,
    has_input: bool,
    /// Whether a program's warnings come before its run.
    shows_warnings: bool,
    arguments: Vec<String>,
    started: Instant,
}

struct Streams {
    input: LineReader<Stdin>,
    output: BufWriter<Stdout>,
    flushed: Instant,
    /// A failure of a flush that nobody could be told of, kept for the next write.
    failure: Option<io::Error>,
    /// On a terminal, the start of what has been written since the last line end.
    open_line: String,
    /// The lines of a paste that no question has taken yet.
    pasted: VecDeque<String>,
    hold: screen::Hold,
    /// A warning of an endless loop in the program that is running, whose output may have pushed it off the screen.
    endless_loop: Option<Report>,
}

impl Console {
    pub fn new() -> Console {
        let started = Instant::now();
        let output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout());
        let streams = Streams {
            input: LineReader::new(Stdin),
            output,
            flushed: started,
            failure: None,
            open_line: String::new(),
            pasted: VecDeque::new(),
            hold: screen::Hold::default(),
            endless_loop: None,
        };
        Console {
            streams: Rc::new(streams.into()),
            keyboard: Rc::default(),
            reads_terminal: io::stdin().is_terminal(),
            writes_terminal: io::stdout().is_terminal(),
            has_colours: terminal::wants_colour(&io::stdout()),
            has_input: true,
            shows_warnings: io::stdout().is_terminal() && io::stderr().is_terminal(),
            arguments: Vec::new(),
            started,
        }
    }

    pub fn with_arguments(&self, words: Vec<String>) -> Console {
        Console { arguments: words.iter().map(|word| normalize(word).into()).collect(), ..self.clone() }
    }

    pub fn without_input(&self) -> Console {
        Console { has_input: false, reads_terminal: false, ..self.clone() }
    }

    pub fn without_warnings(&self) -> Console {
        Console { shows_warnings: false, ..self.clone() }
    }

    /// Compiles for a run, and shows the warnings first if somebody is there to read them.
    pub fn compile(
        &self,
        interpreter: &mut Interpreter,
        script: Script,
        mode: Mode,
    ) -> Result<Compiled, Report> {
        self.streams.borrow_mut().endless_loop = None;
        if !self.shows_warnings || script.is_bundled {
            return interpreter.compile(script, mode, Purpose::Run);
        }
        interpreter.loader().compile_with_warnings(script, mode, self)
    }

    /// Prints for the command itself. A failure shows when the command ends.
    pub fn print(&self, text: &str) {
        if let Err(failure) = self.clone().write(text) {
            self.streams.borrow_mut().failure = Some(failure);
        }
    }

    /// Prints a line on standard error, after all the output so far.
    pub fn remark(&self, line: &str) {
        self.finish_line();
        self.streams.borrow_mut().flush_quietly();
        let _ = writeln!(io::stderr(), "{}", line.trim_end());
    }

    pub fn report(&self, report: &Report) {
        let text = report.render_within(terminal::wants_colour(&io::stderr()), terminal::error_width());
        match report.kind() {
            ErrorKind::OutputClosed => {}
            // The terminal has just echoed `^C`.
            ErrorKind::Interrupted if self.reads_terminal => self.remark(&format!("\n{text}")),
            _ => self.remark(&text),
        }
        let earlier = std::mem::replace(
            &mut self.streams.borrow_mut().endless_loop,
            report.first_with_code(ENDLESS_LOOP),
        );
        if let Some(warning) = earlier.filter(|_| report.kind() == ErrorKind::Interrupted) {
            self.report(&warning);
        }
    }

    /// Writes what moves the cursor, and leaves it at the start of a line.
    pub fn draw(&self, text: &str) {
        self.print(text);
        self.streams.borrow_mut().open_line.clear();
    }

    /// On a terminal, goes to a new line unless it is at the start of one.
    pub fn finish_line(&self) {
        if self.writes_terminal && !self.streams.borrow().open_line.is_empty() {
            self.print("\n");
        }
    }

    pub fn flush(&self) -> io::Result<()> {
        let mut streams = self.streams.borrow_mut();
        streams.take_failure()?;
        streams.output.flush()
    }
}

impl Streams {
    fn take_failure(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn flush_quietly(&mut self) {
        self.flushed = Instant::now();
        if let Err(failure) = self.output.flush() {
            self.failure = Some(failure);
        }
    }
}

impl Host for Console {
    fn write(&mut self, text: &str) -> io::Result<()> {
        let mut streams = self.streams.borrow_mut();
        streams.take_failure()?;
        streams.output.write_all(text.as_bytes())?;
        if !self.writes_terminal {
            return Ok(());
        }
        streams.hold.note_written(text);
        if text.contains('\n') {
            streams.open_line.clear();
        }
        let room = LONGEST_QUESTION.saturating_sub(streams.open_line.len());
        streams.open_line.extend(text.rsplit('\n').next().unwrap_or_default().chars().take(room));
        streams.output.flush()
    }

    fn ask(&mut self, question: &str, max_bytes: usize) -> io::Result<Option<String>> {
        self.lend_keyboard();
        self.put_question(question, max_bytes)
    }

    fn read_line(&mut self, max_bytes: usize) -> io::Result<Option<String>> {
        if !self.has_input {
            return Ok(None);
        }
        let mut streams = self.streams.borrow_mut();
        if streams.input.may_block() {
            streams.flush_quietly();
        }
        let line = streams.input.next_line(max_bytes)?;
        if self.reads_terminal && line.is_some() {
            streams.open_line.clear();
            streams.hold.note_written("\n");
        }
        Ok(line)
    }

    fn arguments(&self) -> Vec<String> {
        self.arguments.clone()
    }

    fn is_interactive(&self) -> bool {
        self.reads_terminal
    }

    fn read_file(&mut self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        files::read(path, max_bytes)
    }

    fn write_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        files::write(path, text.as_bytes())
    }

    fn identify(&self, path: &Path) -> PathBuf {
        files::identify(path)
    }

    fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn pause(&mut self, seconds: f64) -> bool {
        if self.writes_terminal {
            std::thread::sleep(Duration::from_secs_f64(seconds));
        }
        self.writes_terminal
    }

    fn screen_size(&self) -> Option<(usize, usize)> {
        (self.reads_terminal && self.writes_terminal)
            .then(terminal::size)
            .map(|size| (size.rows, size.columns))
    }

    fn has_colours(&self) -> bool {
        self.has_colours
    }

    fn clear_screen(&mut self) -> bool {
        if self.has_colours {
            self.clear();
        }
        self.has_colours
    }

    fn move_cursor(&mut self, row: usize, column: usize) -> bool {
        if self.has_colours {
            self.place_cursor(row, column);
        }
        self.has_colours
    }

    fn read_key(&mut self, seconds: f64) -> io::Result<Option<String>> {
        self.next_key(seconds)
    }

    fn show_drawing(&mut self, drawing: &Drawing) {
        self.print_drawing(drawing);
    }

    fn end_run(&mut self) {
        self.release_screen();
    }

    fn is_interrupted(&mut self) -> bool {
        let mut streams = self.streams.borrow_mut();
        if !streams.output.buffer().is_empty() && streams.flushed.elapsed() > LONGEST_DELAY {
            streams.flush_quietly();
        }
        interrupt::is_requested()
    }
}

impl Audience for Console {
    fn print(&self, text: &str) {
        Console::print(self, text);
    }

    fn report(&self, report: &Report) {
        Console::report(self, report);
    }
}
