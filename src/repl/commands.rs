//! The commands that start with a colon.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::session::Repl;
use crate::builtins::charts::{Cell, lay_out};
use crate::builtins::help;
use crate::compile::Purpose;
use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Report, error};
use crate::interpreter::{Interpreter, Script};
use crate::resolve::{Kind, Mode};
use crate::runtime::Host;
use crate::runtime::random::Draws;
use crate::system::files;

struct Command {
    name: &'static str,
    /// In brackets if it may be left out.
    argument: &'static str,
    help: &'static str,
    run: fn(&mut Repl, &str) -> Result<(), Report>,
}

const COMMANDS: &[Command] = &[
    Command {
        name: "aiuto",
        argument: "[nome]",
        help: "spiega una funzione o una parola chiave",
        run: Repl::help,
    },
    Command {
        name: "variabili",
        argument: "",
        help: "mostra i nomi che hai creato",
        run: Repl::list_variables,
    },
    Command { name: "carica", argument: "FILE", help: "esegue un file e ne tiene i nomi", run: Repl::load },
    Command {
        name: "salva",
        argument: "FILE",
        help: "salva come programma quello che ha funzionato",
        run: Repl::save,
    },
    Command { name: "seme", argument: "N", help: "rende ripetibili i numeri casuali", run: Repl::reseed },
    Command {
        name: "variante",
        argument: "NOME [STUDENTE]",
        help: "mostra un esercizio del file caricato",
        run: Repl::show_variant,
    },
    Command {
        name: "soluzione",
        argument: "INGRESSO",
        help: "prova la soluzione di quell'esercizio",
        run: Repl::try_solution,
    },
    Command { name: "azzera", argument: "", help: "dimentica tutto e ricomincia", run: Repl::reset },
    Command { name: "esci", argument: "", help: "esce, come Ctrl-D", run: |_, _| Ok(()) },
];

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|command| command.name)
}

/// The command's name and argument, if the entry is one.
pub fn recognise<'a>(entry: &'a str, interpreter: &Interpreter) -> Option<(&'a str, &'a str)> {
    let entry = entry.trim();
    let command = entry.strip_prefix(':').unwrap_or(entry);
    let (name, argument) = command
        .split_once(char::is_whitespace)
        .map_or((command, ""), |(name, argument)| (name, argument.trim()));
    match name.to_lowercase().as_str() {
        _ if entry.starts_with(':') => Some((name, argument)),
        _ if interpreter.variable(name).is_some() => None,
        "aiuto" | "help" | "?" if argument.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)) => {
            Some(("aiuto", argument))
        }
        "esci" | "esci()" | "exit" | "exit()" | "quit" | "quit()" if argument.is_empty() => {
            Some(("esci", ""))
        }
        "gioco" if argument.ends_with(".gioco") && !argument.contains(' ') => Some(("carica", argument)),
        _ => None,
    }
}

fn unquoted(argument: &str) -> &Path {
    Path::new(argument.trim_matches(['"', '\'', '“', '”']))
}

/// `.gioco` may be left out.
fn script_path(argument: &str) -> PathBuf {
    let path = unquoted(argument);
    if path.extension().is_some() { path.into() } else { path.with_extension("gioco") }
}

impl Repl {
    pub(super) fn command(&mut self, name: &str, argument: &str) -> Result<ControlFlow<()>, Report> {
        let Some(command) = COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name)) else {
            let help = closest(name, names())
                .map_or("`:aiuto` li elenca tutti".into(), |known| format!("forse intendevi `:{known}`"));
            return Err(error!("non c'è un comando `:{name}`").help(help).into());
        };
        if argument.is_empty() != command.argument.is_empty() && !command.argument.starts_with('[') {
            return Err(error!("il comando si usa così: `{}`", usage(command)).into());
        }
        (command.run)(self, argument)?;
        Ok(if command.name == "esci" { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn print_table(&self, indent: &str, rows: &[Vec<Cell>]) {
        lay_out(None, rows).for_each(|line| self.console.print(&format!("{indent}{line}\n")));
    }

    fn help(&mut self, name: &str) -> Result<(), Report> {
        if name.is_empty() {
            self.console.print(
                "Scrivi un calcolo o un'istruzione e premi Invio: per esempio `2 + 3`, o `sia x = 5`.\n\
                 Tab completa i nomi, la freccia in su riprende quello che hai già scritto, Ctrl-C interrompe.\n\n",
            );
            let rows: Vec<_> = COMMANDS
                .iter()
                .map(|command| vec![Cell::text(usage(command)), Cell::text(command.help)])
                .collect();
            self.print_table("  ", &rows);
            self.console.print(&format!("\n{}", help::overview()));
            return Ok(());
        }
        let (vm, mut path) = (&self.interpreter.vm, name.trim_end_matches("()").split('.'));
        let variable = path.next().and_then(|first| self.interpreter.variable(first));
        let value = path.fold(variable, |value, part| {
            Some(vm.fields(value?).into_iter().find(|(field, _)| *field == part)?.1)
        });
        self.console.print(&value.map_or_else(
            || help::about_name(name.trim_end_matches("()")),
            |value| Ok(help::about_value(vm, value)),
        )?);
        Ok(())
    }

    fn list_variables(&mut self, _: &str) -> Result<(), Report> {
        let vm = &self.interpreter.vm;
        let row = |(name, kind, value): (&str, Kind, _)| {
            let shown = vm.signature(value).map_or_else(|| vm.brief(value, 55), ToString::to_string);
            let kind = if kind == Kind::Structure { "struttura" } else { vm.type_name(value) };
            [name, kind, &shown].map(Cell::text).into()
        };
        let rows: Vec<Vec<Cell>> = self.interpreter.variables().map(row).collect();
        self.print_table("", &rows);
        if rows.is_empty() {
            self.console.print("Non hai ancora creato niente: prova `sia x = 5`.\n");
        }
        Ok(())
    }

    fn load(&mut self, path: &str) -> Result<(), Report> {
        let path = if unquoted(path).is_file() { unquoted(path).into() } else { script_path(path) };
        let script = Script::read(&mut self.console, &path)?;
        self.run(script, Mode::Loaded, &[])
    }

    fn save(&mut self, path: &str) -> Result<(), Report> {
        let path = script_path(path);
        if path.exists() && !self.confirm(&format!("`{}` esiste già. Lo sovrascrivo? [s/N] ", path.display()))
        {
            return Err(error!("`{}` esiste già, ed è rimasto com'era", path.display())
                .help("scegli un altro nome")
                .into());
        }
        let text = self.transcript.script(path.parent().unwrap_or(Path::new("")));
        files::save(&path, text.as_bytes())?;
        self.console.print(&format!("Salvato in `{}`.\n", path.display()));
        let script = Script { path, is_bundled: false, text };
        let checked = Interpreter::new(self.console.clone(), self.interpreter.options).compile(
            script,
            Mode::Script,
            Purpose::Run,
        );
        checked
            .map(drop)
            .map_err(|report| report.with_note("il file è salvato, ma va corretto qui prima di eseguirlo"))
    }

    /// With nobody at the keyboard the answer is no.
    fn confirm(&mut self, question: &str) -> bool {
        self.console.is_interactive() && {
            let answer = self.console.ask(question, 1000).ok().flatten().unwrap_or_default();
            ["s", "si", "sì"].contains(&answer.trim().to_lowercase().as_str())
        }
    }

    fn reseed(&mut self, seed: &str) -> Result<(), Report> {
        let seed =
            seed.parse().map_err(|_| error!("il seme deve essere un intero da 0 in su, non `{seed}`"))?;
        self.interpreter.options.seed = seed;
        self.interpreter.vm.set_draws(Draws::from_seed(seed));
        Ok(())
    }

    fn reset(&mut self, _: &str) -> Result<(), Report> {
        *self = Repl {
            status: self.status,
            ..Repl::new(&self.console, self.interpreter.options, self.world.clone())
        };
        Ok(())
    }
}

fn usage(command: &Command) -> String {
    format!(":{} {}", command.name, command.argument).trim_end().into()
}
