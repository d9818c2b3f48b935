//! What the editor offers while a line is typed: completions, a signature, and colours.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::{Context, Helper};

use super::highlight::{DIM, coloured, highlight};
use super::{commands, editor};
use crate::builtins::{self, SIGNATURES};
use crate::interpreter::Interpreter;
use crate::runtime::{Value, Vm};
use crate::syntax::keywords;
use crate::syntax::tokens::{Kind, tokens};

/// How many dots deep the fields of a variable are known exactly.
const FIELD_DEPTH: usize = 2;

/// What the session held when the entry began.
pub struct Assistant {
    /// Each name, and each path such as `partita.tavolo`, with its signature if it is a function.
    paths: BTreeMap<String, Option<String>>,
    /// The fields of all structures, for when the value before the dot is not a plain path.
    fields: BTreeSet<String>,
    colour: bool,
}

impl Assistant {
    pub fn new(interpreter: &Interpreter, colour: bool) -> Assistant {
        let program = &interpreter.vm.program;
        let fields = (0..program.shapes.len() as u32)
            .flat_map(|shape| program.field_names(shape))
            .map(String::from)
            .collect();
        let mut assistant = Assistant { paths: BTreeMap::new(), fields, colour };
        for (name, _, value) in interpreter.variables() {
            assistant.learn(&interpreter.vm, name.into(), value, FIELD_DEPTH);
        }
        assistant
    }

    fn learn(&mut self, vm: &Vm, path: String, value: Value, depth: usize) {
        for (field, inner) in vm.fields(value).into_iter().filter(|_| depth > 0) {
            self.learn(vm, format!("{path}.{field}"), inner, depth - 1);
        }
        self.paths.insert(path, vm.signature(value).map(ToString::to_string));
    }

    pub fn paint(&self, code: &str) -> String {
        if self.colour { highlight(code) } else { code.into() }
    }

    /// The words that could finish `path`, whose last part they replace.
    fn candidates<'a>(&'a self, path: &str) -> BTreeSet<&'a str> {
        let (owner, start) =
            path.rsplit_once('.').map_or((None, path), |(owner, start)| (Some(owner), start));
        let known = self
            .paths
            .keys()
            .filter_map(|known| known.strip_prefix(&path[..path.len() - start.len()]))
            .filter(|word| !word.contains('.'));
        let others: Vec<&str> = match owner {
            None => SIGNATURES.iter().map(|signature| &*signature.name).chain(keywords::all()).collect(),
            Some(owner) if self.paths.contains_key(owner) && owner.matches('.').count() < FIELD_DEPTH => {
                Vec::new()
            }
            Some(_) => self.fields.iter().map(String::as_str).collect(),
        };
        known.chain(others).filter(|word| word.starts_with(start)).collect()
    }
}

/// The name, with any dots in it, that `text` ends with.
fn last_path(text: &str) -> &str {
    &text[text.trim_end_matches(|c| c == '.' || unicode_ident::is_xid_continue(c)).len()..]
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = &line[..cursor];
        let pair = |word: &str| Pair { display: word.into(), replacement: word.into() };
        let path = last_path(typed);
        if typed.starts_with(":carica ") || typed.starts_with(":salva ") {
            return FilenameCompleter::new().complete_path(line, cursor);
        }
        if typed.strip_prefix(':') == Some(path) {
            return Ok((1, commands::names().filter(|name| name.starts_with(path)).map(pair).collect()));
        }
        if path.is_empty() {
            return Ok((cursor, vec![pair(editor::INDENT)]));
        }
        let start = cursor - path.rsplit('.').next().map_or(0, str::len);
        Ok((start, self.candidates(path).into_iter().map(pair).collect()))
    }
}

/// Only to be read: the right arrow does not insert it.
pub struct SignatureHint(String);

impl Hint for SignatureHint {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = SignatureHint;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<SignatureHint> {
        let mut open = Vec::new();
        for token in tokens(line, 0).filter(|token| token.kind == Kind::Symbol && cursor == line.len()) {
            match token.text {
                "(" => open.push(last_path(&line[..token.start])),
                ")" => _ = open.pop(),
                _ => {}
            }
        }
        let callee = open.into_iter().rfind(|callee| !callee.is_empty())?;
        let builtin = || Some(builtins::find(callee)?.signature.to_string());
        Some(SignatureHint(format!("   # {}", self.paths.get(callee).cloned().unwrap_or_else(builtin)?)))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        self.paint(line).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        if self.colour { coloured(hint, DIM).into() } else { hint.into() }
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.colour && kind != CmdKind::MoveCursor
    }
}

impl rustyline::validate::Validator for Assistant {}
impl Helper for Assistant {}
