//! `gioco impara`: shows a lesson, checks its file whenever that changes, and answers to keys.

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::limits::{Limits, usual_seed};
use super::outcome::Outcome;
use super::run::run_once;
use crate::course::desk::Desk;
use crate::course::{Course, findings, is_a_pass, pages};
use crate::diagnostic::{Diagnostic, ErrorKind, Report};
use crate::interpreter::Script;
use crate::publish::screen::Screen;
use crate::resolve::Mode;
use crate::runtime::Host;
use crate::system::console::Console;
use crate::system::{files, interrupt, terminal};

/// How often the file is looked at. Its text is compared, which suits every editor's way of saving.
const GLANCE_SECONDS: f64 = 0.2;
/// Longer lines are hard to read, however wide the terminal is.
const WIDEST_TEXT: usize = 88;
/// The most bytes of a line of input that stands for a key.
const LONGEST_KEY: usize = 100;
const KEYS: [(&str, &str); 7] = [
    ("s", "suggerimento"),
    ("e", "esegui"),
    ("t", "testo"),
    ("l", "elenco"),
    ("p", "prossima"),
    ("i", "indietro"),
    ("q", "esci"),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Dove tenere i tuoi programmi e i progressi; di solito `lezioni`
    #[arg(value_name = "CARTELLA")]
    folder: Option<PathBuf>,
    /// Apre la lezione con questo numero
    #[arg(long = "lezione", value_name = "N")]
    lesson: Option<NonZeroUsize>,
    /// Segue un altro corso: un file di esercizi, o una cartella con un file per capitolo
    #[arg(long = "corso", value_name = "PERCORSO")]
    course: Option<PathBuf>,
}

struct Tutor<'a> {
    course: Course,
    desk: Desk,
    console: Console,
    limits: &'a Limits,
    place: usize,
    file: PathBuf,
    /// The file as it was when it was last checked.
    seen: Option<Sighting>,
}

/// A file's text, or why it could not be read.
type Sighting = Result<String, String>;

fn sighting(work: &Result<Script, Diagnostic>) -> Sighting {
    match work {
        Ok(script) => Ok(script.text.clone()),
        Err(problem) => Err(problem.message.clone()),
    }
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    let here = Desk::is_in(Path::new(".")).then(PathBuf::new);
    let folder = arguments.folder.clone().or(here).unwrap_or("lezioni".into());
    let mut desk = Desk::open(&folder, arguments.course.as_deref())?;
    let source = arguments.course.clone().or_else(|| desk.course());
    let mut course = Course::open(source.as_deref(), limits.world(Vec::new()), limits.options(usual_seed))?;
    if !desk.has_kept_progress() {
        course.find_passed(&mut desk)?;
    }
    let place = arguments.lesson.map_or_else(|| desk.resume(&course.lessons), |number| number.get() - 1);
    if place >= course.lessons.len() {
        return Err(Diagnostic::usage(format!("le lezioni vanno da 1 a {}", course.lessons.len())).into());
    }
    let mut tutor =
        Tutor { course, desk, console: console.clone(), limits, place, file: folder.clone(), seen: None };
    let outcome = tutor.teach();
    console.release_screen();
    // Ctrl-C is as good a way to leave as `q`.
    if let Err(report) = outcome
        && report.kind() != ErrorKind::Interrupted
    {
        return Err(report);
    }
    let named = match &arguments.folder {
        Some(folder) => format!(" {}", files::as_typed(folder)),
        None => String::new(),
    };
    console.print(&format!("\nA presto! Per riprendere da qui: gioco impara{named}\n"));
    Ok(0)
}

impl Tutor<'_> {
    fn screen(&self) -> Screen {
        let columns = terminal::size().columns.saturating_sub(1).min(WIDEST_TEXT);
        Screen { columns, has_colours: self.console.has_colours() }
    }

    fn teach(&mut self) -> Result<(), Report> {
        self.open(self.place)?;
        loop {
            self.check_if_changed()?;
            self.desk.save()?;
            if let Some(key) = self.next_key()?
                && self.obey(&key.to_lowercase())?.is_break()
            {
                return Ok(());
            }
        }
    }

    /// Away from a keyboard each line of the input is a key, and its end is `q`.
    fn next_key(&mut self) -> Result<Option<String>, Diagnostic> {
        let key = match self.console.read_key(GLANCE_SECONDS) {
            Err(cause) if cause.kind() == io::ErrorKind::Unsupported => {
                self.console.read_line(LONGEST_KEY).map(|line| Some(line.unwrap_or("q".into()).trim().into()))
            }
            key => key,
        };
        // A keyboard that cannot be read any more has been closed.
        match key {
            Ok(key) if !interrupt::is_requested() => Ok(key),
            _ => Err(Diagnostic::interrupted()),
        }
    }

    fn obey(&mut self, key: &str) -> Result<ControlFlow<()>, Report> {
        let (lessons, screen) = (&self.course.lessons, self.screen());
        let lesson = &lessons[self.place];
        match key {
            "q" => return Ok(ControlFlow::Break(())),
            "invio" | "" if !self.desk.is_passed(lesson) => {
                self.say(&screen.paragraph(
                    "",
                    "Questa lezione non è ancora superata. Hai salvato il file? Per saltarla premi `p`.",
                ));
            }
            "invio" | "" => {
                let mut places = (self.place..lessons.len()).chain(0..self.place);
                let next = places.find(|&place| !self.desk.is_passed(&lessons[place]));
                match next {
                    Some(next) => self.open(next)?,
                    None => return Ok(ControlFlow::Break(())),
                }
            }
            "p" | "destra" => self.open((self.place + 1).min(lessons.len() - 1))?,
            "i" | "sinistra" => self.open(self.place.saturating_sub(1))?,
            "t" => self.open(self.place)?,
            "l" => self.say(&pages::list(screen, lessons, self.place, &self.desk)),
            "s" => {
                let revealed = self.desk.hint(lesson);
                self.say(&pages::hints(screen, revealed, &lesson.task));
            }
            "e" => self.run_file(),
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn say(&self, page: &str) {
        self.console.print(&format!("\n{page}"));
        self.show_keys();
    }

    fn show_keys(&self) {
        self.console.print(&format!("\n{}", pages::keys(self.screen(), &KEYS)));
    }

    fn open(&mut self, place: usize) -> Result<(), Report> {
        let prepared = self.course.prepared(place)?;
        let screen = self.screen();
        let lesson = &self.course.lessons[place];
        self.file = self.desk.start(place, lesson)?;
        self.place = place;
        self.seen = None;
        if !self.console.clear_screen() {
            self.console.print("\n");
        }
        self.console.print(&pages::lesson(screen, &self.course.lessons, place, &prepared, &self.desk));
        let invitation = format!(
            "Apri `{}` in un editor, come Blocco note: lo controllo ogni volta che lo salvi (Ctrl-S). Per eseguirlo premi `e` qui.",
            self.file.display()
        );
        self.console.print(&screen.paragraph("", &invitation));
        // Nobody needs to be told that the starter is not the answer.
        if lesson.task.has_answers && self.read().is_ok_and(|work| work.text == lesson.starter()) {
            self.seen = Some(Ok(lesson.starter()));
            self.show_keys();
        }
        Ok(())
    }

    fn read(&self) -> Result<Script, Diagnostic> {
        Script::read(&mut self.console.clone(), &self.file)
    }

    fn check_if_changed(&mut self) -> Result<(), Report> {
        if self.seen == Some(sighting(&self.read())) {
            return Ok(());
        }
        // An editor may be halfway through saving it.
        self.console.pause(GLANCE_SECONDS / 2.0);
        let work = self.read();
        let now = Some(sighting(&work));
        if self.seen == now {
            return Ok(());
        }
        self.seen = now;
        self.console.print(&format!("\n{}\n", "─".repeat(self.screen().columns)));
        match work {
            Ok(work) => self.check(work)?,
            Err(problem) if self.file.exists() => self.console.report(&problem.into()),
            Err(_) => self.console.print("Il file non c'è più. Premi t per riaverlo com'era all'inizio.\n"),
        }
        self.show_keys();
        Ok(())
    }

    fn check(&mut self, work: Script) -> Result<(), Report> {
        let verdict = self.course.check(self.place, &work)?;
        let screen = self.screen();
        let lesson = &self.course.lessons[self.place];
        if is_a_pass(&verdict) {
            self.desk.pass(lesson);
            self.console.print(&pages::passed(screen, &self.course.lessons, &self.desk));
            return Ok(());
        }
        self.console.print(&pages::not_yet(screen));
        let problems = findings::problems_in(work, &mut self.console);
        let verdict = findings::for_a_beginner(&lesson.task, verdict);
        self.console.print(&pages::blocks(screen, &findings::of(&lesson.task, &verdict, problems.as_ref())));
        if let Some(report) = &problems {
            self.console.report(report);
        }
        Ok(())
    }

    /// Ctrl-C stops the program, and not the course.
    fn run_file(&mut self) {
        let line = "─".repeat(self.screen().columns);
        self.console.print(&format!("\n{line}\nEseguo il tuo programma. Ctrl-C lo ferma.\n\n"));
        let script = self.read().map_err(Report::from);
        if let Err(report) =
            script.and_then(|script| run_once(script, Mode::Script, &[], self.limits, &self.console))
        {
            self.console.report(&report);
        }
        interrupt::clear();
        self.console.finish_line();
        self.console.drop_pasted_lines();
        self.show_keys();
    }
}
