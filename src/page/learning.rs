//! The course, and a teacher's homework, which is a course of one chapter.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Answer, Browser, Code, Console, Page, files, limits};
use crate::course::{Course, Lesson, findings, is_a_pass};
use crate::diagnostic::{Audience, Diagnostic, Report};
use crate::exercise::homework::{self, is_homework};
use crate::interpreter::Script;
use crate::publish::{markdown, number, pages};
use crate::source::SourceFile;
use crate::syntax;

#[derive(Deserialize)]
pub struct Source {
    /// The name of a `.compito` among the files. Without one it is the bundled course.
    homework: Option<String>,
}

#[derive(Deserialize)]
pub struct Choice {
    source: Source,
    /// The exercise is chosen by name, since a corrected homework may have another order.
    name: String,
}

#[derive(Deserialize)]
pub struct Attempt {
    choice: Choice,
    code: Code,
}

/// The course that was asked for last.
pub struct Opened {
    /// The bytes of its `.compito`, since a file may be replaced under its name.
    homework: Option<Vec<u8>>,
    course: Course,
}

impl<B: Browser> Page<B> {
    fn course(&mut self, source: &Source) -> Result<&mut Course, Report> {
        let homework = source.homework.as_deref().map(|name| B::file(name).unwrap_or_default());
        let opened = match self.course.take().filter(|opened| opened.homework == homework) {
            Some(opened) => opened,
            None => Opened { homework, course: open::<B>(source)? },
        };
        Ok(&mut self.course.insert(opened).course)
    }

    pub(super) fn lessons(&mut self, source: &Source) -> Answer {
        let listed = |lesson: &Lesson| {
            let Lesson { chapter_title, task, .. } = lesson;
            let starter = if source.homework.is_some() { homework_starter(lesson) } else { lesson.starter() };
            json!({ "name": task.name, "title": task.title, "chapter": chapter_title, "starter": starter })
        };
        Ok(self.course(source)?.lessons.iter().map(listed).collect())
    }

    pub(super) fn lesson(&mut self, Choice { source, name }: &Choice) -> Answer {
        let course = self.course(source)?;
        let prepared = course.prepared(place_of(name, course)?)?;
        let html = |text: &String| markdown::to_html(text, &prepared.pictures);
        let (statement, example) = match source.homework {
            Some(_) => (pages::statement(&prepared), None),
            None => (html(&prepared.task.statement), findings::example(&prepared)),
        };
        let hints: Json = prepared.task.hints.iter().map(html).collect();
        Ok(json!({ "statement": statement, "example": example.unwrap_or_default(), "hints": hints }))
    }

    pub(super) fn check(&mut self, Attempt { choice, code }: &Attempt, console: &Console<B>) -> Answer {
        let course = self.course(&choice.source)?;
        let place = place_of(&choice.name, course)?;
        let is_lesson = choice.source.homework.is_none();
        let verdict = course.check(place, &code.script())?;
        let task = &course.lessons[place].task;
        // A lesson with no answers is only to be read, but nobody has looked at such homework.
        let is_passed = is_a_pass(&verdict) && (task.has_answers || is_lesson);
        let problems = findings::problems_in(code.script(), &mut console.clone());
        let verdict = if is_lesson { findings::for_a_beginner(task, verdict) } else { verdict };
        if !is_passed && let Some(report) = &problems {
            console.report(report);
        }
        let points =
            verdict.points.map(|points| format!("{} su {}", number(points), number(verdict.max_points)));
        Ok(json!({
            "isPassed": is_passed,
            "label": verdict.machine_label(),
            "points": points,
            "cases": [verdict.passed, verdict.cases],
            "doubt": verdict.doubt,
            "findings": if is_passed { Vec::new() } else { findings::of(task, &verdict, problems.as_ref()) },
        }))
    }
}

/// The teacher's own starter may be in any language.
fn homework_starter(lesson: &Lesson) -> String {
    let task = &lesson.task;
    let is_gioco = |code: &&String| syntax::parse(&SourceFile::loose("", code.to_string())).is_ok();
    let heading = task.prototype.as_ref().map(|prototype| {
        let names: Vec<&str> = prototype.parameters.iter().map(|parameter| &*parameter.name).collect();
        format!("funzione {}({})\n    # Scrivi qui.\nfine", prototype.name, names.join(", "))
    });
    let code = task.starters.iter().find(is_gioco).cloned().or(heading).unwrap_or_default();
    lesson.file_with(&code)
}

fn place_of(name: &str, course: &Course) -> Result<usize, Diagnostic> {
    let place = course.lessons.iter().position(|lesson| lesson.task.name == name);
    place.ok_or_else(|| Diagnostic::usage(format!("nel compito non c'è più l'esercizio `{name}`")))
}

fn open<B: Browser>(source: &Source) -> Result<Course, Report> {
    let world = files::world::<B>(Vec::new());
    let Some(name) = &source.homework else { return Course::bundled(world, limits()) };
    let script = Script::read(&mut Console::<B>::unattended(), Path::new(name));
    // Anything else would be run as a script.
    let script =
        script.ok().filter(is_homework).ok_or_else(|| homework::damaged("non è un file di testo"))?;
    Course::of(&[script], world, limits())
}
