//! Diagnostics joined with their source text.

use std::fmt::{self, Display};
use std::sync::Arc;

use miette::{LabeledSpan, MietteError, MietteSpanContents, Severity, SourceCode, SourceSpan, SpanContents};

use super::italian::grouped;
use super::render::ItalianHandler;
use super::{CallSite, Diagnostic, ErrorKind};
use crate::source::{SourceFile, Sources};

/// The longest cycle of calls that is recognised as a recursion.
const LONGEST_CYCLE: usize = 8;
/// The calls further out are only counted, so that the error itself stays on the screen.
const MAX_CALL_LINES: usize = 12;

/// One or more problems, in Italian, with the source text that they point at.
///
/// It is a [`miette::Diagnostic`]. `Display` gives the first message alone, and
/// [`render`](Report::render) the whole report.
#[derive(Clone, Debug)]
pub struct Report {
    diagnostic: Diagnostic,
    file: Option<Arc<SourceFile>>,
    /// The notes, which miette knows as advice, and then the further problems.
    related: Vec<Report>,
    is_note: bool,
}

impl Report {
    pub(crate) fn new(diagnostic: Diagnostic, sources: &Sources) -> Self {
        let notes =
            call_lines(&diagnostic.calls, sources).into_iter().chain(diagnostic.notes.iter().cloned());
        let related = notes.map(Self::note).collect();
        let file = diagnostic.span.and_then(|span| sources.file(span)).cloned();
        Self { diagnostic, file, related, is_note: false }
    }

    /// For a problem that was found before the run, and so has no calls.
    pub(crate) fn in_file(diagnostic: Diagnostic, file: &Arc<SourceFile>) -> Self {
        let file = diagnostic.span.map(|_| Arc::clone(file));
        Self { file, ..diagnostic.into() }
    }

    /// One report for several problems, if there are any.
    pub(crate) fn join(reports: impl IntoIterator<Item = Report>) -> Option<Self> {
        let mut reports = reports.into_iter();
        let mut first = reports.next()?;
        first.related.extend(reports);
        Some(first)
    }

    fn note(text: String) -> Self {
        Self { diagnostic: Diagnostic::warning(text), file: None, related: Vec::new(), is_note: true }
    }

    pub(crate) fn with_note(mut self, text: impl Into<String>) -> Self {
        let notes = self.related.iter().take_while(|related| related.is_note).count();
        self.related.insert(notes, Self::note(text.into()));
        self
    }

    pub(crate) fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// This problem and those reported with it.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &Report> {
        std::iter::once(self).chain(self.related.iter().filter(|related| !related.is_note))
    }

    /// The first problem with that code, without the others.
    pub(crate) fn first_with_code(&self, code: &str) -> Option<Report> {
        let found = self.problems().find(|problem| problem.code() == Some(code))?;
        Some(Report { related: Vec::new(), ..found.clone() })
    }

    /// The kind of the first problem.
    pub fn kind(&self) -> ErrorKind {
        self.diagnostic.kind
    }

    /// What names the first problem in every release, whatever becomes of its wording. `docs/errors.md` lists the codes.
    pub fn code(&self) -> Option<&'static str> {
        self.diagnostic.stable_code()
    }

    /// The file, line and column of the first problem. Both count from 1, and columns in characters.
    pub fn position(&self) -> Option<(&str, usize, usize)> {
        let file = self.file.as_ref()?;
        let (line, column) = file.position(file.range(self.diagnostic.span?).start);
        Some((&file.name, line, column))
    }

    /// The line and column at which the first problem's fix starts and ends, and what goes there.
    pub(crate) fn fix(&self) -> Option<([(usize, usize); 2], &str)> {
        let (file, (span, text)) = (self.file.as_ref()?, self.diagnostic.fix.as_ref()?);
        let range = file.range(*span);
        Some(([range.start, range.end].map(|offset| file.position(offset)), text))
    }

    /// The report as the `gioco` command prints it, with or without terminal colours.
    pub fn render(&self, colour: bool) -> String {
        self.render_within(colour, None)
    }

    pub(crate) fn render_within(&self, colour: bool, width: Option<usize>) -> String {
        fmt::from_fn(|f| miette::ReportHandler::debug(&ItalianHandler { colour, width }, self, f)).to_string()
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(diagnostic, &Sources::default())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.diagnostic.message)
    }
}

impl std::error::Error for Report {}

impl miette::Diagnostic for Report {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(Report::code(self)?))
    }

    fn severity(&self) -> Option<Severity> {
        Some(match self.kind() {
            _ if self.is_note => Severity::Advice,
            ErrorKind::Warning => Severity::Warning,
            _ => Severity::Error,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.diagnostic.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.file.as_deref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let (file, span) = (self.file.as_ref()?, self.diagnostic.span?);
        let primary = LabeledSpan::new_primary_with_span(self.diagnostic.label.clone(), file.range(span));
        let others = self.diagnostic.also.iter().filter(|(span, _)| file.contains(*span));
        let others = others.map(|(span, text)| LabeledSpan::at(file.range(*span), text));
        Some(Box::new(std::iter::once(primary).chain(others)))
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.related.iter().map(|related| related as &dyn miette::Diagnostic)))
    }
}

impl SourceCode for SourceFile {
    /// Gives the whole lines that the span touches.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (start, end) = (span.offset(), span.offset() + span.len());
        let lines = self.text.get(start..end).ok_or(MietteError::OutOfBounds)?.lines().count().max(1);
        let range = self.line_range(start).start..self.line_range(end).end;
        let line = self.position(range.start).0 - 1;
        let data = self.text[range.clone()].as_bytes();
        Ok(Box::new(MietteSpanContents::new_named(self.name.clone(), data, range.into(), line, 0, lines)))
    }
}

/// The chain of calls, a line each, with a recursion written once.
fn call_lines(mut calls: &[CallSite], sources: &Sources) -> Vec<String> {
    let mut lines = Vec::new();
    while !calls.is_empty() && lines.len() < MAX_CALL_LINES {
        let (length, rounds) = first_cycle(calls).unwrap_or((1, 1));
        lines.extend(calls[..length].iter().map(|call| call_line(call, sources)));
        match (length, rounds) {
            (_, 1) => {}
            (1, _) => lines.push(format!("… e così altre {} volte", grouped(rounds - 1))),
            _ => lines.push(format!("… e queste {length} chiamate altre {} volte", grouped(rounds - 1))),
        }
        calls = &calls[length * rounds..];
    }
    if !calls.is_empty() {
        lines.push(format!("… più in fuori, chiamate in corso: {}", grouped(calls.len())));
    }
    lines
}

/// The length of the shortest cycle that `calls` starts by repeating three times or more, and its rounds.
fn first_cycle(calls: &[CallSite]) -> Option<(usize, usize)> {
    (1..=LONGEST_CYCLE).find_map(|length| {
        let rounds = calls.chunks_exact(length).take_while(|round| *round == &calls[..length]).count();
        (rounds > 2).then_some((length, rounds))
    })
}

fn call_line(call: &CallSite, sources: &Sources) -> String {
    let function = match &*call.function {
        "" => "una funzione senza nome".into(),
        name => format!("`{name}`"),
    };
    match sources.place(call.span) {
        Some(place) => format!("dentro {function}, chiamata da {place}"),
        None => format!("dentro {function}"),
    }
}
