//! The page's console, as the host of a run.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Browser, files};
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Audience, ErrorKind, Report};
use crate::picture::Drawing;
use crate::runtime::Host;
use crate::source::normalize;

/// How long output may wait to be shown, and a stop to be noticed.
const BEAT_SECONDS: f64 = 0.04;
/// With more events than this, they are sent before the beat.
const MAX_WAITING_EVENTS: usize = 2000;
/// Of output that has not been shown yet, only this much of the end is kept.
const KEPT_BYTES: usize = MIB / 2;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Event {
    Text {
        text: String,
    },
    /// Some output has been dropped here.
    Cut,
    Clear,
    Cursor {
        row: usize,
        column: usize,
    },
    Drawing {
        svg: String,
    },
    Problem {
        problem: Problem,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    /// As a terminal shows it, with colours.
    rendered: String,
    /// For a screen reader, which has no use for margins and underlining.
    spoken: String,
    /// The bare message, without its place.
    message: String,
    is_warning: bool,
    status: u8,
    file: Option<String>,
    line: Option<usize>,
}

impl Problem {
    pub fn of(report: &Report, width: Option<usize>) -> Problem {
        let (is_warning, position) = (report.kind() == ErrorKind::Warning, report.position());
        let place = position.map(|(_, line, _)| format!(" alla riga {line}")).unwrap_or_default();
        let help =
            report.diagnostic().help.as_ref().map(|help| format!(" Aiuto: {help}")).unwrap_or_default();
        Problem {
            rendered: report.render_within(true, width),
            spoken: format!("{}{place}: {report}.{help}", if is_warning { "Avviso" } else { "Errore" }),
            message: report.to_string(),
            is_warning,
            status: report.kind().exit_status(),
            file: position.map(|(file, ..)| file.into()),
            line: position.map(|(_, line, _)| line),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Need<'a> {
    Nothing,
    Line { question: &'a str },
    Key { seconds: f64 },
    Pause { seconds: f64 },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    /// The line or the key.
    answer: Option<String>,
    is_stopped: bool,
    size: (usize, usize),
}

#[derive(Default)]
struct State {
    events: Vec<Event>,
    /// Input that was given beforehand. With it a run is like one in a pipe.
    prepared: Option<VecDeque<String>>,
    arguments: Vec<String>,
    /// Rows and columns, if a person is watching, so that the run may wait.
    size: Option<(usize, usize)>,
    last_exchange: f64,
    is_stopped: bool,
}

/// Clones share the state.
pub struct Console<B>(Rc<RefCell<State>>, PhantomData<B>);

impl<B> Clone for Console<B> {
    fn clone(&self) -> Self {
        Console(Rc::clone(&self.0), PhantomData)
    }
}

impl<B: Browser> Console<B> {
    /// It has no input and never waits, so its events come with the answer.
    pub fn unattended() -> Self {
        Console(
            Rc::new(RefCell::new(State { prepared: Some(VecDeque::new()), ..State::default() })),
            PhantomData,
        )
    }

    /// For a run that someone is watching.
    pub fn attend(&self, size: (usize, usize), input: Option<&str>, arguments: &[String]) {
        let prepared = input.map(|input| normalize(input).lines().map(String::from).collect());
        let (arguments, last_exchange) = (arguments.to_vec(), B::seconds());
        self.0.replace(State { prepared, arguments, size: Some(size), last_exchange, ..State::default() });
    }

    pub fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut self.0.borrow_mut().events)
    }

    pub fn flush(&self) {
        self.exchange(Need::Nothing);
    }

    fn add(&self, event: Event) {
        self.0.borrow_mut().events.push(event);
    }

    /// Adds the event if there is a screen, and says whether there is.
    fn draw(&self, event: Event) -> bool {
        let has_screen = self.is_interactive();
        if has_screen {
            self.add(event);
        }
        has_screen
    }

    fn exchange(&self, need: Need) -> Option<String> {
        let reply = B::exchange(&json!({ "events": self.take_events(), "need": need }).to_string());
        let Reply { answer, is_stopped, size } = serde_json::from_str(&reply).expect("the worker replies");
        let state = &mut *self.0.borrow_mut();
        state.size = Some(size);
        state.last_exchange = B::seconds();
        state.is_stopped |= is_stopped;
        answer.map(|answer| normalize(&answer).into_owned())
    }
}

fn kept_end(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(KEPT_BYTES))..]
}

impl<B: Browser> Audience for Console<B> {
    fn print(&self, text: &str) {
        let events = &mut self.0.borrow_mut().events;
        let mut waiting = match events.pop_if(|event| matches!(event, Event::Text { .. })) {
            Some(Event::Text { text }) => text,
            _ => String::new(),
        };
        if waiting.len() + text.len() > 2 * KEPT_BYTES {
            waiting = kept_end(&[kept_end(&waiting), kept_end(text)].concat()).into();
            events.push(Event::Cut);
        } else {
            waiting.push_str(text);
        }
        events.push(Event::Text { text: waiting });
    }

    fn report(&self, report: &Report) {
        let width = self.0.borrow().size.map(|(_, columns)| columns);
        self.add(Event::Problem { problem: Problem::of(report, width) });
    }
}

impl<B: Browser> Host for Console<B> {
    fn write(&mut self, text: &str) -> io::Result<()> {
        self.print(text);
        Ok(())
    }

    fn read_line(&mut self, _max_bytes: usize) -> io::Result<Option<String>> {
        Ok(self.0.borrow_mut().prepared.as_mut().and_then(VecDeque::pop_front))
    }

    fn ask(&mut self, question: &str, _max_bytes: usize) -> io::Result<Option<String>> {
        let line = self.exchange(Need::Line { question });
        if self.is_interrupted() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(line) }
    }

    fn is_interactive(&self) -> bool {
        self.0.borrow().prepared.is_none()
    }

    fn arguments(&self) -> Vec<String> {
        self.0.borrow().arguments.clone()
    }

    fn read_file(&mut self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        files::read::<B>(path, max_bytes)
    }

    fn write_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        files::write::<B>(path, text)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        files::identify(path)
    }

    fn seconds(&self) -> f64 {
        B::seconds()
    }

    fn pause(&mut self, seconds: f64) -> bool {
        if self.is_interactive() {
            self.exchange(Need::Pause { seconds });
        }
        self.is_interactive()
    }

    fn screen_size(&self) -> Option<(usize, usize)> {
        self.0.borrow().size.filter(|_| self.is_interactive())
    }

    fn has_colours(&self) -> bool {
        self.is_interactive()
    }

    fn clear_screen(&mut self) -> bool {
        self.draw(Event::Clear)
    }

    fn move_cursor(&mut self, row: usize, column: usize) -> bool {
        self.draw(Event::Cursor { row, column })
    }

    fn read_key(&mut self, seconds: f64) -> io::Result<Option<String>> {
        if self.is_interactive() {
            Ok(self.exchange(Need::Key { seconds }))
        } else {
            Err(io::ErrorKind::Unsupported.into())
        }
    }

    fn show_drawing(&mut self, drawing: &Drawing) {
        if !drawing.is_empty() {
            self.add(Event::Drawing { svg: drawing.to_svg() });
        }
    }

    fn is_interrupted(&mut self) -> bool {
        self.0.borrow().is_stopped
    }

    fn catch_up(&mut self) {
        let state = self.0.borrow();
        let is_due =
            B::seconds() - state.last_exchange > BEAT_SECONDS || state.events.len() > MAX_WAITING_EVENTS;
        let is_watched = state.size.is_some();
        drop(state);
        if is_due && is_watched {
            self.flush();
        }
    }
}
