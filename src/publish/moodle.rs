//! A question bank in Moodle XML, with CodeRunner questions where CodeRunner can judge fairly.

use std::io;

use quick_xml::Writer;
use quick_xml::escape::partial_escape;
use quick_xml::events::{BytesCData, BytesDecl, BytesText, Event};

use super::own_grader;
use super::pages::{PaperKey, Statement, render};
use super::test_code::{self, Test};
use crate::exercise::edition::{Edition, Prepared};
use crate::exercise::foreign::{c, python};
use crate::exercise::prototype::Dialect;
use crate::exercise::task::Comparison;
use crate::exercise::{Answer, Case, Input, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "system", derive(clap::ValueEnum))]
pub enum Language {
    C,
    Python,
}

impl Language {
    /// A prototype that only one language can have decides by itself.
    fn for_task(self, task: &Task) -> Dialect {
        match (self, &task.prototype) {
            (Language::Python, _) => Dialect::Python,
            (Language::C, prototype) => prototype.as_ref().map_or(Dialect::C, |prototype| prototype.dialect),
        }
    }
}

/// What compares a student's output with the expected one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grader {
    /// CodeRunner's default, which wants the same lines.
    Equality,
    /// CodeRunner's looser one, for a program whose spacing does not count.
    NearEquality,
    /// Our template, in [`own_grader`].
    Own,
}

impl Grader {
    fn of(variant: &Prepared) -> Grader {
        if own_grader::is_needed(variant) {
            Grader::Own
        } else if variant.task.prototype.is_none() && variant.task.comparison != Comparison::Lines {
            Grader::NearEquality
        } else {
            Grader::Equality
        }
    }
}

type Xml = Writer<Vec<u8>>;

/// CodeRunner's own flags have `-Wall -Werror`, under which an unused variable gives 0.
const C_SANDBOX: &str = r#"{"compileargs":["-std=gnu17","-w"],"linkargs":["-lm"]}"#;
/// CodeRunner's usual time for a run.
const USUAL_SECONDS: f64 = 5.0;
/// The most that CodeRunner's job server allows.
const MAX_SECONDS: f64 = 50.0;
const ESSAY_OPTIONS: [(&str, &str); 4] = [
    ("responseformat", "monospaced"),
    ("responserequired", "1"),
    ("responsefieldlines", "25"),
    ("attachments", "0"),
];

const PROGRAM_NOTE: &str = "<p>Il programma deve stampare solo la risposta, disposta come negli esempi: \
    qui anche una frase come «Inserisci un numero» la rende sbagliata.</p>";
const VALUES_NOTE: &str = "<p>Stampa i valori richiesti, nell'ordine, e nessun altro numero. Se sono tutti numeri puoi \
    aggiungere parole tue; altrimenti stampa solo la risposta, senza domande come «Inserisci un numero».</p>";
const FUNCTION_NOTE: &str =
    "<p>Scrivi solo la funzione, senza programma principale e senza stampare niente.</p>";
const PYTHON_NOTE: &str = "<p>In Python i vettori, i puntatori e le liste concatenate sono liste, da modificare sul posto, \
    una <code>struct</code> è un dizionario, \
    e <code>NULL</code> è <code>None</code>.</p>";

/// Why CodeRunner cannot judge a variant, which then becomes an essay question.
pub fn obstacle(Prepared { task, cases, .. }: &Prepared) -> Option<&'static str> {
    // Moodle cannot hold a control character, and empties a text of blanks alone.
    let is_unfit =
        |text: &str| !text.chars().all(is_xml_char) || (!text.is_empty() && text.trim().is_empty());
    let has_unfit_text = |case: &Case| {
        is_unfit(&case.input.standard_input())
            || matches!(&case.expected, Answer::Output(text) if !text.chars().all(is_xml_char))
    };
    [
        (task.is_on_paper(), "si risponde su carta (la risposta è tra le informazioni per chi valuta)"),
        (!task.has_answers, "non ha una soluzione"),
        (cases.iter().any(|case| case.expected.has_drawing()), "chiede un disegno"),
        (task.has_judge, "ha un `giudice`"),
        (!task.drivers.is_empty(), "ha un `collaudo`, che CodeRunner non esegue"),
        (cases.iter().any(has_unfit_text), "ha un caso fatto solo di spazi, o con caratteri di controllo"),
    ]
    .into_iter()
    .find_map(|(applies, reason)| applies.then_some(reason))
}

pub fn question_bank(edition: &Edition, language: Language) -> Vec<u8> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    let written = xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None))).and_then(|()| {
        element(&mut xml, "quiz", &[], |xml| {
            edition
                .variants
                .iter()
                .try_for_each(|variants| category(xml, &edition.sheet.title, variants, language))
        })
    });
    written.expect("writing to memory cannot fail");
    xml.into_inner()
}

fn category(xml: &mut Xml, sheet: &str, variants: &[Prepared], language: Language) -> io::Result<()> {
    let Some(Prepared { task, .. }) = variants.first() else { return Ok(()) };
    // A slash in a name is doubled; spaces keep one at either end apart from the separator.
    let level = |name: &str| {
        let name = untagged(name.trim()).replace('/', "//");
        format!(
            "{}{name}{}",
            if name.starts_with('/') { " " } else { "" },
            if name.ends_with('/') { " " } else { "" }
        )
    };
    let path = format!("$course$/top/{}/{}", level(sheet), level(&task.name));
    element(xml, "question", &[("type", "category")], |xml| text(xml, "category", &[], &path))?;
    (1..).zip(variants).try_for_each(|(number, variant)| question(xml, number, variant, language))
}

fn question(xml: &mut Xml, number: usize, variant: &Prepared, language: Language) -> io::Result<()> {
    let (task, is_essay) = (&variant.task, obstacle(variant).is_some());
    let language = language.for_task(task);
    element(xml, "question", &[("type", if is_essay { "essay" } else { "coderunner" })], |xml| {
        text(xml, "name", &[], &format!("{}, variante {number}", untagged(&task.title)))?;
        text(xml, "questiontext", &[("format", "html")], &question_text(variant, language, is_essay))?;
        text(xml, "generalfeedback", &[("format", "html")], "")?;
        options(xml, &[("defaultgrade", &task.points.to_string())])?;
        if let Some(key) = &variant.key {
            text(xml, "graderinfo", &[("format", "html")], &render(&PaperKey { key }))?;
        }
        if is_essay { options(xml, &ESSAY_OPTIONS) } else { code_runner(xml, variant, language) }
    })
}

/// The part of a question that tells CodeRunner how to run and mark an answer.
fn code_runner(xml: &mut Xml, variant: &Prepared, language: Dialect) -> io::Result<()> {
    let (task, grader) = (&variant.task, Grader::of(variant));
    let kind = match (grader, language, &task.prototype) {
        (Grader::Own, ..) | (_, Dialect::Python, _) => "python3",
        (_, Dialect::Cpp, _) => "cpp_function",
        (_, Dialect::C, Some(_)) => "c_function",
        (_, Dialect::C, None) => "c_program",
    };
    let seconds = task.seconds.ceil() + if grader == Grader::Own { own_grader::EXTRA_SECONDS } else { 0.0 };
    options(
        xml,
        &[
            ("coderunnertype", kind),
            ("prototypetype", "0"),
            ("allornothing", "0"),
            ("penaltyregime", "0"),
            ("validateonsave", "0"),
            ("cputimelimitsecs", &seconds.clamp(USUAL_SECONDS, MAX_SECONDS).to_string()),
        ],
    )?;
    match (grader, language) {
        (Grader::Own, _) => {
            let editor = if language == Dialect::Python { "python" } else { "c" };
            options(
                xml,
                &[("acelang", editor), ("grader", "TemplateGrader"), ("iscombinatortemplate", "0")],
            )?;
            raw_text(xml, "template", own_grader::TEMPLATE)?;
        }
        (_, Dialect::C) => options(xml, &[("sandboxparams", C_SANDBOX)])?,
        (_, Dialect::Cpp) => options(xml, &[("sandboxparams", &C_SANDBOX.replace("gnu17", "gnu++17"))])?,
        (_, Dialect::Python) => {}
    }
    if let Some(preload) = preload(task, language) {
        raw_text(xml, "answerpreload", &preload)?;
    }
    if grader == Grader::NearEquality {
        options(xml, &[("grader", "NearEqualityGrader")])?;
    }
    element(xml, "testcases", &[], |xml| {
        variant.cases.iter().try_for_each(|case| test_case(xml, task, case, language, grader))
    })
}

/// What the answer box starts with.
fn preload(task: &Task, language: Dialect) -> Option<String> {
    let wants_c = language != Dialect::Python;
    if let Some(starter) = task.starters.iter().find(|code| looks_like_c(code) == wants_c) {
        return Some(starter.clone());
    }
    let prototype = task.prototype.as_ref().filter(|_| wants_c)?;
    Some(c::preamble(prototype, |_| false)).filter(|preamble| !preamble.is_empty())
}

/// A starter does not say its language, and is too unfinished to be parsed.
fn looks_like_c(code: &str) -> bool {
    let opens_a_body = code.replace(char::is_whitespace, "").contains("){");
    let before_comment = |line: &str| line.find("//").or(line.find("/*")).unwrap_or(line.len());
    let has_a_statement = code.lines().any(|line| line[..before_comment(line)].trim_end().ends_with(';'));
    !code.contains("def ") && (opens_a_body || has_a_statement || code.contains("#include"))
}

/// Moodle takes a name for HTML, and drops whatever follows a `<` in it.
fn untagged(name: &str) -> String {
    partial_escape(name).into()
}

fn question_text(variant: &Prepared, language: Dialect, is_essay: bool) -> String {
    // CodeRunner compares in its own way, which the notes give.
    let mut statement = Statement { comparison: None, ..Statement::of(variant) };
    let mut notes = match variant.task.prototype {
        _ if is_essay => Vec::new(),
        Some(_) => vec![FUNCTION_NOTE],
        None if variant.task.compares_values() => vec![VALUES_NOTE],
        None => vec![PROGRAM_NOTE],
    };
    if let (Some(prototype), Dialect::Python) = (&variant.task.prototype, language)
        && prototype.dialect != Dialect::Python
    {
        statement.prototype = Some(python::header(prototype));
        notes.push(PYTHON_NOTE);
    }
    render(&statement) + &notes.concat()
}

fn test_case(xml: &mut Xml, task: &Task, case: &Case, language: Dialect, grader: Grader) -> io::Result<()> {
    let Test { mut code, expected } = test_code::test(task, case, language);
    let extra =
        if grader == Grader::Own { own_grader::description(task, case, language) } else { String::new() };
    if let Input::Launch(launch) = &case.input {
        // Moodle shows this beside the result, and our template does not run it.
        code = launch.to_string();
    }
    // The statement has the examples, and CodeRunner would show them a second time.
    let attributes = [("useasexample", "0"), ("hiderestiffail", "0"), ("mark", "1")];
    element(xml, "testcase", &attributes, |xml| {
        let display = if case.is_printed { "SHOW" } else { "HIDE" };
        let parts = [
            ("testcode", &*code),
            ("stdin", &case.input.standard_input()),
            ("expected", &expected),
            ("extra", &extra),
            ("display", display),
        ];
        parts.into_iter().try_for_each(|(name, value)| text(xml, name, &[], value))
    })
}

fn element(
    xml: &mut Xml,
    name: &str,
    attributes: &[(&str, &str)],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    xml.create_element(name)
        .with_attributes(attributes.iter().copied())
        .write_inner_content(content)
        .map(drop)
}

fn options(xml: &mut Xml, options: &[(&str, &str)]) -> io::Result<()> {
    options.iter().try_for_each(|(name, value)| {
        xml.create_element(*name)
            .write_text_content(BytesText::from_escaped(partial_escape(*value)))
            .map(drop)
    })
}

/// Free text goes in CDATA, because Moodle's importer drops the blanks between two entities.
fn text(xml: &mut Xml, name: &str, attributes: &[(&str, &str)], value: &str) -> io::Result<()> {
    element(xml, name, attributes, |xml| raw_text(xml, "text", value))
}

fn raw_text(xml: &mut Xml, name: &str, value: &str) -> io::Result<()> {
    let value: String =
        value.replace("\r\n", "\n").chars().map(|c| if is_xml_char(c) { c } else { '�' }).collect();
    element(xml, name, &[], |xml| {
        BytesCData::escaped(&value).try_for_each(|section| xml.write_event(Event::CData(section)))
    })
}

fn is_xml_char(c: char) -> bool {
    matches!(c, '\n' | '\t') || (c >= ' ' && !matches!(c, '\u{FFFE}' | '\u{FFFF}'))
}
