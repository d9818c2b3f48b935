//! `prova`, `varianti` and `pubblica`, and one student's sheet while it is being written.

use std::io::{Cursor, Write};
use std::num::NonZeroU16;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::json;
use zip::result::ZipResult;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Answer, Browser, Code, Console, Settings, files};
use crate::diagnostic::{Audience, Report};
use crate::exercise::Workshop;
use crate::exercise::class_list::{ClassList, Student};
use crate::exercise::homework::Publication;
use crate::publish::handouts::{self, Files, Handouts, Order, STUDENTS_FOLDER};
use crate::publish::moodle::Language;
use crate::publish::pages;
use crate::publish::tester::{Tester, USUAL_VARIANTS};

#[derive(Deserialize)]
pub struct Preview {
    code: Code,
    settings: Settings,
    student: String,
}

#[derive(Deserialize)]
pub struct Class {
    code: Code,
    settings: Settings,
    students: Students,
    language: Language,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Students {
    Listed { name: String, base64: String },
    Numbered(NonZeroU16),
}

pub fn test<B: Browser>(code: &Code, settings: &Settings, console: &Console<B>) -> Answer {
    let world = files::world::<B>(settings.parameters()?);
    let mut tester = Tester::new(console, world, settings.options()?, USUAL_VARIANTS.get());
    tester.test(&code.name, Ok(code.script()), console.clone())?;
    Ok(tester.finish().into())
}

pub fn publish<B: Browser>(code: &Code, settings: &Settings, console: &Console<B>) -> Answer {
    let (script, options) = (code.script(), settings.options()?);
    let mut workshop = Workshop::open(&script, files::world::<B>(settings.parameters()?), options)?;
    workshop.sheet.require_exercises(&script)?;
    let Publication { text, warnings, .. } =
        workshop.publish(options.seed).map_err(|problem| workshop.report(problem))?;
    warnings.into_iter().for_each(|warning| console.report(&workshop.report(warning)));
    Ok(text.into())
}

pub fn preview<B: Browser>(Preview { code, settings, student }: &Preview, console: &Console<B>) -> Answer {
    let students = vec![Student { id: student.clone(), name: String::new() }];
    let list = ClassList { students, adapted: Vec::new(), skipped: Vec::new() };
    let Handouts { edition, .. } = prepared(code, settings, list, console)?;
    Ok(json!({ "sheet": pages::sheets(&edition).1, "key": pages::key(&edition) }))
}

pub fn handouts<B: Browser>(
    Class { code, settings, students, language }: &Class,
    console: &Console<B>,
) -> Answer {
    let list = match students {
        Students::Listed { name, base64 } => {
            handouts::class_list(&files::bytes_of(base64), Path::new(name), console)?
        }
        Students::Numbered(count) => handouts::numbered(*count),
    };
    let handouts = prepared(code, settings, list, console)?;
    let files = handouts.files(*language);
    let archive = zipped(&files).expect("an archive is written into memory");
    let encoded: Vec<_> = files
        .whole_class
        .iter()
        .map(|(name, contents)| json!([name, BASE64_STANDARD.encode(contents)]))
        .collect();
    let summary = format!(
        "Ho preparato {}, con il seme {}. Varianti diverse: {}.",
        handouts.counted_sheets(),
        handouts.register.seed,
        handouts.counted_variants()
    );
    Ok(json!({ "summary": summary, "files": encoded, "archive": BASE64_STANDARD.encode(archive) }))
}

fn prepared<B: Browser>(
    code: &Code,
    settings: &Settings,
    list: ClassList,
    console: &Console<B>,
) -> Result<Handouts, Report> {
    let (script, world) = (code.script(), files::world::<B>(settings.parameters()?));
    let handouts = Order::new(&script, list, world, settings.options()?, console)?.prepare(&|_| {})?;
    handouts.warn(console);
    Ok(handouts)
}

/// The folder that the command would write.
fn zipped(Files { each_student, whole_class }: &Files) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in whole_class {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(contents)?;
    }
    for (name, page) in each_student {
        archive.start_file(format!("{STUDENTS_FOLDER}/{name}"), SimpleFileOptions::default())?;
        archive.write_all(page.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}
