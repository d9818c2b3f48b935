//! What awaits the teacher, in the order in which it is best seen.

use super::form::link;
use crate::diagnostic::italian::counted;
use crate::grade::report::names;
use crate::grade::verdict::{Shift, Status, Verdict};
use crate::grade::{Class, Graded, Unassigned};

/// One screen of the review.
pub enum Stop<'a> {
    /// These come first, since placing one can settle a missing exercise.
    File(&'a Unassigned),
    Group(Vec<Member<'a>>),
    /// The students who have handed in nothing, and may have been absent.
    Away(Vec<&'a Graded>),
    /// A program that fails some case. Its mark stands even if the teacher never looks at it.
    Failed(Member<'a>),
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub graded: &'a Graded,
    pub verdict: &'a Verdict,
}

pub fn queue(class: &Class) -> Vec<Stop<'_>> {
    let mut stops: Vec<Stop> = class.unassigned.iter().map(Stop::File).collect();
    for item in class.columns() {
        let mut groups: Vec<Vec<Member>> = Vec::new();
        for member in members(class, item).filter(Member::is_open) {
            match groups.iter_mut().find(|group| are_alike(group[0].verdict, member.verdict)) {
                Some(group) => group.push(member),
                None => groups.push(vec![member]),
            }
        }
        stops.extend(groups.into_iter().map(Stop::Group));
    }
    let away: Vec<&Graded> = class.students.iter().filter(|graded| graded.is_unaccounted_for()).collect();
    if !away.is_empty() {
        stops.push(Stop::Away(away));
    }
    let all = class.columns().into_iter().flat_map(|item| members(class, item));
    let mut failed: Vec<Member> = all.filter(|member| member.verdict.may_deserve_more()).collect();
    // A teacher who stops early has then seen those who have lost most.
    let lost = |member: &Member| member.verdict.max_points - member.verdict.points.unwrap_or_default();
    failed.sort_by(|one, other| lost(other).total_cmp(&lost(one)));
    stops.extend(failed.into_iter().map(Stop::Failed));
    stops
}

/// The member itself, and then those who are like it.
pub fn group_of<'a>(class: &'a Class, first: Member<'a>) -> Vec<Member<'a>> {
    let is_other = |member: &Member| member.graded.student.id != first.graded.student.id;
    let alike = members(class, &first.verdict.exercise)
        .filter(|member| is_other(member) && are_alike(first.verdict, member.verdict));
    [first].into_iter().chain(alike).collect()
}

fn members<'a>(class: &'a Class, item: &'a str) -> impl Iterator<Item = Member<'a>> {
    class.students.iter().filter_map(move |graded| Some(Member { graded, verdict: graded.verdict(item)? }))
}

/// Whether one decision suits both: they fail or are worded in the same way, and stand to get the same.
fn are_alike(a: &Verdict, b: &Verdict) -> bool {
    let stand_alike = (a.status, a.points, a.earned(), a.max_points)
        == (b.status, b.points, b.earned(), b.max_points)
        && a.decision == b.decision
        && a.awaits().is_some() == b.awaits().is_some()
        && a.shift == b.shift
        && a.shift != Some(Shift::File);
    let behave_alike = match a.status {
        Status::Right => false,
        Status::Missing => a.awaits().is_some(),
        // The machine knows nothing of these, so only the very same file is sure to be alike.
        Status::Manual | Status::Fault => a.tie.submission.is_some() && a.tie.submission == b.tie.submission,
        _ if a.diagnosis.is_some() => a.diagnosis == b.diagnosis && a.explanation == b.explanation,
        _ => a.behaviour == b.behaviour && a.explanation == b.explanation,
    };
    stand_alike && behave_alike
}

impl Member<'_> {
    pub fn is_open(&self) -> bool {
        self.verdict.awaits().is_some() && !self.graded.is_unaccounted_for()
    }

    pub fn link(&self) -> String {
        verdict_link(&self.graded.student.id, &self.verdict.exercise)
    }
}

pub fn verdict_link(student: &str, item: &str) -> String {
    link("voto", &[("studente", student), ("voce", item)])
}

pub fn file_link(file: &Unassigned) -> String {
    link("file", &[("chiave", &file_key(file))])
}

/// What tells a file from any other, in characters that a page leaves as they are.
pub fn file_key(file: &Unassigned) -> String {
    link(&file.fingerprint, &[("in", &file.file)])
}

impl Stop<'_> {
    pub fn link(&self) -> String {
        match self {
            Stop::File(file) => file_link(file),
            Stop::Group(members) => members[0].link(),
            Stop::Away(_) => "assenti".into(),
            Stop::Failed(member) => member.link(),
        }
    }

    /// Whether the page at `link` shows it.
    pub fn is_at(&self, link: &str) -> bool {
        match self {
            Stop::Group(members) => members.iter().any(|member| member.link() == link),
            Stop::File(_) | Stop::Away(_) | Stop::Failed(_) => self.link() == link,
        }
    }

    /// How many decisions it asks for.
    pub fn size(&self) -> usize {
        match self {
            Stop::File(_) | Stop::Failed(_) => 1,
            Stop::Group(members) => members.len(),
            Stop::Away(students) => students.len(),
        }
    }

    /// Stops with the same heading follow each other.
    pub fn heading(&self) -> &str {
        match self {
            Stop::File(_) => "File non assegnati",
            Stop::Group(members) => &members[0].verdict.exercise,
            Stop::Away(_) => "Senza consegna",
            Stop::Failed(_) => "Programmi sbagliati",
        }
    }

    pub fn title(&self) -> String {
        match self {
            Stop::File(file) => file.name().into(),
            Stop::Failed(member) => member.graded.name().into(),
            Stop::Group(members) if members.len() == 1 => members[0].graded.name().into(),
            Stop::Away(students) if students.len() == 1 => students[0].name().into(),
            Stop::Group(_) | Stop::Away(_) => counted(self.size(), "studente", "studenti"),
        }
    }

    pub fn detail(&self) -> String {
        match self {
            Stop::File(file) => file.owner.clone().unwrap_or("di chi è?".into()),
            Stop::Group(members) if members[0].verdict.shift.is_some() => "da confermare".into(),
            Stop::Group(members) if members[0].verdict.is_criterion => String::new(),
            Stop::Group(members) => members[0].verdict.machine_label().into(),
            Stop::Away(students) if students.len() == 1 => String::new(),
            Stop::Away(students) => names(students),
            Stop::Failed(Member { verdict, .. }) => {
                format!("{}: {}", verdict.exercise, verdict.shown_points())
            }
        }
    }
}
