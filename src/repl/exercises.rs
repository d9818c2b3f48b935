//! `:variante` and `:soluzione`, with which a teacher tries the exercises of the last file loaded.

use super::session::Repl;
use crate::diagnostic::text::harmless;
use crate::diagnostic::{Report, error};
use crate::exercise::{Input, Workshop};
use crate::interpreter::{Interpreter, Script};
use crate::publish::text;
use crate::resolve::Mode;
use crate::syntax::tokens::opening_quote;

impl Repl {
    pub(super) fn show_variant(&mut self, argument: &str) -> Result<(), Report> {
        let desk = self.desk.as_mut().ok_or_else(|| {
            error!("non hai ancora caricato nessun esercizio").help("usa prima `:carica FILE`")
        })?;
        let (name, student) =
            argument.split_once(' ').map_or((argument, "1"), |(name, student)| (name, student.trim()));
        let options = self.interpreter.options;
        let mut workshop = Workshop::open(&desk.script, desk.world.clone(), options)?;
        let exercise = workshop.sheet.find(name)?;
        let drawn = workshop
            .prepare(exercise, options.seed, student)
            .and_then(|prepared| Ok((prepared, workshop.draw(exercise, options.seed, student)?)));
        let (prepared, variant) = drawn.map_err(|problem| workshop.report(problem))?;
        self.console.print(&text::exercise(exercise + 1, &prepared));
        if !variant.task.values.is_empty() {
            self.console.print(&format!("\nVariante: {}\n", variant.task.described_values()));
        }
        desk.shown = Some((workshop, variant));
        Ok(())
    }

    pub(super) fn try_solution(&mut self, written: &str) -> Result<(), Report> {
        let shown = self.desk.as_mut().and_then(|desk| desk.shown.as_mut());
        let (workshop, variant) = shown
            .ok_or_else(|| error!("non so di quale esercizio parli").help("usa prima `:variante NOME`"))?;
        let task = &variant.task;
        let is_code =
            task.prototype.is_some() || opening_quote(written).is_some() || written.starts_with("Avvio(");
        let input = if is_code {
            let mut reader = Interpreter::new(self.console.without_input(), self.interpreter.options);
            let script = Script::from_text("<ingresso>", &format!("sia ingresso = [{written}]"));
            reader.run_script(script, Mode::Loaded)?;
            let list = reader.variable("ingresso").unwrap_or_default();
            task.read_input(&reader.vm, reader.vm.heap().children(list))?
        } else {
            Input::Text(written.into())
        };
        let answer = workshop.solve(variant, &input).map_err(|problem| workshop.report(problem))?;
        self.console.print(&(harmless(&task.show_answer(&answer)) + "\n"));
        Ok(())
    }
}
