//! The rows of a trace as cells.

use indexmap::IndexSet;

use super::{Row, SHOWN_CHARS, Variable};

pub struct Column {
    title: String,
    /// `None` for a variable that was asked for and never changed.
    variable: Option<Variable>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    ColumnForEach,
    OneColumn,
}

/// The columns of the variables with the `chosen` names. If none is chosen, every variable has one, in the
/// order in which they first change.
pub fn columns(rows: &[Row], chosen: &[&str]) -> Vec<Column> {
    let changed: IndexSet<&Variable> =
        rows.iter().flat_map(|row| &row.changes).map(|(variable, _)| variable).collect();
    let called = |name: &str| -> Vec<&Variable> {
        changed.iter().copied().filter(|other| *other.name == *name).collect()
    };
    let column = |variable: &Variable| {
        let Variable { name, declared_at: (line, column) } = variable;
        let namesakes = called(name);
        let title = match namesakes.iter().filter(|other| other.declared_at.0 == *line).count() {
            _ if namesakes.len() == 1 => name.to_string(),
            1 => format!("{name} (riga {line})"),
            _ => format!("{name} (riga {line}:{column})"),
        };
        Column { title, variable: Some(variable.clone()) }
    };
    if chosen.is_empty() {
        return changed.iter().copied().map(column).collect();
    }
    let columns_of = |name: &&str| match called(name) {
        none if none.is_empty() => vec![Column { title: name.to_string(), variable: None }],
        variables => variables.into_iter().map(column).collect(),
    };
    chosen.iter().flat_map(columns_of).collect()
}

/// The header, and then the rows.
pub fn table(rows: &[Row], columns: &[Column], layout: Layout) -> Vec<Vec<String>> {
    let variables = match layout {
        Layout::ColumnForEach => columns.iter().map(|column| &*column.title).collect(),
        Layout::OneColumn => vec!["variabili"],
    };
    let header = [&["passo", "riga", "istruzione"], &variables[..], &["condizione", "uscita"]].concat();
    let rows = (1..).zip(rows).map(|(step, row)| cells(step, row, columns, layout));
    std::iter::once(header.into_iter().map(String::from).collect()).chain(rows).collect()
}

fn cells(step: usize, row: &Row, columns: &[Column], layout: Layout) -> Vec<String> {
    let value = |column: &Column| {
        let change = row.changes.iter().rfind(|(changed, _)| Some(changed) == column.variable.as_ref());
        change.map(|(_, value)| value.clone())
    };
    let values = match layout {
        Layout::ColumnForEach => columns.iter().map(|column| value(column).unwrap_or_default()).collect(),
        Layout::OneColumn => {
            let changes =
                columns.iter().filter_map(|column| Some(format!("{} = {}", column.title, value(column)?)));
            vec![changes.collect::<Vec<_>>().join(", ")]
        }
    };
    let statement = "│ ".repeat(row.depth.min(SHOWN_CHARS)) + &row.statement;
    let condition = row.condition.map_or("", |holds| if holds { "vero" } else { "falso" }).into();
    let output = row.output.strip_suffix('\n').unwrap_or(&row.output).replace('\n', " ⏎ ");
    [vec![step.to_string(), row.line.to_string(), statement], values, vec![condition, output]].concat()
}
