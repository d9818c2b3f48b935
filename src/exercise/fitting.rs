//! From a script's value to plain data of a prototype's type.

use num_traits::ToPrimitive;

use super::Data;
use super::prototype::{Extent, Scalar, Struct, Type};
use crate::diagnostic::italian::{counted, listed_names};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::runtime::{Value, Vm};

/// More values than this are a mistake, or a list that shares its rows without end.
const MAX_CELLS: usize = 1_000_000;
/// Only data that contains itself goes deeper.
const MAX_DEPTH: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Argument,
    /// An argument that the function may write in, so that a text may be given as cells with room to spare.
    Buffer,
    /// A result, or what is left in an argument. A text may be a list of characters.
    Outcome,
}

pub struct Fitter<'a> {
    vm: &'a Vm,
    /// Names the value in errors.
    what: String,
    role: Role,
    cells: usize,
    depth: usize,
}

impl<'a> Fitter<'a> {
    pub fn new(vm: &'a Vm, what: String, role: Role) -> Fitter<'a> {
        Fitter { vm, what, role, cells: 0, depth: 0 }
    }

    fn misfit(&self, wanted: &str, value: Value) -> Diagnostic {
        error!("per {} serve {wanted}, non {}", self.what, self.vm.describe(value))
    }

    pub fn fit(&mut self, value: Value, kind: &Type) -> Result<Data> {
        match kind {
            Type::Scalar(scalar) => self.scalar(value, *scalar),
            Type::Pointer { .. } if value == Value::Nil => Ok(Data::Nil),
            Type::Pointer { to, .. } if kind.is_text() => match (value, self.role) {
                (Value::List(_), Role::Buffer) if self.depth == 0 => self.cells(value, to),
                _ => self.text(value),
            },
            Type::String => self.text(value),
            Type::Pointer { to, extent }
                if matches!(**to, Type::Struct(_)) && self.is_one_struct(value, extent) =>
            {
                self.fit(value, to)
            }
            Type::Pointer { to, .. } => self.cells(value, to),
            Type::Array { of, .. } => self.cells(value, of),
            Type::Vector(element) => self.list(value, |fitter, item| fitter.fit(item, element)),
            Type::Struct(shape) => self.record(value, shape),
            Type::Linked(_) if value == Value::Nil => Ok(Data::List(Vec::new())),
            Type::Linked(shape) => self.list(value, |fitter, node| match shape.only_field() {
                Some(field) => fitter.field(node, &field.kind),
                None => fitter.record(node, shape),
            }),
            Type::Any => self.any(value),
        }
    }

    /// An argument may be one struct or many. Elsewhere nothing would say how many.
    fn is_one_struct(&self, value: Value, extent: &Extent) -> bool {
        *extent == Extent::Whole && (self.depth > 0 || !matches!(value, Value::List(_)))
    }

    fn scalar(&self, value: Value, scalar: Scalar) -> Result<Data> {
        let number = self.vm.heap().number(value);
        let real = number.as_ref().and_then(|number| number.to_real().ok());
        let (data, wanted) = match scalar {
            Scalar::Integer { name, bits, signed } => {
                let (least, greatest) =
                    if signed { (-1 << (bits - 1), (1 << (bits - 1)) - 1) } else { (0, (1 << bits) - 1) };
                let wanted = || format!("un intero da {least} a {greatest} (il tipo è `{name}`)");
                let int = self.integer(value).filter(|int| (least..=greatest).contains(int));
                return int.map(Data::Int).ok_or_else(|| self.misfit(&wanted(), value));
            }
            Scalar::Float => (
                real.map(|real| real as f32).filter(|float| float.is_finite()).map(Data::Float),
                "un numero che stia in un `float`",
            ),
            Scalar::Double => (real.map(Data::Double), "un numero che stia in un `double`"),
            Scalar::Bool => (value.as_bool().map(Data::Bool), "`vero` o `falso`"),
            Scalar::Char => {
                let character = self.vm.heap().text(value).filter(|text| text.len() == 1);
                (character.map(|text| Data::Text(text.to_string())), "un solo carattere ASCII")
            }
        };
        data.ok_or_else(|| self.misfit(wanted, value))
    }

    fn integer(&self, value: Value) -> Option<i128> {
        self.vm.heap().number(value).filter(|_| value.is_integer())?.to_big().to_i128()
    }

    /// Reads what is inside `container`, within the limits.
    fn inside<T>(&mut self, container: Value, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.cells += self.vm.heap().length(container).unwrap_or(1);
        // The margin is for the rows of a matrix, which are counted as well as their cells.
        if self.cells > MAX_CELLS + MAX_CELLS / 100 || self.depth == MAX_DEPTH {
            return Err(self.misfit("una lista di al più un milione di elementi", container));
        }
        self.depth += 1;
        let data = read(self);
        self.depth -= 1;
        data
    }

    fn list(&mut self, value: Value, read: impl Fn(&mut Self, Value) -> Result<Data>) -> Result<Data> {
        let Value::List(list) = value else { return Err(self.misfit("una lista", value)) };
        let items = &self.vm.heap()[list];
        self.inside(value, |fitter| {
            items.iter().map(|&item| read(fitter, item)).collect::<Result<_>>().map(Data::List)
        })
    }

    /// A number that is `nulla` holds junk. A row of characters may be given as a text.
    fn cells(&mut self, value: Value, element: &Type) -> Result<Data> {
        let is_a_row_of_characters = *element == Type::Scalar(Scalar::Char);
        match self.vm.heap().text(value).filter(|text| is_a_row_of_characters && text.is_ascii()) {
            Some(text) => Ok(Data::characters(&text)),
            None => self.list(value, |fitter, cell| fitter.cell(cell, element)),
        }
    }

    fn cell(&mut self, value: Value, kind: &Type) -> Result<Data> {
        if value == Value::Nil && matches!(kind, Type::Scalar(_)) {
            Ok(Data::Junk)
        } else {
            self.fit(value, kind)
        }
    }

    /// As an outcome it may be a list of characters, up to the first `nulla` or NUL.
    fn text(&mut self, value: Value) -> Result<Data> {
        if matches!(value, Value::List(_)) && self.role == Role::Outcome {
            return Ok(self.cells(value, &Type::Scalar(Scalar::Char))?.up_to_terminator());
        }
        let text = self
            .vm
            .heap()
            .text(value)
            .filter(|text| text.is_ascii() && !text.contains('\0') && text.len() <= MAX_CELLS);
        text.map(|text| Data::Text(text.to_string()))
            .ok_or_else(|| self.misfit("un testo ASCII, senza lettere accentate", value))
    }

    /// A dictionary's entries, or a `struttura`'s fields.
    fn entries(&mut self, value: Value) -> Result<Option<Vec<(Data, Value)>>> {
        let vm = self.vm;
        match value {
            Value::Dictionary(entries) => vm.heap()[entries]
                .iter()
                .map(|(key, value)| Ok((self.any(key)?, value)))
                .collect::<Result<_>>()
                .map(Some),
            Value::Record(record) => {
                let fields = vm.program().shapes[vm.heap()[record].shape as usize].fields.iter();
                let names = fields.map(|&field| Data::Text(vm.program().fields[field as usize].to_string()));
                Ok(Some(names.zip(vm.heap().children(value).iter().copied()).collect()))
            }
            _ => Ok(None),
        }
    }

    fn record(&mut self, value: Value, shape: &Struct) -> Result<Data> {
        let wanted = || {
            format!(
                "un dizionario con i campi di `{}`: {}",
                shape.name,
                listed_names(shape.fields.iter().map(|field| &field.name))
            )
        };
        let entries = self.entries(value)?.filter(|entries| entries.len() == shape.fields.len());
        let entries = entries.ok_or_else(|| self.misfit(&wanted(), value))?;
        let mut fields = Vec::new();
        for field in &shape.fields {
            let key = Data::Text(field.name.clone());
            let (_, given) =
                entries.iter().find(|(own, _)| *own == key).ok_or_else(|| self.misfit(&wanted(), value))?;
            let outer = std::mem::replace(&mut self.what, format!("il campo `{}`", field.name));
            let data = self.inside(value, |fitter| fitter.field(*given, &field.kind));
            self.what = outer;
            fields.push((key, data?));
        }
        let record = Data::Dictionary(fields);
        check_extents(&record, shape).map(|()| record)
    }

    fn field(&mut self, value: Value, kind: &Type) -> Result<Data> {
        let Type::Array { size, extent, of } = kind else { return self.cell(value, kind) };
        let size = size.constant().unwrap_or(0);
        let data = if kind.is_text() { self.text(value)? } else { self.fit(value, kind)? };
        let columns = if let Type::Array { size, .. } = **of { size.constant() } else { None };
        let has_long_row =
            columns.is_some_and(|columns| data.items().iter().any(|row| row.capacity() > columns));
        if kind.is_text() && data.capacity() >= size {
            Err(self.misfit(
                &format!("un testo di al più {}", counted(size - 1, "carattere", "caratteri")),
                value,
            ))
        } else if data.capacity() > size || has_long_row {
            Err(self.misfit("una lista che stia nelle dimensioni dichiarate", value))
        } else if data.capacity() < size && *extent == Extent::Whole && !kind.is_text() {
            Err(self.misfit(&format!("una lista di {}", counted(size, "elemento", "elementi")), value).help(
                "se ne conta solo una parte, aggiungi dopo il prototipo `, lunghezza: {\"CAMPO\": \"n\"}`",
            ))
        } else {
            Ok(data)
        }
    }

    fn any(&mut self, value: Value) -> Result<Data> {
        match value {
            Value::Nil => Ok(Data::Nil),
            Value::True | Value::False => Ok(Data::Bool(value == Value::True)),
            Value::Real(real) => Ok(Data::Double(real.get())),
            Value::Int(_) | Value::Big(_) => self
                .integer(value)
                .map(Data::Int)
                .ok_or_else(|| self.misfit("un intero di al più 38 cifre", value)),
            Value::Short(_) | Value::Long(_) => Ok(Data::Text(self.vm.text(value).to_string())),
            Value::List(_) => self.list(value, Self::any),
            _ => self.inside(value, |fitter| {
                let entries = fitter.entries(value)?.ok_or_else(|| fitter.misfit("un dato", value))?;
                entries
                    .into_iter()
                    .map(|(key, value)| Ok((key, fitter.any(value)?)))
                    .collect::<Result<_>>()
                    .map(Data::Dictionary)
            }),
        }
    }
}

/// An array field has as many elements as the fields that count them say.
fn check_extents(record: &Data, shape: &Struct) -> Result<()> {
    for field in &shape.fields {
        let (Type::Pointer { extent: Extent::Fields(factors), .. }
        | Type::Array { extent: Extent::Fields(factors), .. }) = &field.kind
        else {
            continue;
        };
        let factor = |name: &String| record.field(name).as_int().unwrap_or(0);
        let (declared, found) =
            (factors.iter().map(factor).fold(1, i128::saturating_mul), record.field(&field.name).capacity());
        if declared != found as i128 {
            let (name, found) = (&field.name, counted(found, "elemento", "elementi"));
            return Err(error!("il campo `{name}` ha {found}, ma `{}` vale {declared}", factors.join(" * ")));
        }
    }
    Ok(())
}
