//! Tables and bar charts.
//!
//! The table is laid out here rather than by a crate, because its bytes are a script's output and
//! must not change with a dependency.

use super::*;
use crate::diagnostic::error;
use crate::diagnostic::text::{unstyled, visible_width};

const LONGEST_BAR: f64 = 40.0;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(tabella(righe, intestazione = "nulla")),
        "Stampa una lista di righe in colonne allineate: i numeri a destra, il resto a sinistra.",
        (
            r#"tabella([["Ada", 120], ["Beatrice", 7]], ["nome", "euro"])"#,
            "nome      euro\n────────  ────\nAda        120\nBeatrice     7",
        ),
        table,
    ),
    declare(
        signature!(istogramma(dizionario)),
        "Stampa una barra per ogni chiave, lunga in proporzione al suo valore. I valori negativi hanno la barra chiara.",
        (
            r#"istogramma({"sì": 8, "no": 2})"#,
            "sì  8  ████████████████████████████████████████\nno  2  ██████████",
        ),
        bar_chart,
    ),
];

pub struct Cell {
    pub text: String,
    pub is_number: bool,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Cell {
        Cell { text: text.into(), is_number: false }
    }
}

/// The lines of a table. A column of numbers is aligned right, with its title.
pub fn lay_out<'a>(header: Option<&'a [Cell]>, rows: &'a [Vec<Cell>]) -> impl Iterator<Item = String> + 'a {
    let all = move || header.into_iter().chain(rows.iter().map(Vec::as_slice));
    let columns = all().map(<[Cell]>::len).max().unwrap_or(0);
    let (mut widths, mut is_numeric) = (vec![0; columns], vec![!rows.is_empty(); columns]);
    for (column, cell) in all().flat_map(|row| row.iter().enumerate()) {
        widths[column] = visible_width(&cell.text).max(widths[column]);
    }
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        is_numeric[column] &= cell.is_number || cell.text.is_empty();
    }
    let rule = header.map(|_| widths.iter().map(|&width| "─".repeat(width)).collect::<Vec<_>>().join("  "));
    let mut lines = all().map(move |row| {
        let mut line = String::new();
        for ((Cell { text, is_number }, width), is_numeric) in row.iter().zip(&widths).zip(&is_numeric) {
            let padding = " ".repeat(width - visible_width(text));
            line.extend(if *is_number || *is_numeric {
                [&padding, text, "  "]
            } else {
                [text, &padding, "  "]
            });
        }
        line.trim_end().to_owned()
    });
    header.and_then(|_| lines.next()).into_iter().chain(rule).chain(lines)
}

/// `size` is the bytes of the cells made so far, which count towards the memory limit.
fn cell(call: &mut Call, value: Value, size: &mut usize) -> Result<Cell> {
    let text = call.printed(value)?.replace(['\n', '\t'], " ");
    call.charge(3 + text.len() / 4)?;
    *size += text.len() + 2 * size_of::<Cell>();
    call.check_room(*size)?;
    // A number that a script has formatted is still a number to the eye.
    let is_number = value.is_number()
        || crate::runtime::number::parse_real(unstyled(&text).trim_end_matches(['%', '€', ' '])).is_some();
    Ok(Cell { text, is_number })
}

fn print_table(call: &mut Call, header: Option<&[Cell]>, rows: &[Vec<Cell>]) -> Result<Value> {
    // Each line is padded to the full width, even if the padding is then cut off its end.
    let all = || header.into_iter().chain(rows.iter().map(Vec::as_slice));
    let widest = |column: usize| all().map(|row| row[column].text.len()).max().unwrap_or(0);
    let width: usize = (0..all().next().map_or(0, <[Cell]>::len)).map(widest).sum();
    for line in lay_out(header, rows) {
        call.charge(3 + cost::scanning(width))?;
        call.write(&(line + "\n"))?;
    }
    Ok(Value::Nil)
}

fn table(call: &mut Call) -> Result<Value> {
    let (list, header) = (call.list(0)?, call.optional(1, Call::list)?);
    let (mut rows, mut size) = (Vec::<Vec<Cell>>::new(), 0);
    call.owe(call.heap()[list].len() / 16);
    for row in header.map(Value::List).into_iter().chain(call.heap()[list].to_vec()) {
        let Value::List(row) = row else { return Err(call.wrong_element(0, "una lista per ogni riga", row)) };
        if let Some(first) = rows.first().filter(|first| first.len() != call.heap()[row].len()) {
            return Err(error!(
                "le righe di una tabella devono avere la stessa lunghezza, ma una è lunga {} e una {}",
                first.len(),
                call.heap()[row].len()
            ));
        }
        call.charge(1)?;
        let values = call.heap()[row].to_vec();
        rows.push(values.into_iter().map(|value| cell(call, value, &mut size)).collect::<Result<_>>()?);
    }
    let (header, rows) = rows.split_at(header.iter().len());
    print_table(call, header.first().map(Vec::as_slice), rows)
}

fn bar_chart(call: &mut Call) -> Result<Value> {
    let entries: Vec<_> = call.heap()[call.dictionary(0)?].iter().collect();
    call.charge(entries.len())?;
    let amount = |&(_, value): &(Value, Value)| {
        call.read_number(value)
            .ok_or_else(|| call.wrong_element(0, "dei numeri come valori", value))?
            .to_real()
    };
    let amounts = entries.iter().map(amount).collect::<Result<Vec<f64>>>()?;
    let greatest = amounts.iter().fold(f64::MIN_POSITIVE, |greatest, amount| amount.abs().max(greatest));
    let (mut rows, mut size) = (Vec::new(), 0);
    for ((key, value), amount) in entries.into_iter().zip(amounts) {
        let length = (amount.abs() / greatest * LONGEST_BAR).round().max(f64::from(amount != 0.0));
        let bar = Cell::text(if amount < 0.0 { "░" } else { "█" }.repeat(length as usize));
        call.charge(bar.text.len() / 8)?;
        rows.push(vec![cell(call, key, &mut size)?, cell(call, value, &mut size)?, bar]);
    }
    print_table(call, None, &rows)
}
