//! The screens of the review.

use std::collections::BTreeSet;
use std::path::Path;

use askama::Template;

use super::actions::{described, find_file};
use super::form::{Form, Shown};
use super::queue::{Member, Stop, file_key, file_link, group_of, queue, verdict_link};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::folded;
use crate::grade::corrections::{Corrections, Subject};
use crate::grade::report::code::Code;
use crate::grade::report::evidence::Evidence;
use crate::grade::report::remarks::Remarks;
use crate::grade::report::{excerpt, finished_page, spans};
use crate::grade::verdict::{Decision, Ruling, Shift, Status, Verdict};
use crate::grade::{Class, Graded, Marks, Unassigned, partly_called};
use crate::publish::number;
use crate::publish::pages::render;

/// More notes than this would take longer to look through than to type again.
const MAX_EARLIER_NOTES: usize = 12;
/// A member of a group has one line in its list.
const MAX_GIST_CHARS: usize = 160;

/// All that a screen may show.
pub struct Scene<'a> {
    pub marks: &'a Marks,
    pub corrections: &'a Corrections,
    pub settled_files: &'a [Unassigned],
    /// What could not be brought up to date.
    pub problems: Vec<Diagnostic>,
    /// The latest decision, in words.
    pub undoable: Option<&'a str>,
    /// How many decisions there are to undo.
    pub history: usize,
}

/// What goes inside the frame.
struct Screen {
    /// Its own address.
    link: String,
    content: String,
}

#[derive(Template)]
#[template(path = "review/frame.html")]
struct Frame<'a> {
    scene: &'a Scene<'a>,
    class: &'a Class,
    stops: Vec<Stop<'a>>,
    remarks: Remarks<'a>,
    /// This screen's own address.
    link: String,
    content: String,
}

#[derive(Template)]
#[template(path = "review/verdict.html")]
struct VerdictScreen<'a> {
    class: &'a Class,
    /// The one that was asked for comes first.
    members: Vec<Member<'a>>,
    first: Member<'a>,
    earlier_notes: Vec<EarlierNote>,
}

struct EarlierNote {
    text: String,
    points: Option<String>,
}

#[derive(Template)]
#[template(path = "review/file.html")]
struct FileScreen<'a> {
    class: &'a Class,
    file: &'a Unassigned,
}

#[derive(Template)]
#[template(path = "review/away.html")]
struct AwayScreen<'a> {
    class: &'a Class,
    students: &'a [&'a Graded],
}

#[derive(Template)]
#[template(path = "review/class.html")]
struct ClassScreen<'a> {
    class: &'a Class,
    is_done: bool,
    /// Each with what the teacher said of it.
    settled_files: Vec<(&'a Unassigned, String)>,
}

#[derive(Template)]
#[template(path = "review/trouble.html")]
struct Trouble {
    sentence: String,
}

/// A problem and its cure as running text.
pub fn sentence(problem: &Diagnostic) -> String {
    let help = problem.help.iter().map(|help| format!(" {}.", capitalised(help.trim_end_matches('.'))));
    format!("{}.{}", problem.message, help.collect::<String>())
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub fn trouble(problem: &Diagnostic) -> String {
    finished_page(&Trouble { sentence: capitalised(&sentence(problem)) })
}

impl Screen {
    fn new(link: String, template: &impl Template) -> Screen {
        Screen { link, content: render(template) }
    }
}

impl Scene<'_> {
    /// An address that is about something no longer there leads to what is next.
    pub fn page(&self, path: &str, query: &Form) -> Option<String> {
        let class = &self.marks.class;
        let (stops, remarks) = (queue(class), Remarks::on(class));
        let asked = match path {
            "" => None,
            "voto" => class.student(query.field("studente")).and_then(|graded| {
                Some(self.verdict_screen(Member { graded, verdict: graded.verdict(query.field("voce"))? }))
            }),
            "file" => find_file(&class.unassigned, query).map(|file| self.screen(&Stop::File(file))),
            "assenti" => {
                stops.iter().find(|stop| matches!(stop, Stop::Away(_))).map(|stop| self.screen(stop))
            }
            "classe" => Some(self.class_screen(stops.is_empty())),
            "segnalazioni" => (remarks.count() > 0).then(|| Screen {
                link: path.into(),
                content: format!("<div class=\"sheet\">{remarks}</div>"),
            }),
            _ => return None,
        };
        let next = || stops.first().map_or_else(|| self.class_screen(true), |stop| self.screen(stop));
        let Screen { link, content } = asked.unwrap_or_else(next);
        Some(finished_page(&Frame { scene: self, class, stops, remarks, link, content }))
    }

    fn screen(&self, stop: &Stop) -> Screen {
        let class = &self.marks.class;
        match stop {
            Stop::File(file) => Screen::new(file_link(file), &FileScreen { class, file }),
            Stop::Group(members) => self.verdict_screen(members[0]),
            Stop::Failed(member) => self.verdict_screen(*member),
            Stop::Away(students) => Screen::new(stop.link(), &AwayScreen { class, students }),
        }
    }

    fn verdict_screen(&self, first: Member) -> Screen {
        let class = &self.marks.class;
        let (members, earlier_notes) = (group_of(class, first), self.earlier_notes(first.verdict));
        Screen::new(first.link(), &VerdictScreen { class, members, first, earlier_notes })
    }

    fn class_screen(&self, is_done: bool) -> Screen {
        let settled = |file| Some((file, described(&self.corrections.placement(file)?)));
        let settled_files = self.settled_files.iter().filter_map(settled).collect();
        Screen::new("classe".into(), &ClassScreen { class: &self.marks.class, is_done, settled_files })
    }

    /// The notes already used, those of this exercise first and then the latest first. Only those of
    /// this exercise come with their points.
    fn earlier_notes(&self, verdict: &Verdict) -> Vec<EarlierNote> {
        let note = |(exercise, decision): (&str, &Decision)| EarlierNote {
            points: Some(decision.ruling.written()).filter(|_| folded(exercise) == folded(&verdict.exercise)),
            text: decision.note.clone(),
        };
        let mut notes: Vec<EarlierNote> = self.corrections.notes().map(note).collect();
        notes.reverse();
        notes.sort_by_key(|note| note.points.is_none());
        let mut different: Vec<EarlierNote> = Vec::new();
        for note in notes {
            let is_known = |known: &EarlierNote| {
                known.text == note.text && (note.points.is_none() || known.points == note.points)
            };
            if different.len() < MAX_EARLIER_NOTES && !different.iter().any(is_known) {
                different.push(note);
            }
        }
        different
    }
}

impl Frame<'_> {
    fn open(&self) -> usize {
        self.stops.iter().map(Stop::size).sum()
    }

    fn decided(&self) -> usize {
        self.class
            .verdicts()
            .filter(|(_, verdict)| {
                verdict.decision.is_some() && verdict.awaits().is_none() && !verdict.is_absent()
            })
            .count()
    }

    fn notices(&self) -> Vec<String> {
        self.scene
            .problems
            .iter()
            .chain(&self.scene.marks.notices())
            .map(|notice| capitalised(&sentence(notice)))
            .collect()
    }

    fn starts_section(&self, place: &usize) -> bool {
        *place == 0 || self.stops[place - 1].heading() != self.stops[*place].heading()
    }
}

impl VerdictScreen<'_> {
    /// The points that the teacher can accept with one key. For a file that has changed, they are what
    /// the machine makes of the new one.
    fn offer(&self) -> Option<Ruling> {
        let verdict = self.first.verdict;
        let is_offered =
            (verdict.awaits().is_some() && verdict.shift != Some(Shift::Worth)) || verdict.may_deserve_more();
        verdict.earned().filter(|_| is_offered).map(Ruling::Points)
    }

    /// Whether the 0 on offer is only for not compiling, with no repair to say what the program is worth.
    fn is_unrepaired(&self) -> bool {
        let verdict = self.first.verdict;
        verdict.status == Status::Uncompiled && verdict.repair.is_empty() && verdict.decision.is_none()
    }

    /// What a note that is saved without points goes with.
    fn default_points(&self) -> Option<Ruling> {
        self.offer().or(self.first.verdict.points.map(Ruling::Points))
    }

    fn state(&self) -> String {
        let verdict = self.first.verdict;
        let label = match &verdict.decision {
            _ if verdict.is_absent() => return verdict.label().into(),
            None if verdict.status == Status::Manual => return "da valutare".into(),
            _ if verdict.shift.is_some() => "da confermare",
            _ => verdict.label(),
        };
        format!("{label} · {}", verdict.shown_points())
    }

    fn box_value(&self, Member { graded, verdict }: &Member) -> String {
        let item = Some(verdict.exercise.clone()).filter(|_| !verdict.is_absent());
        Shown::encoded(
            Subject { student: graded.student.id.clone(), item },
            verdict.decision.clone(),
            self.class,
        )
    }

    fn code<'a>(&self, member: &Member<'a>) -> Vec<Code<'a>> {
        Code::all(std::slice::from_ref(member.verdict), |_| true)
    }

    /// What sets one member apart from the others, in a line.
    fn gist(&self, Member { verdict, .. }: &Member) -> String {
        let answer = verdict.printout.as_ref().map(|printout| {
            let start = printout.marks.first().and_then(|mark| printout.text.get(..mark.start)?.rfind('\n'));
            printout.text[start.unwrap_or(0)..].to_owned()
        });
        let obtained = verdict.counterexample.as_ref().map(|example| example.obtained.clone());
        let gist =
            verdict.line.as_ref().map(|(_, text)| text.clone()).or(answer).or(obtained).unwrap_or_default();
        excerpt(gist.trim(), MAX_GIST_CHARS)
    }
}

impl FileScreen<'_> {
    fn code(&self) -> Option<Code<'_>> {
        self.file.listing.as_ref().map(|listing| Code::new(listing, BTreeSet::new()))
    }

    /// The student whose it is or, by a part of a name in its path, seems to be.
    fn likely_owner(&self) -> &str {
        let students = self.class.students.iter().map(|graded| &graded.student);
        let path = Path::new(&self.file.file).with_extension("");
        let named = path.iter().find_map(|part| partly_called(&part.to_string_lossy(), students.clone()));
        self.file.owner.as_deref().or(named.map(|student| &*student.id)).unwrap_or_default()
    }

    /// Whether the file is called after it, or there is no other that it could be for.
    fn is_likely(&self, exercise: &str) -> bool {
        let mut possible = self.class.exercises_for(self.file);
        let stem = Path::new(self.file.name()).file_stem().unwrap_or_default().to_string_lossy();
        if let Some(named) = possible.iter().find(|name| folded(name) == folded(&stem)) {
            return *named == exercise;
        }
        if let Some(owner) = self.file.owner.as_ref().and_then(|id| self.class.student(id))
            && possible.len() > 1
        {
            possible
                .retain(|name| owner.verdict(name).is_some_and(|verdict| verdict.tie.submission.is_none()));
        }
        possible == [exercise]
    }
}

impl AwayScreen<'_> {
    fn box_value(&self, graded: &Graded) -> String {
        Shown::encoded(Subject { student: graded.student.id.clone(), item: None }, None, self.class)
    }
}

impl ClassScreen<'_> {
    fn worth(&self, item: &str) -> String {
        let verdict = self.class.students.iter().find_map(|graded| graded.verdict(item));
        verdict.map(|verdict| number(verdict.max_points)).unwrap_or_default()
    }
}
