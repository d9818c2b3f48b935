//! `assist`'s answers in the editor's terms.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Answer, Browser, Code, Console, Page};
use crate::assist::colours::classified;
use crate::assist::positions::{Position, Positions};
use crate::assist::{self, Completion, Document, Entry, Role, fix_title, session};
use crate::diagnostic::{Diagnostic, ErrorKind, Report};
use crate::source::{SourceFile, normalize};
use crate::syntax::layout;

#[derive(Deserialize)]
pub struct Cursor {
    code: Code,
    position: Position,
}

pub struct View {
    document: Document,
    offset: usize,
}

/// Each piece as its start, its end and its class, in UTF-16 units.
pub fn colours(text: &str) -> Json {
    let (mut done, mut units) = (0, 0);
    let mut units_to = |offset: usize| {
        units += text[done..offset].encode_utf16().count();
        done = offset;
        units
    };
    let pieces = classified(text).into_iter();
    pieces.map(|(range, class)| json!([units_to(range.start), units_to(range.end), class])).collect()
}

/// Whether the REPL should run an entry, or wait for more lines.
pub fn is_whole(text: &str) -> bool {
    Entry::default().add_line(text)
}

pub fn problems<B: Browser>(code: &Code, console: &Console<B>) -> Answer {
    let document = Document::open(code.script(), &mut console.clone())?;
    let positions = Positions::new(&code.text, document.file());
    let placed = |problem: &Diagnostic| {
        let fix = problem.fix.as_ref().map(|(span, text)| {
            let title = fix_title(document.file().slice(*span), text);
            json!({ "title": title, "range": positions.span(*span), "text": text })
        });
        json!({
            "range": problem.span.map(|span| positions.span(span)),
            "isWarning": problem.kind == ErrorKind::Warning,
            "message": problem.message,
            "help": problem.help,
            "fix": fix,
        })
    };
    Ok(document.diagnostics().iter().map(placed).collect())
}

/// The names that a program's top level declares.
pub fn names<B: Browser>(code: &Code, console: &Console<B>) -> Answer {
    let document = Document::open(code.script(), &mut console.clone())?;
    Ok(document.outline().iter().map(|symbol| symbol.name.as_str()).collect())
}

pub fn formatted(code: &Code) -> Answer {
    let file = SourceFile::loose(&code.name, normalize(&code.text).into());
    let text = layout::formatted(&file).map_err(|problem| Report::in_file(problem, &file.into()))?;
    Ok(text.into())
}

impl<B: Browser> Page<B> {
    /// The instance that has run a program knows its names too.
    pub(super) fn view(
        &self,
        Cursor { code, position }: &Cursor,
        console: &Console<B>,
    ) -> Result<View, Report> {
        let names = self.session.as_ref().map(|last_run| session::symbols(&last_run.interpreter));
        let document =
            Document::open(code.script(), &mut console.clone())?.in_session(names.unwrap_or_default());
        Ok(View { offset: Positions::new(&code.text, document.file()).offset(*position), document })
    }
}

impl View {
    fn before(&self) -> &str {
        &self.document.file().text[..self.offset]
    }

    pub fn completions(&self) -> Json {
        let item = |Completion { word, role, signature, help }| {
            let kind = match role {
                Role::Variable | Role::Parameter => "variable",
                Role::Constant => "constant",
                Role::Function => "function",
                Role::Structure => "class",
                Role::Field => "property",
                Role::Module => "namespace",
                Role::Section | Role::Keyword => "keyword",
            };
            json!({ "word": word, "kind": kind, "signature": signature.map(ToString::to_string), "help": help })
        };
        self.document.completions(self.before(), self.offset).into_iter().map(item).collect()
    }

    pub fn help(&self) -> Json {
        let help = self.document.help(self.offset);
        help.map(|help| json!({ "heading": help.heading, "text": help.text, "example": help.example })).into()
    }

    /// The open call's signature in three pieces, with the parameter that is being written in the middle.
    pub fn signature(&self) -> Json {
        let call = assist::open_call(self.before());
        let Some(help) = call.and_then(|call| self.document.call_help(&call, self.offset)) else {
            return Json::Null;
        };
        let (label, places) = help.signature.written();
        let active = help.parameter.and_then(|parameter| places.get(parameter)).cloned().unwrap_or_default();
        json!([label[..active.start], label[active.clone()], label[active.end..]])
    }
}
