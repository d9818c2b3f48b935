//! What `gioco varianti` makes: from a script and a class to the files that are handed out.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU16;
use std::path::Path;

use super::moodle::{self, Language};
use super::{markdown, pages};
use crate::diagnostic::italian::counted;
use crate::diagnostic::text::{harmless, shortened};
use crate::diagnostic::{Audience, Diagnostic, Report};
use crate::exercise::adaptation::Adaptation;
use crate::exercise::class_list::{self, ClassList, Student, file_stem};
use crate::exercise::edition::Edition;
use crate::exercise::register::{self, Register};
use crate::exercise::{Workshop, World};
use crate::interpreter::{Options, Script};

pub const STUDENTS_FOLDER: &str = "studenti";

/// A script and a class that are known to go together.
pub struct Order<'a> {
    script: &'a Script,
    world: World,
    options: Options,
    workshop: Workshop,
    students: Vec<Student>,
    adaptations: HashMap<String, Adaptation>,
}

pub struct Handouts {
    pub edition: Edition,
    pub register: Register,
    workshop: Workshop,
}

/// The contents of each file, with its name.
pub struct Files {
    /// They go in [`STUDENTS_FOLDER`].
    pub each_student: Vec<(String, String)>,
    pub whole_class: [(&'static str, Vec<u8>); 4],
}

/// Reads a class list, and says which rows it leaves out. `path` is only for messages.
pub fn class_list(bytes: &[u8], path: &Path, audience: &dyn Audience) -> Result<ClassList, Diagnostic> {
    let list = class_list::parse(bytes, path)?;
    for (row, text) in &list.skipped {
        let text = harmless(&shortened(text, 60));
        audience.print(&format!("Salto la riga {row} dell'elenco, che non sembra uno studente: «{text}».\n"));
    }
    Ok(list)
}

/// A class with numbers for names.
pub fn numbered(count: NonZeroU16) -> ClassList {
    let students = (1..=count.get()).map(|id| Student { id: id.to_string(), name: String::new() }).collect();
    ClassList { students, adapted: Vec::new(), skipped: Vec::new() }
}

impl<'a> Order<'a> {
    pub fn new(
        script: &'a Script,
        list: ClassList,
        world: World,
        options: Options,
        audience: &dyn Audience,
    ) -> Result<Order<'a>, Report> {
        let ClassList { students, adapted, .. } = list;
        let workshop = Workshop::open(script, world.clone(), options)?;
        let sheet = &workshop.sheet;
        sheet.require_exercises(script)?;
        let adaptations =
            if sheet.adaptations.is_empty() { HashMap::new() } else { sheet.adaptations_for(&adapted)? };
        if adaptations.len() < adapted.len() {
            let warning = Diagnostic::warning(
                "l'elenco ha degli adattamenti, ma il compito non ha nessun `adatta`: i fogli sono tutti uguali",
            );
            let help = "aggiungi per esempio `adatta \"A\", corpo: 14`, con la sigla che è nell'elenco";
            audience.report(&warning.help(help).into());
        }
        Ok(Order { script, world, options, workshop, students, adaptations })
    }

    pub fn students(&self) -> usize {
        self.students.len()
    }

    /// `progress` is told of each distinct variant made, with how many there are.
    pub fn prepare(self, progress: &(dyn Fn(usize) + Sync)) -> Result<Handouts, Report> {
        let Order { script, world, options, workshop, students, adaptations } = self;
        let open = || Workshop::open(script, world.clone(), options);
        let edition =
            Edition::make(workshop.sheet.clone(), students, adaptations, options.seed, &open, progress)?;
        pages::check_size(&edition)?;
        Ok(Handouts { register: edition.register(&world.parameters), edition, workshop })
    }
}

impl Handouts {
    pub fn files(&self, language: Language) -> Files {
        let (each, all) = pages::sheets(&self.edition);
        let names = self.edition.students.iter().map(|(student, _)| file_stem(&student.id) + ".html");
        Files {
            each_student: names.zip(each).collect(),
            whole_class: [
                ("fogli.html", all.into_bytes()),
                ("soluzioni.html", pages::key(&self.edition).into_bytes()),
                ("moodle.xml", moodle::question_bank(&self.edition, language)),
                (register::FILE_NAME, self.register.to_json().into_bytes()),
            ],
        }
    }

    /// Warns of what the sheets, the marks or Moodle will lack; once for each exercise.
    pub fn warn(&self, audience: &dyn Audience) {
        for variants in &self.edition.variants {
            let mut said = HashSet::new();
            let warnings = variants
                .iter()
                .flat_map(|variant| variant.warnings.iter().cloned().chain(markdown::warnings(variant)));
            for warning in warnings.filter(|warning| said.insert(warning.message.clone())) {
                let place = format!("nell'esercizio `{}`", variants[0].task.name);
                let warning = if warning.notes.is_empty() { warning.note(place) } else { warning };
                audience.report(&self.workshop.report(warning));
            }
        }
        for variants in &self.edition.variants {
            if let Some(reason) = variants.iter().find_map(moodle::obstacle) {
                let name = &variants[0].task.name;
                let warning =
                    format!("in Moodle `{name}` è una domanda da correggere a mano, perché {reason}");
                audience.report(&Diagnostic::warning(warning).into());
            }
        }
    }

    /// `25 fogli`.
    pub fn counted_sheets(&self) -> String {
        counted(self.edition.students.len(), "foglio", "fogli")
    }

    /// ``4 per `rombo`, 1 per `somma` ``.
    pub fn counted_variants(&self) -> String {
        let each = self
            .edition
            .variants
            .iter()
            .map(|variants| format!("{} per `{}`", variants.len(), variants[0].task.name));
        each.collect::<Vec<_>>().join(", ")
    }
}
