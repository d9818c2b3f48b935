//! The bundled course: its starters fail, its solutions pass, and it uses nothing before teaching it.

use std::collections::BTreeSet;

use pulldown_cmark::{Event, Parser, Tag, TextMergeStream};

use super::progress::Progress;
use super::*;
use crate::builtins;
use crate::source::SourceFile;
use crate::syntax::ast::StatementKind;
use crate::syntax::tokens::{Kind, tokens};
use crate::syntax::{keywords, parse};

fn course() -> Course {
    Course::open(None, crate::grade::world(true), Options::default()).unwrap()
}

/// The lesson's `soluzione` as a student's file, after the imports and structures of its chapter that it names.
fn solution(lesson: &Lesson) -> String {
    let chapter = bundled::text(bundled::scripts_in("corso")[lesson.chapter]).unwrap();
    let (_, exercise) = chapter.split_once(&format!("\nesercizio {} ", lesson.task.name)).unwrap();
    let (_, rest) = exercise.split_once("\n    soluzione").unwrap();
    let (block, _) = rest.split_once("\n    fine\n").unwrap();
    let code = match &lesson.task.prototype {
        Some(prototype) => format!("funzione {}{block}\nfine", prototype.name),
        None => block.into(),
    };
    let file = SourceFile::loose("capitolo", chapter.into());
    let is_named = |name: &str| tokens(&code, 0).any(|token| token.text == name);
    let statements = parse(&file).unwrap().body;
    let needed = statements.iter().filter(|statement| match &statement.kind {
        StatementKind::Import { name, .. } | StatementKind::Function { name, .. } => is_named(&name.text),
        _ => false,
    });
    needed.map(|statement| format!("{}\n", file.slice(statement.span))).collect::<String>() + &code
}

/// The keywords, signs, builtins and members of modules in a piece of code, as `insegna` names them.
fn notions(code: &str) -> BTreeSet<String> {
    let all: Vec<_> = tokens(code, 0).filter(|token| token.is_code()).collect();
    let text = |place: usize| all.get(place).map_or("", |token| token.text);
    let is_own_function = |name: &str| all.windows(2).any(|pair| pair[0].is("funzione") && pair[1].is(name));
    let notion = |(place, token): (usize, &crate::syntax::tokens::Token)| match (token.kind, token.text) {
        (Kind::Symbol, "(" | ")" | "," | "]" | "}") => None,
        (Kind::Symbol, "[") => Some("[]".into()),
        (Kind::Symbol, "{") => Some("{}".into()),
        (Kind::Symbol, sign) => Some(sign.into()),
        (Kind::Text, literal) => literal.contains('{').then(|| "{…}".into()),
        (Kind::Word, "disegno" | "mercante" | "schermo") => {
            Some(format!("{}.{}", token.text, text(place + 2)))
        }
        (Kind::Word, word) if keywords::find(word).is_some() => Some(word.into()),
        (Kind::Word, word)
            if text(place + 1) == "(" && builtins::find(word).is_some() && !is_own_function(word) =>
        {
            Some(word.into())
        }
        _ => None,
    };
    all.iter().enumerate().filter_map(notion).collect()
}

fn code_blocks(markdown: &str) -> String {
    let events: Vec<Event> = TextMergeStream::new(Parser::new(markdown)).collect();
    let code = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(_)), Event::Text(code)] => Some(code.to_string()),
        _ => None,
    };
    events.windows(2).filter_map(code).collect()
}

#[test]
fn every_starter_fails_and_every_solution_passes() {
    let mut course = course();
    assert!(course.lessons.len() >= 40);
    for place in 0..course.lessons.len() {
        let lesson = &course.lessons[place];
        let (name, starter, solution) = (lesson.task.name.clone(), lesson.starter(), solution(lesson));
        assert!(lesson.task.hints.len() >= 2 && lesson.task.starters.len() == 1, "{name}");
        let verdict = course.check(place, &Script::from_text(&name, &starter)).unwrap();
        assert!(!is_a_pass(&verdict) && verdict.status != Status::Fault, "{name}: {verdict:?}");
        let verdict = course.check(place, &Script::from_text(&name, &solution)).unwrap();
        assert_eq!(verdict.status, Status::Right, "{name}:\n{solution}\n{verdict:?}");
    }
}

#[test]
fn a_calculation_is_not_passed_by_its_typed_result() {
    let mut course = course();
    let place = course.lessons.iter().position(|lesson| lesson.task.required == [["*"]]).unwrap();
    let mut passes = |code: &str| is_a_pass(&course.check(place, &Script::from_text("conto", code)).unwrap());
    assert!(passes("stampa(7*24*3600)") && passes("stampa(\"{7 * 86400}\")"));
    assert!(passes("sia s = 86400\ns *= 7\nstampa(s)"));
    assert!(!passes("stampa(604800)") && !passes("stampa(\"604800 *\")"));
}

/// A game draws between the keys and ends with a sentence, which its lesson's `soluzione` leaves out.
#[test]
fn a_game_is_judged_by_how_it_ends() {
    let mut course = course();
    let place = course.lessons.iter().position(|lesson| lesson.task.name == "tesoro").unwrap();
    let starter = course.lessons[place].starter();
    let mut passes = |moves: &str| {
        let game = starter.replace("colonna -= 1\n", &format!("colonna -= 1\n{moves}\n"));
        is_a_pass(&course.check(place, &Script::from_text("gioco", &game)).unwrap())
    };
    let down = "altrimenti se tasto == \"giù\" allora riga += 1";
    assert!(passes(&format!("{down}\naltrimenti se tasto == \"su\" e riga > 0 allora riga -= 1")));
    assert!(!passes(&format!("{down}\naltrimenti se tasto == \"su\" allora riga -= 1")));
    assert!(!passes(down));
}

#[test]
fn a_drawing_that_is_nearly_right_is_shown_whole() {
    let mut course = course();
    let place = course.lessons.iter().position(|lesson| lesson.task.name == "mappa").unwrap();
    let map = course.lessons[place].starter() + "schermo.scrivi_a(3, 1, \"@\")";
    let verdict = course.check(place, &Script::from_text("mappa", &map)).unwrap();
    let blocks = findings::of(&course.lessons[place].task, &verdict, None);
    let Some(findings::Block::Code { text, .. }) = blocks.last() else { panic!("{verdict:?}") };
    assert_eq!(text, "\nLa mappa\n      $\n\n @");
}

#[test]
fn no_lesson_uses_what_has_not_been_taught() {
    let (mut taught, mut faults) = (BTreeSet::new(), Vec::new());
    for lesson in &course().lessons {
        let Task { name, statement, taught: new, .. } = &lesson.task;
        faults.extend(
            new.iter()
                .filter(|word| !taught.insert((*word).clone()))
                .map(|word| format!("{name} repeats {word}")),
        );
        let unexplained =
            new.iter().filter(|word| word.starts_with(char::is_alphabetic) && !statement.contains(*word));
        faults.extend(unexplained.map(|word| format!("{name} never mentions {word}")));
        for code in [code_blocks(statement), lesson.starter(), solution(lesson)] {
            faults.extend(notions(&code).difference(&taught).map(|word| format!("{name} uses {word}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_search_for_notions_finds_each_kind() {
    let found = notions("per ogni x in [1] fai stampa(\"{x}\", disegno.avanti(x^2)) fine # mentre");
    assert_eq!(
        Vec::from_iter(found),
        [".", "[]", "^", "disegno.avanti", "fai", "fine", "in", "ogni", "per", "stampa", "{…}"]
    );
}

#[test]
fn stored_progress_opens_whole() {
    let stored = include_str!("../../tests/stored/v1.progressi.json");
    let progress = Progress::parse(stored.as_bytes(), std::path::Path::new("progressi.json")).unwrap();
    assert_eq!(progress.to_json(), stored);
    assert!(progress.lessons["ciao"].is_passed && progress.lessons["partenza"].hints == 1);
}
