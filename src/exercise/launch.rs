//! All that a program is given at its start, beyond a text to read.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::call::to_value;
use super::files::{DRAWING, Files, MAX_FILES, is_file_name};
use super::{Data, options};
use crate::builtins::launch;
use crate::diagnostic::italian::grouped;
use crate::diagnostic::{Result, error};
use crate::picture::Drawing;
use crate::runtime::{Value, Vm};

/// For all the arguments together, each with its terminator.
const MAX_ARGUMENT_BYTES: usize = 16_000;
const MAX_DRAWS: usize = 2000;
/// C's `RAND_MAX` on Linux.
const LARGEST_DRAW: i64 = i32::MAX as i64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// Standard input.
    #[serde(rename = "ingresso")]
    pub text: String,
    #[serde(rename = "argomenti")]
    pub arguments: Vec<String>,
    #[serde(rename = "file")]
    pub files: Files,
    /// What `rand()` gives in turn, and then from the first again.
    #[serde(rename = "casuali")]
    pub draws: Vec<u32>,
}

impl Launch {
    /// `None` unless the value is an `Avvio`.
    pub fn read(vm: &Vm, value: Value) -> Option<Result<Launch>> {
        let [text, arguments, files, draws] = launch::fields(vm, value)?;
        let read = || {
            let launch = Launch {
                text: text_of(vm, text, "`ingresso:` vuole un testo")?,
                arguments: list_of(vm, arguments, "argomenti")?
                    .iter()
                    .map(|&word| argument(vm, word))
                    .collect::<Result<_>>()?,
                files: files_of(vm, files)?,
                draws: list_of(vm, draws, "casuali")?
                    .iter()
                    .map(|&draw| draw_of(vm, draw))
                    .collect::<Result<_>>()?,
            };
            launch.checked()
        };
        Some(read())
    }

    pub fn checked(self) -> Result<Launch> {
        if let Some(name) = self.files.keys().find(|name| !is_file_name(name)) {
            Err(error!("«{name}» non va bene come nome di un file")
                .help("usa un nome semplice, senza cartelle, come `\"dati.txt\"`"))
        } else if self.files.len() > MAX_FILES / 2 {
            Err(error!("un caso può avere al più {} file", MAX_FILES / 2))
        } else if self.arguments.iter().any(|word| word.contains('\0')) {
            Err(error!("un argomento non può contenere il carattere nullo"))
        } else if self.arguments.iter().map(|word| word.len() + 1).sum::<usize>() > MAX_ARGUMENT_BYTES {
            Err(error!("gli argomenti di un caso superano {} byte", grouped(MAX_ARGUMENT_BYTES)))
        } else if self.draws.len() > MAX_DRAWS {
            Err(error!("un caso può fissare al più {} numeri `casuali`", grouped(MAX_DRAWS)))
        } else {
            Ok(self)
        }
    }

    /// Whether it has a file, and something else from which that file could be made.
    pub(super) fn has_a_file_among_others(&self) -> bool {
        let has_own_argument = self.arguments.iter().any(|word| !self.files.contains_key(word));
        let has_words = !self.text.trim().is_empty() || has_own_argument;
        self.files.len() > usize::from(!has_words)
    }

    fn fields(&self) -> [(&'static str, Data); 4] {
        [
            ("ingresso", Data::Text(self.text.clone())),
            ("argomenti", Data::List(self.arguments.iter().cloned().map(Data::Text).collect())),
            ("file", Data::of_files(&self.files)),
            ("casuali", Data::List(self.draws.iter().map(|&draw| Data::Int(draw.into())).collect())),
        ]
    }

    pub fn to_value(&self, vm: &mut Vm) -> Result<Value> {
        let mut fields = [Value::Nil; 4];
        for (field, (_, data)) in fields.iter_mut().zip(self.fields()) {
            *field = to_value(vm, &data)?;
        }
        launch::new(vm, fields)
    }

    /// As a script would write it.
    pub fn literal(&self) -> String {
        let given =
            self.fields().into_iter().zip(Launch::default().fields()).filter(|(own, usual)| own != usual);
        let fields: Vec<String> = given.map(|((name, data), _)| format!("{name}: {data}")).collect();
        format!("Avvio({})", fields.join(", "))
    }
}

/// Each part that is there, under its title.
impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut sections = Vec::new();
        if !self.arguments.is_empty() {
            let words: Vec<String> = self.arguments.iter().map(|word| as_typed(word)).collect();
            sections.push(section("argomenti", &words.join(" ")));
        }
        sections.extend(file_sections(&self.files));
        if !self.draws.is_empty() {
            let draws: Vec<String> = self.draws.iter().map(u32::to_string).collect();
            sections.push(section("valori di rand()", &draws.join(" ")));
        }
        if !self.text.is_empty() {
            sections.push(section("da tastiera", &self.text));
        }
        f.write_str(&if sections.is_empty() {
            "— nessun argomento e nessun file —".into()
        } else {
            sections.join("\n")
        })
    }
}

pub(super) fn section(title: &str, text: &str) -> String {
    match text.trim_end_matches('\n') {
        "" => format!("— {title}, vuoto —"),
        text => format!("— {title} —\n{text}"),
    }
}

pub(super) fn file_sections(files: &Files) -> impl Iterator<Item = String> {
    const COLUMNS: usize = 50;
    const ROWS: usize = 14;
    files.iter().map(|(name, text)| match name.as_str() {
        DRAWING => {
            section("disegno", &Drawing::from_json(text).unwrap_or_default().in_dots(COLUMNS, ROWS, false))
        }
        _ => section(&format!("file {name}"), text),
    })
}

/// In quotes if a shell would split or expand it.
fn as_typed(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "+-.,/:=_@%".contains(c));
    if is_plain { word.into() } else { format!("\"{}\"", word.replace('"', "\\\"")) }
}

fn text_of(vm: &Vm, value: Value, wanted: &str) -> Result<String> {
    let wrong = || error!("in un `Avvio`, {wanted}, non {}", vm.describe(value));
    options::text(vm, value).ok_or_else(wrong)
}

fn list_of<'a>(vm: &'a Vm, value: Value, field: &str) -> Result<&'a [Value]> {
    match value {
        Value::List(list) => Ok(&vm.heap()[list]),
        _ => Err(error!("in un `Avvio`, `{field}:` vuole una lista, non {}", vm.describe(value))
            .help("anche un valore solo va tra parentesi quadre")),
    }
}

fn argument(vm: &Vm, value: Value) -> Result<String> {
    if value.is_number() {
        return Ok(vm.brief(value, 2 * MAX_ARGUMENT_BYTES));
    }
    text_of(vm, value, "ogni argomento è un testo o un numero")
}

pub(super) fn files_of(vm: &Vm, value: Value) -> Result<Files> {
    let Value::Dictionary(entries) = value else {
        return Err(error!("in un `Avvio`, `file:` vuole un dizionario, non {}", vm.describe(value))
            .help("per esempio `file: {\"dati.txt\": \"4 8 15\"}`"));
    };
    let file = |(name, text)| {
        Ok((
            text_of(vm, name, "il nome di un file è un testo")?,
            text_of(vm, text, "il contenuto di un file è un testo")?,
        ))
    };
    vm.heap()[entries].iter().map(file).collect()
}

fn draw_of(vm: &Vm, value: Value) -> Result<u32> {
    match value {
        Value::Int(draw @ 0..=LARGEST_DRAW) => Ok(draw as u32),
        _ => Err(error!(
            "in un `Avvio`, i `casuali` sono interi da 0 a {LARGEST_DRAW}, non {}",
            vm.describe(value)
        )),
    }
}
