//! Editing one line at a terminal, with rustyline.
//!
//! The REPL and a script's questions share one editor, so keys typed ahead reach whichever asks next.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Context, Event, EventContext, EventHandler,
    KeyCode, KeyEvent, Modifiers, RepeatCount,
};

const HISTORY_ENTRIES: usize = 2000;

/// The keys that end the editing of a line. Those that move or delete do so only at its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Enter,
    AltEnter,
    Up,
    Down,
    Left,
    Right,
    Backspace,
    Delete,
}

pub struct Edited {
    /// Several lines, if they were pasted or found in the history.
    pub text: String,
    pub cursor: usize,
    pub key: Key,
}

pub enum Completions {
    /// Words to put in place of the line from an offset to the cursor.
    Words(usize, Vec<String>),
    Files,
}

/// The help that a line of code gets, and an answer to a question does not.
pub trait Aid {
    fn complete(&self, before: &str) -> Completions;
    /// Shown after the line, only to be read.
    fn hint(&self, line: &str, cursor: usize) -> String;
    /// What is found in the history replaces the line, which suits only an entry that has no others.
    fn allows_search(&self) -> bool;
    fn has_colours(&self) -> bool;
    fn paint(&self, line: &str) -> String;
}

pub struct Keyboard {
    editor: rustyline::Editor<Helper, FileHistory>,
    keys: Keys,
}

impl Keyboard {
    pub fn new() -> Option<Keyboard> {
        let config = Config::builder().max_history_size(HISTORY_ENTRIES).ok()?;
        let config = config.completion_type(CompletionType::List).completion_prompt_limit(u16::MAX.into());
        let (mut editor, keys) = (rustyline::Editor::with_config(config.build()).ok()?, Keys::default());
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(keys.clone())));
        Some(Keyboard { editor, keys })
    }

    /// `prompt` is plain and painted, and `start` the text on each side of the cursor. Without an aid only
    /// Enter ends the line. Gives `None` for Ctrl-D, and an `Interrupted` error for Ctrl-C.
    pub fn edit(
        &mut self,
        prompt: (&str, &str),
        start: (&str, &str),
        aid: Option<Box<dyn Aid>>,
    ) -> io::Result<Option<Edited>> {
        *self.keys.state() = KeyState {
            edits_code: aid.is_some(),
            allows_search: aid.as_ref().is_some_and(|aid| aid.allows_search()),
            last: None,
        };
        self.editor.set_helper(Some(Helper(aid)));
        match self.editor.readline_with_initial(&prompt, start) {
            Ok(text) => {
                let (key, cursor) = self.keys.state().last.unwrap_or((Key::Enter, text.len()));
                Ok(Some(Edited { cursor: text.floor_char_boundary(cursor), text, key }))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => Err(io::ErrorKind::Interrupted.into()),
            Err(ReadlineError::Io(cause)) => Err(cause),
            Err(other) => Err(io::Error::other(other)),
        }
    }

    /// Oldest first.
    pub fn history(&self) -> Vec<String> {
        self.editor.history().iter().cloned().collect()
    }

    /// A failure is ignored, since there is no such file the first time.
    pub fn load_history(&mut self, file: &Path) {
        let _ = self.editor.load_history(file);
    }

    /// A read-only home folder costs the history, not the session.
    pub fn remember(&mut self, entry: &str, file: Option<&Path>) {
        if let (Ok(true), Some(file)) = (self.editor.add_history_entry(entry), file) {
            let _ = self.editor.append_history(file);
        }
    }
}

/// Clones share their state, which is how the handler of keys reports back.
#[derive(Clone, Default)]
struct Keys(Arc<Mutex<KeyState>>);

#[derive(Default)]
struct KeyState {
    edits_code: bool,
    allows_search: bool,
    /// The key that ended the line, and where the cursor was.
    last: Option<(Key, usize)>,
}

impl Keys {
    fn state(&self) -> MutexGuard<'_, KeyState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ConditionalEventHandler for Keys {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let (before, after) = context.line().split_at(context.pos());
        let at_start = before.is_empty() || before.ends_with('\n');
        let at_end = after.is_empty() || after.starts_with('\n');
        let mut state = self.state();
        let key = match *event.get(0)? {
            KeyEvent(KeyCode::Char('R' | 'S'), Modifiers::CTRL) if !state.allows_search => {
                return Some(Cmd::Noop);
            }
            KeyEvent(KeyCode::Enter, Modifiers::ALT)
            | KeyEvent(KeyCode::Char('M' | 'J'), Modifiers::CTRL_ALT) => Key::AltEnter,
            KeyEvent(KeyCode::Enter, _) | KeyEvent(KeyCode::Char('M' | 'J'), Modifiers::CTRL) => Key::Enter,
            KeyEvent(KeyCode::Up, _) | KeyEvent(KeyCode::Char('P'), Modifiers::CTRL) => Key::Up,
            KeyEvent(KeyCode::Down, _) | KeyEvent(KeyCode::Char('N'), Modifiers::CTRL) => Key::Down,
            KeyEvent(KeyCode::Left, _) if at_start => Key::Left,
            KeyEvent(KeyCode::Right, _) if at_end => Key::Right,
            KeyEvent(KeyCode::Backspace, _) | KeyEvent(KeyCode::Char('H'), Modifiers::CTRL) if at_start => {
                Key::Backspace
            }
            KeyEvent(KeyCode::Delete, _) if at_end => Key::Delete,
            _ => return None,
        };
        if !state.edits_code && key != Key::Enter {
            return Some(Cmd::Noop);
        }
        state.last = Some((key, before.len()));
        Some(Cmd::AcceptLine)
    }
}

struct Helper(Option<Box<dyn Aid>>);

impl Helper {
    fn painter(&self) -> Option<&dyn Aid> {
        self.0.as_deref().filter(|aid| aid.has_colours())
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let a_blank = || Completions::Words(cursor, vec![" ".into()]);
        match self.0.as_ref().map_or_else(a_blank, |aid| aid.complete(&line[..cursor])) {
            Completions::Files => FilenameCompleter::new().complete_path(line, cursor),
            Completions::Words(start, words) => Ok((
                start,
                words.into_iter().map(|word| Pair { display: word.clone(), replacement: word }).collect(),
            )),
        }
    }
}

/// A hint that the right arrow does not insert.
struct ReadOnly(String);

impl Hint for ReadOnly {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = ReadOnly;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<ReadOnly> {
        Some(self.0.as_ref()?.hint(line, cursor)).filter(|hint| !hint.is_empty()).map(ReadOnly)
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        self.painter().map_or(line.into(), |aid| aid.paint(line).into())
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.painter().map_or(hint.into(), |_| format!("\x1B[2m{hint}\x1B[0m").into())
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.painter().is_some() && kind != CmdKind::MoveCursor
    }
}

impl rustyline::validate::Validator for Helper {}
impl rustyline::Helper for Helper {}
