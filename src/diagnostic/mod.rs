//! What went wrong, where, and how to mend it.
//!
//! Every stage makes [`Diagnostic`]s, which hold only spans. At the edge of the library they are
//! joined with their source text into a [`Report`], which is a miette diagnostic.

mod audience;
pub mod fault;
pub mod io;
pub mod italian;
pub mod limits;
mod render;
mod report;
pub mod spelling;
pub mod stack;
pub mod table;
pub mod text;

pub use audience::Audience;
pub(crate) use fault::failure;
pub use report::Report;

use crate::source::Span;

/// Why a run or a check ended badly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A remark that does not stop the script.
    Warning,
    /// A mistake in the script or its input. This is the only kind that `tenta` catches.
    Script,
    /// A wrong request, such as an unreadable file or an unknown `parametro`.
    Usage,
    /// A limit on steps, memory, depth or size.
    Limit,
    /// The host asked to stop.
    Interrupted,
    /// Nobody reads the output any more.
    OutputClosed,
    /// The script called `esci`. That is how a run may end, and a failure only where a result was due.
    Exited,
}

impl ErrorKind {
    /// The status with which the `gioco` command exits.
    pub fn exit_status(self) -> u8 {
        match self {
            Self::Warning | Self::OutputClosed => 0,
            Self::Script | Self::Exited => 1,
            Self::Usage => 2,
            Self::Limit => 3,
            Self::Interrupted => 130,
        }
    }

    /// The code of a problem that has none of its own.
    fn code(self) -> Option<&'static str> {
        match self {
            Self::Warning | Self::Script | Self::Exited => None,
            Self::Usage => Some("uso-sbagliato"),
            Self::Limit => Some(limits::CODE),
            Self::Interrupted => Some("interruzione"),
            Self::OutputClosed => Some("uscita-chiusa"),
        }
    }
}

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// Boxed, so that a `Result` stays small on the paths that succeed.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub kind: ErrorKind,
    pub message: String,
    pub span: Option<Span>,
    /// Written under `span`.
    pub label: Option<String>,
    /// Other places in the same file that explain this one.
    pub also: Vec<(Span, String)>,
    pub help: Option<String>,
    /// The calls under way, innermost first.
    pub calls: Vec<CallSite>,
    /// Circumstances, a line each.
    pub notes: Vec<String>,
    /// The limit that was hit, if any.
    pub limit: Option<limits::Limit>,
    /// Names the problem more exactly than its kind does, in every release alike.
    pub code: Option<&'static str>,
    /// What to put in place of a piece of the source, where only one thing can have been meant.
    pub fix: Option<(Span, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallSite {
    pub function: std::sync::Arc<str>,
    pub span: Span,
}

impl Diagnostic {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            span: None,
            label: None,
            also: Vec::new(),
            help: None,
            calls: Vec::new(),
            notes: Vec::new(),
            limit: None,
            code: None,
            fix: None,
        }))
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Script, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Warning, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "esecuzione interrotta")
    }

    pub fn code(mut self, code: &'static str) -> Self {
        self.code = Some(code);
        self
    }

    /// Its own code, or else that of its kind.
    pub fn stable_code(&self) -> Option<&'static str> {
        self.code.or(self.kind.code())
    }

    /// Names it unless a more exact name is known.
    pub fn or_code(mut self, code: &'static str) -> Self {
        self.code.get_or_insert(code);
        self
    }

    pub fn fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some((span, replacement.into()));
        self
    }

    /// The fix that replaces what the problem points at.
    pub fn instead(self, replacement: impl Into<String>) -> Self {
        match self.span {
            Some(span) => self.fix(span, replacement),
            None => self,
        }
    }

    /// The same problem, where it need not stop the work.
    pub fn into_warning(mut self) -> Self {
        self.kind = ErrorKind::Warning;
        self
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    /// Points at `span` unless a more exact place is known.
    pub fn or_at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.also.push((span, label.into()));
        self
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        self.maybe_help(Some(help.into()))
    }

    pub fn maybe_help(mut self, help: Option<String>) -> Self {
        if help.is_some() {
            self.help = help;
        }
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// A script error with a formatted message.
macro_rules! error {
    ($($format:tt)*) => { $crate::diagnostic::Diagnostic::error(format!($($format)*)) };
}
pub(crate) use error;
