//! Calling a gioco function as if it had a C prototype: values are checked against the C types on
//! their way in and out.

use num_traits::ToPrimitive;

use super::prototype::{Parameter, Prototype, Returned, Scalar, Shape, Size};
use super::{Answer, Data};
use crate::diagnostic::italian::counted;
use crate::diagnostic::{Diagnostic, Result, error};
use crate::runtime::{Value, Vm};

/// An array with more cells than this is a mistake, or a list that shares its rows without end.
const MAX_CELLS: usize = 1_000_000;

/// Reads one value as a C type. `what` names it in errors.
struct Reader<'a> {
    vm: &'a Vm,
    what: String,
    element: Scalar,
}

impl Reader<'_> {
    fn misfit(&self, wanted: &str, value: Value) -> Diagnostic {
        error!("per {} serve {wanted}, non {}", self.what, self.vm.describe(value))
    }

    fn scalar(&self, value: Value) -> Result<Data> {
        let number = self.vm.heap.number(value);
        let real = number.as_ref().and_then(|number| number.to_real().ok());
        let (data, wanted) = match self.element {
            Scalar::Integer { name, bits, signed } => {
                let (least, greatest) =
                    if signed { (-1 << (bits - 1), (1 << (bits - 1)) - 1) } else { (0, (1 << bits) - 1) };
                let int =
                    number.filter(|_| value.is_integer()).and_then(|integer| integer.to_big().to_i128());
                let wanted = || format!("un intero da {least} a {greatest} (il tipo è `{name}`)");
                return int
                    .filter(|int| (least..=greatest).contains(int))
                    .map(Data::Int)
                    .ok_or_else(|| self.misfit(&wanted(), value));
            }
            Scalar::Float => (
                real.map(|real| real as f32).filter(|float| float.is_finite()).map(Data::Float),
                "un numero che stia in un `float`",
            ),
            Scalar::Double => (real.map(Data::Double), "un numero che stia in un `double`"),
            Scalar::Bool => (value.as_bool().map(Data::Bool), "`vero` o `falso`"),
            Scalar::Char => (
                self.vm
                    .heap
                    .text(value)
                    .filter(|text| text.len() == 1)
                    .map(|text| Data::Text(text.to_string())),
                "un solo carattere ASCII",
            ),
        };
        data.ok_or_else(|| self.misfit(wanted, value))
    }

    fn list(&self, value: Value, read: impl Fn(Value) -> Result<Data>) -> Result<Data> {
        let Value::List(list) = value else { return Err(self.misfit("una lista", value)) };
        let items = &self.vm.heap[list];
        if items.iter().map(|&item| self.vm.heap.length(item).unwrap_or(1)).sum::<usize>() > MAX_CELLS {
            return Err(self.misfit("una lista di al più un milione di elementi", value));
        }
        items.iter().map(|&item| read(item)).collect::<Result<_>>().map(Data::List)
    }

    /// A row of a `char` matrix may be given as a text.
    fn cells(&self, value: Value) -> Result<Data> {
        match self.vm.heap.text(value).filter(|text| self.element == Scalar::Char && text.is_ascii()) {
            Some(text) => Ok(Data::List(text.chars().map(|c| Data::Text(c.into())).collect())),
            None => {
                self.list(value, |cell| if cell == Value::Nil { Ok(Data::Nil) } else { self.scalar(cell) })
            }
        }
    }

    fn text(&self, value: Value) -> Result<Data> {
        let text = self
            .vm
            .heap
            .text(value)
            .filter(|text| text.is_ascii() && !text.contains('\0') && text.len() <= MAX_CELLS);
        text.map(|text| Data::Text(text.to_string()))
            .ok_or_else(|| self.misfit("un testo ASCII, senza lettere accentate", value))
    }

    /// A text, or a list of characters up to the first `nulla` or NUL.
    fn string(&self, value: Value) -> Result<Data> {
        let Value::List(_) = value else { return self.text(value) };
        let cells = self.cells(value)?;
        let characters = cells.items().iter().map_while(|cell| match cell {
            Data::Text(character) if character != "\0" => Some(character.as_str()),
            _ => None,
        });
        Ok(Data::Text(characters.collect()))
    }
}

fn reader<'a>(vm: &'a Vm, parameter: &Parameter) -> Reader<'a> {
    Reader { vm, what: format!("`{}`", parameter.name), element: parameter.element }
}

/// How many cells an array has room for, not counting a text's terminator.
pub fn capacity(argument: &Data) -> usize {
    if let Data::Text(text) = argument { text.len() } else { argument.items().len() }
}

impl Prototype {
    /// The arguments of a case, from the teacher's values.
    pub fn arguments(&self, vm: &Vm, values: &[Value]) -> Result<Vec<Data>> {
        if values.len() != self.parameters.len() {
            let (wanted, given) = (
                counted(self.parameters.len(), "parametro", "parametri"),
                counted(values.len(), "valore", "valori"),
            );
            return Err(error!("`{}` ha {wanted}, ma questo caso ha {given}", self.name)
                .help(format!("serve un valore per ogni parametro di `{}`", self.source)));
        }
        let mut arguments = Vec::new();
        for (parameter, &value) in self.parameters.iter().zip(values) {
            let reader = reader(vm, parameter);
            let argument = match parameter.shape {
                Shape::Scalar => reader.scalar(value)?,
                Shape::Array { .. } if parameter.is_text() && (parameter.is_const || value.is_text()) => {
                    reader.text(value)?
                }
                Shape::Array { .. } => reader.cells(value)?,
                Shape::Matrix { .. } => reader.list(value, |row| reader.cells(row))?,
            };
            check_sizes(parameter, &argument, &arguments)?;
            arguments.push(argument);
        }
        Ok(arguments)
    }

    /// Calls `function`, the teacher's or a student's, and reads its answer.
    pub fn call(&self, vm: &mut Vm, function: Value, arguments: &[Data]) -> Result<Answer> {
        let (result, values) = self.call_unchecked(vm, function, arguments)?;
        self.answer(vm, result, &values, arguments)
    }

    /// The result and the arguments after the call, both rooted.
    pub fn call_unchecked(
        &self,
        vm: &mut Vm,
        function: Value,
        arguments: &[Data],
    ) -> Result<(Value, Vec<Value>)> {
        let values = self.values(vm, arguments)?;
        Ok((vm.call(function, &values)?, values))
    }

    /// The arguments as a function sees them.
    pub fn values(&self, vm: &mut Vm, arguments: &[Data]) -> Result<Vec<Value>> {
        let value = |(parameter, argument): (&Parameter, &Data)| match argument {
            Data::Text(text) if parameter.is_changeable() => {
                vm.build_list(text.len(), |vm, place| vm.new_text(&text[place..=place]))
            }
            _ => to_value(vm, argument),
        };
        self.parameters.iter().zip(arguments).map(value).collect()
    }

    /// Fails if the result or an array no longer fits the prototype.
    pub fn answer(&self, vm: &Vm, result: Value, values: &[Value], arguments: &[Data]) -> Result<Answer> {
        let arrays = self.changeable().map(|(place, parameter)| {
            let (before, after) = (&arguments[place], self.contents(vm, parameter, values[place])?);
            let lengths =
                |array: &Data| array.items().iter().map(|row| row.items().len()).collect::<Vec<_>>();
            let fits = if parameter.is_text() {
                capacity(&after) <= capacity(before)
            } else {
                lengths(&after) == lengths(before)
            };
            let resized = || {
                error!(
                    "la funzione ha cambiato la lunghezza di `{}`, che deve restare la stessa",
                    parameter.name
                )
                .note(format!("prima era {before}, dopo {after}"))
            };
            if fits { Ok(after.clone()) } else { Err(resized()) }
        });
        let arrays = arrays.collect::<Result<_>>()?;
        let result = self.result(vm, result)?;
        if let Returned::Array { length, .. } = self.result {
            let declared = values[length];
            let declared = vm.heap.children(declared).first().copied().unwrap_or(declared);
            if result != Data::Nil && declared != Value::from(result.items().len()) {
                let (name, found) =
                    (&self.parameters[length].name, counted(result.items().len(), "elemento", "elementi"));
                return Err(error!(
                    "il risultato ha {found}, ma alla fine in `{name}` c'è {}",
                    vm.describe(declared)
                ));
            }
        }
        Ok(Answer::Call { result, arrays })
    }

    /// The final contents of an array.
    pub fn contents(&self, vm: &Vm, parameter: &Parameter, value: Value) -> Result<Data> {
        let reader = reader(vm, parameter);
        match parameter.shape {
            Shape::Matrix { .. } => reader.list(value, |row| reader.cells(row)),
            _ if parameter.is_text() => reader.string(value),
            _ => reader.cells(value),
        }
    }

    pub fn result(&self, vm: &Vm, value: Value) -> Result<Data> {
        let reader = |element| Reader { vm, what: "il risultato".into(), element };
        match self.result {
            Returned::Nothing => Ok(Data::Nil),
            Returned::Scalar(element) => reader(element).scalar(value).map_err(|misfit| {
                misfit.maybe_help(
                    (value == Value::Nil)
                        .then(|| "una funzione dà il risultato con `restituisci`, non con `stampa`".into()),
                )
            }),
            _ if value == Value::Nil => Ok(Data::Nil),
            Returned::Text => reader(Scalar::Char).string(value),
            Returned::Array { element, .. } => reader(element).cells(value),
        }
    }
}

fn check_sizes(parameter: &Parameter, argument: &Data, earlier: &[Data]) -> Result<()> {
    let value_of = |size| match size {
        Size::Fixed(size) => size as i128,
        Size::Parameter(place) => {
            if let Data::Int(size) = earlier[place] {
                size
            } else {
                0
            }
        }
    };
    let (length, columns) = match parameter.shape {
        Shape::Scalar => return Ok(()),
        Shape::Array { length } => (length.filter(|_| !parameter.is_text()), None),
        Shape::Matrix { rows, columns } => (rows, Some(value_of(columns))),
    };
    let name = &parameter.name;
    if let Some(length) = length.map(value_of).filter(|&length| length > capacity(argument) as i128) {
        return Err(error!(
            "secondo il prototipo, la lunghezza di `{name}` è {length}, ma qui è {}",
            capacity(argument)
        ));
    }
    match (columns, argument.items().iter().find(|row| Some(capacity(row) as i128) != columns)) {
        (Some(columns), Some(row)) => Err(error!(
            "secondo il prototipo, le righe di `{name}` sono lunghe {columns}, ma una è lunga {}",
            capacity(row)
        )),
        _ => Ok(()),
    }
}

/// The result is rooted.
pub fn to_value(vm: &mut Vm, data: &Data) -> Result<Value> {
    match data {
        Data::Nil => Ok(Value::Nil),
        Data::Bool(value) => Ok((*value).into()),
        Data::Int(int) => vm.new_number(num_bigint::BigInt::from(*int).into()),
        Data::Float(float) => vm.new_real((*float).into()),
        Data::Double(double) => vm.new_real(*double),
        Data::Text(text) => vm.new_text(text),
        Data::List(items) => vm.build_list(items.len(), |vm, place| to_value(vm, &items[place])),
    }
}
