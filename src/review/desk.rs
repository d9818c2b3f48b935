//! Answers the page's requests, from the folder as it is at that moment.

use std::path::PathBuf;

use axum::http::StatusCode;
use serde_json::json;

use super::actions::{self, Action};
use super::form::Form;
use super::pages::{self, Scene};
use super::queue::queue;
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::World;
use crate::grade::corrections::Edit;
use crate::grade::{Class, Gradebook, Marks, grade_again};

const STYLE: &str =
    concat!(include_str!("../../templates/grade/parts.css"), include_str!("../../templates/review/page.css"));
const SCRIPT: &str = include_str!("../../templates/review/page.js");

pub struct Desk {
    folder: PathBuf,
    world: World,
    is_confined: bool,
    /// What would undo each decision of this sitting, the latest last.
    history: Vec<Action>,
}

pub struct Reply {
    pub status: StatusCode,
    pub media_type: &'static str,
    pub body: String,
}

/// What the page is told of an action that has gone through.
struct Done {
    message: String,
    next: String,
}

impl Reply {
    pub fn plain(status: StatusCode, text: &str) -> Reply {
        Reply { status, media_type: "text/plain", body: text.into() }
    }

    fn ok(media_type: &'static str, body: impl Into<String>) -> Reply {
        Reply { status: StatusCode::OK, media_type, body: body.into() }
    }
}

impl Desk {
    pub fn new(folder: PathBuf, world: World, is_confined: bool) -> Desk {
        Desk { folder, world, is_confined, history: Vec::new() }
    }

    pub fn show(&self, path: &str, query: &Form) -> Reply {
        match path {
            "stile.css" => Reply::ok("text/css", STYLE),
            "pagina.js" => Reply::ok("text/javascript", SCRIPT),
            _ => match self.page(path, query) {
                Ok(Some(page)) => Reply::ok("text/html", page),
                Ok(None) => Reply::plain(StatusCode::NOT_FOUND, "Questa pagina non c'è."),
                Err(problem) => {
                    Reply { status: StatusCode::CONFLICT, ..Reply::ok("text/html", pages::trouble(&problem)) }
                }
            },
        }
    }

    fn page(&self, path: &str, query: &Form) -> Result<Option<String>, Diagnostic> {
        let mut book = Gradebook::open(&self.folder)?;
        let marks = book.marks()?;
        // The teacher may have typed in the file, or closed what kept a report from being written.
        let problems = book.refresh(&marks.class);
        let scene = Scene {
            marks: &marks,
            corrections: &book.corrections()?,
            settled_files: book.settled_files(),
            problems,
            undoable: self.history.last().map(|action| action.description.as_str()),
            history: self.history.len(),
        };
        Ok(scene.page(path, query))
    }

    pub fn act(&mut self, path: &str, form: &Form) -> Reply {
        let done = match path {
            "decidi" => self.decide(|_, marks| actions::mark(&marks.class, form)),
            "assegna" => self.decide(|book, marks| actions::place(book, &marks.class, form)),
            "recupera" => self.decide(|_, marks| actions::restore(marks, form)),
            "annulla" => self.undo(form),
            "dimentica" => self.forget_lost(form),
            _ => return Reply::plain(StatusCode::NOT_FOUND, "Questa azione non c'è."),
        };
        match done {
            Ok(Done { message, next }) => {
                Reply::ok("application/json", json!({"messaggio": message, "vai": next}).to_string())
            }
            Err(problem) => {
                let verb = if path == "annulla" { "annullato" } else { "salvato" };
                Reply::plain(StatusCode::CONFLICT, &format!("Non ho {verb}: {}", pages::sentence(&problem)))
            }
        }
    }

    fn decide(
        &mut self,
        asked: impl FnOnce(&Gradebook, &Marks) -> Result<Action, Diagnostic>,
    ) -> Result<Done, Diagnostic> {
        let mut book = Gradebook::open(&self.folder)?;
        let marks = book.marks()?;
        let action = asked(&book, &marks)?;
        let place = queue(&marks.class).iter().position(|stop| stop.is_at(&action.page));
        let edits = book.decide(&action.edits)?;
        let class = self.follow_up(book, &edits);
        let next = match (&class, place) {
            (Ok(class), Some(place)) => next_stop(class, place),
            _ => action.page.clone(),
        };
        let message = format!("Salvato. {}.{}", action.description, remark_on(&class));
        self.history.push(Action { edits, ..action });
        Ok(Done { message, next })
    }

    fn undo(&mut self, form: &Form) -> Result<Done, Diagnostic> {
        if form.field("quante") != self.history.len().to_string() {
            return Err(Diagnostic::usage("nel frattempo hai deciso altro in un'altra scheda")
                .help("guarda qual è l'ultima decisione"));
        }
        let action = self.history.last().ok_or_else(|| Diagnostic::usage("non c'è niente da annullare"))?;
        let mut book = Gradebook::open(&self.folder)?;
        let edits = book.decide(&action.edits)?;
        let remark = remark_on(&self.follow_up(book, &edits));
        let done = Done {
            message: format!("Annullato. {}.{remark}", action.description),
            next: action.page.clone(),
        };
        self.history.pop();
        Ok(done)
    }

    fn forget_lost(&self, form: &Form) -> Result<Done, Diagnostic> {
        let mut book = Gradebook::open(&self.folder)?;
        let marks = book.marks()?;
        book.forget(&marks.lost);
        book.refresh(&marks.class);
        Ok(Done { message: "Vale quello che c'è in correzioni.csv.".into(), next: form.page() })
    }

    /// Brings the marks up to date after `edits`, and grades a file that they have placed. The next page
    /// shows any report that could not be written.
    fn follow_up(&self, book: Gradebook, edits: &[Edit]) -> Result<Class, Report> {
        let class = refreshed(book);
        let Some(Edit::File { file, .. }) = edits.first() else { return class };
        grade_again(&self.folder, file, self.world.clone(), self.is_confined)?;
        refreshed(Gradebook::open(&self.folder)?)
    }
}

/// It takes the book, so that the folder is free afterwards for grading to open.
fn refreshed(mut book: Gradebook) -> Result<Class, Report> {
    let class = book.marks()?.class;
    book.refresh(&class);
    Ok(class)
}

/// The decision is on the disk by now, so a failure to follow it up is only a remark.
fn remark_on(followed_up: &Result<Class, Report>) -> String {
    match followed_up {
        Ok(_) => String::new(),
        Err(report) => format!(" Ma i voti non sono aggiornati: {}", pages::sentence(report.diagnostic())),
    }
}

/// What has taken the place of the stop that was just settled, or else the first that is left.
fn next_stop(class: &Class, place: usize) -> String {
    let stops = queue(class);
    stops.get(place).or(stops.first()).map_or("classe".into(), |stop| stop.link())
}
