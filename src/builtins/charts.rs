//! Tables and bar charts.

use super::*;
use crate::diagnostic::failure;
use crate::diagnostic::table::{Cell, all_rows, lay_out};
use crate::diagnostic::text::unstyled;
use crate::runtime::number::parse_real;

/// The bar of the greatest value takes so many characters.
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

/// `size` is the bytes of the cells made so far, which count towards the memory limit.
fn cell(call: &mut Call, value: Value, size: &mut usize) -> Result<Cell> {
    let text = call.printed(value)?.replace(['\n', '\t'], " ");
    call.charge(3 + text.len() / 4)?;
    *size += text.len() + 2 * size_of::<Cell>();
    call.check_room(*size)?;
    // A number that a script has formatted is still a number to the eye.
    let is_number =
        value.is_number() || parse_real(unstyled(&text).trim_end_matches(['%', '€', ' '])).is_some();
    Ok(Cell { text, is_number })
}

fn print_table(call: &mut Call, header: Option<&[Cell]>, rows: &[Vec<Cell>]) -> Result<Value> {
    // Each line is padded to the full width, even if the padding is then cut off its end.
    let all = || all_rows(header, rows);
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
            return Err(failure!(
                WRONG_ARGUMENT,
                "le righe di una tabella devono avere la stessa lunghezza, ma una è lunga {} e una {}",
                first.len(),
                call.heap()[row].len()
            ));
        }
        call.charge(1)?;
        let values = call.heap()[row].to_vec();
        rows.push(values.into_iter().map(|value| cell(call, value, &mut size)).collect::<Result<_>>()?);
    }
    let (header, rows) = rows.split_at(usize::from(header.is_some()));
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
        // Only zero has no bar at all.
        let length = (amount.abs() / greatest * LONGEST_BAR).round().max(f64::from(amount != 0.0));
        let bar = Cell::text(if amount < 0.0 { "░" } else { "█" }.repeat(length as usize));
        call.charge(bar.text.len() / 8)?;
        rows.push(vec![cell(call, key, &mut size)?, cell(call, value, &mut size)?, bar]);
    }
    print_table(call, None, &rows)
}
