//! `aiuto`, for scripts and for the REPL.

use super::modules::{MODULES, Module};
use super::*;
use crate::compile::program::Role;
use crate::diagnostic::failure;
use crate::diagnostic::spelling::{closest, did_you_mean};
use crate::runtime::Vm;
use crate::runtime::describe::BRIEF_CHARS;
use crate::syntax::{Documentation, documentation, foreign, keywords};

/// Paragraphs are wrapped to fit a terminal of 80 columns.
const WIDTH: usize = 78;

impl Module {
    fn help(&self) -> String {
        let Module { name, about, sample, .. } = self;
        let usage = format!(
            "Dopo `importa \"{name}\"`, `aiuto({name})` elenca le sue funzioni e `aiuto({name}.{sample})` ne spiega una."
        );
        format!("\n{}", paragraph(&format!("{about} {usage}")))
    }
}

pub const BUILTINS: &[Builtin] = &[declare(
    signature!(aiuto(x = "nulla")),
    "Da solo elenca le funzioni predefinite. Con una funzione, un modulo o il nome di una parola chiave, li spiega.",
    ("aiuto(mcd)", "mcd(a, b)\n  Il massimo comune divisore di due interi.\n\n  mcd(12, 18)\n  → 6"),
    |call| {
        let text = match call.argument_or(0, Value::Nil) {
            Value::Nil => overview(),
            name if name.is_text() => {
                let search = cost::suggesting(&call.text(0)?, known_names());
                call.charge(search)?;
                about_name(&call.text(0)?)?
            }
            value => about_value(call, value),
        };
        // Breaking paragraphs into lines is slow.
        call.charge(text.len())?;
        call.write(&text).map(|()| Value::Nil)
    },
)];

fn paragraph(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("  ")) + "\n"
}

pub fn overview() -> String {
    let section = |title: &str, names: Vec<&str>| format!("{title}\n{}", paragraph(&names.join(" ")));
    let topics = TOPICS
        .iter()
        .map(|topic| section(topic.title, topic.iter().map(|builtin| &*builtin.signature.name).collect()));
    let keywords = section("Parole chiave", keywords::all().collect());
    let modules = section("Moduli, da importare", MODULES.iter().map(|module| module.name).collect());
    keywords
        + &topics.collect::<String>()
        + &modules
        + "\nPer saperne di più: aiuto(mescola), aiuto(\"per\")\n"
}

fn known_names<'a>() -> impl Iterator<Item = &'a str> {
    SIGNATURES.iter().map(|signature| &*signature.name).chain(keywords::all().map(|keyword| keyword as &str))
}

/// The help on a builtin, a module, a keyword or a topic.
pub fn about_name(name: &str) -> Result<String> {
    if let Some(builtin) = find(name) {
        return Ok(about_builtin(builtin));
    }
    if let Some(module) = MODULES.iter().find(|module| module.name == name) {
        return Ok(format!("modulo {name}{}", module.help()));
    }
    let is_clause = keywords::is_among(name, &keywords::CLAUSES);
    if let Some(keyword) = keywords::find(if is_clause { "esercizio" } else { name }) {
        return Ok(format!(
            "{}\n{}\n{}\n",
            keyword.words.join(", "),
            paragraph(keyword.help),
            textwrap::indent(keyword.example, "  ")
        ));
    }
    let is_about = |topic: &&Topic| topic.title.split(' ').any(|word| closest(name, [word]).is_some());
    if let Some(topic) = TOPICS.iter().find(is_about) {
        return Ok(format!(
            "{}\n{}",
            topic.title,
            topic.iter().map(|builtin| format!("  {}\n", builtin.signature)).collect::<String>()
        ));
    }
    Err(failure!(WRONG_ARGUMENT, "non c'è nessuna spiegazione per `{name}`").help(advice_on_unknown(name)))
}

fn advice_on_unknown(name: &str) -> String {
    foreign::function_example(name)
        .map(|example| format!("in gioco si scrive `{example}`"))
        .or_else(|| foreign::keyword_advice(name).map(String::from))
        .or_else(|| did_you_mean(name, known_names()))
        .unwrap_or("`aiuto` da solo elenca quello che c'è; un modulo va prima importato".into())
}

fn about_builtin(Builtin { signature, help, example, .. }: &Builtin) -> String {
    let input = if example.input.is_empty() {
        String::new()
    } else {
        format!("  con l'ingresso: {}\n", example.input.replace('\n', " ⏎ "))
    };
    format!(
        "{signature}\n{}\n{input}  {}\n  → {}\n",
        paragraph(help),
        example.code,
        example.output.replace('\n', "\n    ")
    )
}

/// The comment above a script's function. For any other value it is empty.
pub fn documented(vm: &Vm, value: Value) -> Documentation {
    let Value::Closure(closure) = value else { return Documentation::default() };
    let span = vm.program().functions[vm.heap()[closure].function as usize].span;
    vm.program().sources.file(span).map(|file| documentation(file, span)).unwrap_or_default()
}

pub fn about_value(vm: &Vm, value: Value) -> String {
    match value {
        Value::Builtin(builtin) => about_builtin(ALL[builtin]),
        Value::Closure(closure) => {
            let function = &vm.program().functions[vm.heap()[closure].function as usize];
            let kind = if function.role == Role::Function { "funzione" } else { "struttura" };
            let Documentation { text, example } = documented(vm, value);
            let text = if text.is_empty() { text } else { paragraph(&text) };
            let example =
                example.map(|code| format!("\n{}\n", textwrap::indent(&code.replace("# =>", "→"), "  ")));
            format!("{kind} {}\n{text}{}", function.signature, example.unwrap_or_default())
        }
        Value::Module(module) => {
            let line = |(name, value): (&str, Value)| match vm.signature(value) {
                Some(signature) => format!("  {signature}\n"),
                None => format!("  {name} = {}\n", vm.brief(value, BRIEF_CHARS)),
            };
            let public = vm.fields(value).into_iter().filter(|(name, _)| !name.starts_with('_'));
            let name = &vm.program().modules[module].name;
            let about =
                MODULES.iter().find(|module| *module.name == **name).map(Module::help).unwrap_or_default();
            format!("modulo {name}\n{}{about}", public.map(line).collect::<String>())
        }
        _ => format!("È {}.\n", vm.describe(value)),
    }
}
