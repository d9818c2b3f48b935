//! The clauses that name a file of the teacher's, or hold code.

use std::rc::Rc;
use std::sync::Arc;

use super::case_folder;
use super::clauses::{Gatherer, Listed, Single, Solver, Stated};
use super::fragment::{Fragment, LANGUAGES, Question};
use super::options::number_option;
use super::own_file::{OwnFile, beside};
use super::settings::Given;
use crate::diagnostic::italian::listed;
use crate::diagnostic::{Result, error};
use crate::runtime::{Value, Vm};
use crate::source::Span;
use crate::syntax::ast::{Filed, Setting};

const PROGRAMS: [&str; 6] = ["c", "cpp", "cc", "cxx", "py", "gioco"];
const HEADERS: [&str; 2] = ["h", "hpp"];

impl Gatherer<'_> {
    /// `values` are a mistake's message, the path, and then one for each option.
    pub(super) fn filed(
        &mut self,
        vm: &mut Vm,
        kind: Filed,
        values: &[Value],
        options: &[Rc<str>],
        span: Span,
    ) -> Result<()> {
        let (plain, named) = values.split_at(values.len() - options.len());
        let written = vm.printed(plain[plain.len() - 1])?;
        let path = beside(vm, span, &written);
        let capture = self.capture;
        let read_program = || program(OwnFile::read(capture, &path)?, &[]);
        match (kind, options) {
            (Filed::Cases, _) => {
                let printed = printed_count(vm, options, named)?;
                let cases = case_folder::read(capture, &path)?;
                self.count_cases(cases.len())?;
                let listed = |(place, case)| Listed {
                    stated: Stated::Filed(Rc::new(case)),
                    is_printed: place < printed,
                    span,
                };
                self.parts.listed.extend(cases.into_iter().enumerate().map(listed));
            }
            (Filed::Fragment, _) => {
                self.once(Single::Setting(Setting::Fragment), span)?;
                let given = Given { vm, setting: Setting::Fragment, values, options };
                self.fragment(&given, read_program()?, span)?;
            }
            (_, [option, ..]) => return Err(error!("qui non c'è un'opzione `{option}`")),
            (Filed::Starter, _) => {
                self.task.starters.push(self.with_values(vm, &OwnFile::read(capture, &path)?.text))
            }
            (Filed::Solution, _) => {
                self.once(Single::Solution, span)?;
                self.parts.solution = Some(Solver::File(read_program()?.into(), span));
            }
            (Filed::Mistake, _) => {
                self.task.mistakes.push(vm.printed(plain[0])?);
                self.parts.mistakes.push(Solver::File(read_program()?.into(), span));
            }
        }
        Ok(())
    }

    pub(super) fn drivers(&mut self, given: &Given, span: Span) -> Result<()> {
        let wrong = || given.wrong("il nome di un file per ogni linguaggio", "\"prova.c\", \"prova.py\"", "");
        let names: Option<Vec<String>> = given.values.iter().map(|&value| given.text(value)).collect();
        for name in names.ok_or_else(wrong)? {
            let file = program(OwnFile::read(self.capture, &beside(given.vm, span, &name))?, &HEADERS)?;
            let is_rival = |other: &&Arc<OwnFile>| {
                other.extension() == file.extension() && !HEADERS.contains(&&*file.extension())
            };
            if let Some(rival) = self.task.drivers.iter().find(is_rival) {
                return Err(error!(
                    "`{}` e `{}` sono due collaudi per lo stesso linguaggio",
                    rival.name, file.name
                ));
            }
            self.task.drivers.push(file.into());
        }
        let has_program = self.task.drivers.iter().any(|file| PROGRAMS.contains(&&*file.extension()));
        if has_program { Ok(()) } else { Err(wrong()) }
    }

    pub(super) fn starter(&mut self, given: &Given) -> Result<()> {
        let text = given
            .one("il codice da cui partire, in un testo", "r\"def somma(v):\"", |value| given.text(value))?;
        self.task.starters.push(self.with_values(given.vm, &text));
        Ok(())
    }

    pub(super) fn written_fragment(&mut self, given: &Given, span: Span) -> Result<()> {
        let text = given.one("un testo con il codice", "\"stampa(1 + 2)\"", |value| given.text(value))?;
        self.fragment(given, OwnFile { name: Fragment::USUAL_NAME.into(), text }, span)
    }

    fn fragment(&mut self, given: &Given, file: OwnFile, span: Span) -> Result<()> {
        given.check_options()?;
        let file = OwnFile { text: self.with_values(given.vm, &file.text), ..file };
        let mut fragment = Fragment { file, input: String::new(), question: None, span };
        for (option, value) in given.named() {
            let text = given
                .text(value)
                .ok_or_else(|| error!("`{option}:` vuole un testo, non {}", given.vm.describe(value)))?;
            match (option, &*text.to_lowercase()) {
                ("ingresso", _) => fragment.input = text,
                ("risposta", "uscita") => fragment.question = Some(Question::Output),
                ("risposta", "traccia") => fragment.question = Some(Question::Trace),
                ("risposta", _) => {
                    return Err(error!("`risposta:` può essere \"uscita\" o \"traccia\", non \"{text}\""));
                }
                // `check_options` has left only `linguaggio:`.
                (_, language) => {
                    let names = || listed(LANGUAGES.map(|(name, _)| format!("\"{name}\"")), "o");
                    let known = LANGUAGES.iter().find(|(name, _)| *name == language);
                    let (_, extension) = known
                        .ok_or_else(|| error!("`linguaggio:` può essere {}, non \"{text}\"", names()))?;
                    fragment.file.name = format!("codice.{extension}");
                }
            }
        }
        if fragment.question == Some(Question::Trace) && fragment.file.extension() != "gioco" {
            return Err(error!("la tabella di traccia si può avere solo per un `codice` in gioco")
                .help("per gli altri linguaggi c'è `risposta: \"uscita\"`"));
        }
        self.task.fragment = Some(fragment);
        Ok(())
    }

    /// Puts each `varia`'s value in place of its name in braces. Code has other braces, which stay.
    fn with_values(&self, vm: &Vm, code: &str) -> String {
        let mut code = code.to_owned();
        for ((name, literal), &value) in self.task.values.iter().zip(&self.drawn) {
            let shown = vm.heap().text(value).map_or(literal.clone(), |text| text.to_string());
            code = with_value(&code, name, &shown);
        }
        code
    }
}

/// Where the code has a variable of the same name, `"{n}"` in a string is about that one.
fn with_value(code: &str, name: &str, value: &str) -> String {
    let placeholder = format!("{{{name}}}");
    let is_quoted = |before: &str| {
        let is_open = |quote: char| before.matches(quote).count() % 2 == 1;
        // A single quote is often an apostrophe, so it counts only where it may open Python's `f'…'`.
        is_open('"') || (is_open('\'') && before.contains("f'"))
    };
    let unquoted =
        |line: &str| line.replace(&placeholder, " ").split('"').step_by(2).collect::<Vec<_>>().join(" ");
    let has_variable = code
        .lines()
        .any(|line| unquoted(line).split(|c| !unicode_ident::is_xid_continue(c)).any(|word| word == name));
    let (mut filled, mut end) = (String::new(), 0);
    for (start, _) in code.match_indices(&placeholder) {
        if !has_variable || !is_quoted(code[..start].rsplit('\n').next().unwrap_or_default()) {
            filled.extend([&code[end..start], value]);
            end = start + placeholder.len();
        }
    }
    filled + &code[end..]
}

fn program(file: OwnFile, other_extensions: &[&str]) -> Result<OwnFile> {
    let extension = file.extension();
    if PROGRAMS.iter().chain(other_extensions).any(|known| *known == extension) {
        return Ok(file);
    }
    Err(error!("non so in che linguaggio è `{}`", file.name)
        .help("il nome deve finire in `.c`, `.cpp`, `.py` o `.gioco`"))
}

/// How many of a folder's cases go on the sheet.
fn printed_count(vm: &Vm, options: &[Rc<str>], values: &[Value]) -> Result<usize> {
    match (options, values) {
        ([], _) => Ok(0),
        ([option], &[count]) if &**option == "esempi" => {
            let wanted = "quanti casi mostrare sul foglio, un intero da 0 in su";
            number_option(vm, option, count, wanted, |count| count >= 0.0 && count.fract() == 0.0)
                .map(|count| count as usize)
        }
        _ => Err(error!("`casi da` ha una sola opzione, `esempi:`")
            .help("per esempio `casi da \"prove\", esempi: 2`")),
    }
}
