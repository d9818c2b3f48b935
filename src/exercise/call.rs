//! Calling a gioco function as if it had a prototype: values are checked against its types on their way
//! in and out.

use std::borrow::Cow;

use super::fitting::{Fitter, Role};
use super::prototype::{Extent, Parameter, Passing, Prototype, Size, Type};
use super::{Answer, Data};
use crate::diagnostic::italian::counted;
use crate::diagnostic::{Result, error};
use crate::runtime::{Value, Vm};

impl Parameter {
    /// A text that the function may change reaches Python and gioco as a list of characters.
    pub fn as_passed<'a>(&self, argument: &'a Data) -> Cow<'a, Data> {
        match argument {
            Data::Text(text) if self.is_changeable && self.kind.is_text() => {
                Cow::Owned(Data::characters(text))
            }
            _ => Cow::Borrowed(argument),
        }
    }

    /// What is left in it, as an answer has it. Where any data may be passed, only a change counts.
    pub fn as_left(&self, before: &Data, after: Data) -> Data {
        if self.kind == Type::Any && after == *before { Data::Junk } else { after }
    }

    /// Whether the function has left it with as many cells as the caller made.
    fn has_kept_its_size(&self, before: &Data, after: &Data) -> bool {
        let lengths = |array: &Data| array.items().iter().map(|row| row.items().len()).collect::<Vec<_>>();
        match &self.kind {
            Type::Pointer { .. } if self.kind.is_text() => after.capacity() <= self.room(before),
            Type::Pointer { to, .. } if to.cell().is_some() => lengths(after) == lengths(before),
            Type::Pointer { .. } => after.items().len() == before.items().len(),
            _ => true,
        }
    }

    /// How many elements the caller makes room for, not counting a text's terminator.
    pub fn room(&self, argument: &Data) -> usize {
        match self.kind {
            Type::Pointer { extent: Extent::Declared(Size::Capacity(size)), .. } => {
                argument.capacity().max(size - usize::from(self.kind.is_text()))
            }
            _ => argument.capacity(),
        }
    }

    fn fitter<'a>(&self, vm: &'a Vm, role: Role) -> Fitter<'a> {
        Fitter::new(vm, format!("`{}`", self.name), role)
    }

    fn argument(&self, vm: &Vm, value: Value, earlier: &[Data]) -> Result<Data> {
        let mut fitter = self.fitter(vm, if self.is_changeable { Role::Buffer } else { Role::Argument });
        let is_for_one = self.passing != Passing::Plain && !self.kind.is_text();
        // A lone number may stand for the cell that `int *p` or `int &x` points at.
        let is_one_cell = |element: &&Type| is_for_one && self.kind.is_nullable() && element.cell().is_some();
        let argument = match self.kind.element().filter(is_one_cell) {
            Some(element) if value.is_number() || value.as_bool().is_some() => {
                Data::List(vec![fitter.fit(value, element)?])
            }
            _ => fitter.fit(value, &self.kind)?,
        };
        if self.passing == Passing::Reference && self.kind.is_nullable() && argument.capacity() != 1 {
            return Err(error!("`{}` è un riferimento: serve un valore solo, o `[nulla]`", self.name));
        }
        check_sizes(self, &argument, earlier).map(|()| argument)
    }

    /// What the call has left in it.
    pub fn contents(&self, vm: &Vm, value: Value) -> Result<Data> {
        self.fitter(vm, Role::Outcome).fit(value, &self.kind)
    }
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
            arguments.push(parameter.argument(vm, value, &arguments)?);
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
        let value = |(parameter, argument): (&Parameter, &Data)| to_value(vm, &parameter.as_passed(argument));
        let values: Vec<Value> = self.parameters.iter().zip(arguments).map(value).collect::<Result<_>>()?;
        Ok((vm.call(function, &values)?, values))
    }

    /// Fails if the result or an argument no longer fits the prototype.
    pub fn answer(&self, vm: &Vm, result: Value, values: &[Value], arguments: &[Data]) -> Result<Answer> {
        let arrays = self.changeable().map(|(place, parameter)| {
            let (before, after) = (&arguments[place], parameter.contents(vm, values[place])?);
            if !parameter.has_kept_its_size(before, &after) {
                let name = &parameter.name;
                return Err(error!(
                    "la funzione ha cambiato la lunghezza di `{name}`, che deve restare la stessa"
                )
                .note(format!("prima era {before}, dopo {after}")));
            }
            Ok(parameter.as_left(before, after))
        });
        let arrays = arrays.collect::<Result<_>>()?;
        let result = self.result(vm, result)?;
        if let Some(Type::Pointer { extent: Extent::Parameter(length), .. }) = self.result {
            let declared = values[length];
            let declared = vm.heap().children(declared).first().copied().unwrap_or(declared);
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

    pub fn result(&self, vm: &Vm, value: Value) -> Result<Data> {
        let Some(kind) = &self.result else { return Ok(Data::Nil) };
        Fitter::new(vm, "il risultato".into(), Role::Outcome).fit(value, kind).map_err(|misfit| {
            let help = "una funzione dà il risultato con `restituisci`, non con `stampa`";
            misfit.maybe_help((value == Value::Nil).then(|| help.into()))
        })
    }
}

fn check_sizes(parameter: &Parameter, argument: &Data, earlier: &[Data]) -> Result<()> {
    let (Type::Pointer { to, extent }, name) = (&parameter.kind, &parameter.name) else { return Ok(()) };
    // What is wrong with so many elements, if anything.
    let misfit = |size: Size, count: usize, is_exact: bool| {
        let declared = match size {
            Size::Capacity(most) => return (count > most).then(|| format!("al più {most}")),
            Size::Fixed(size) => size as i128,
            Size::Parameter(place) => earlier[place].as_int().unwrap_or(0),
        };
        (declared > count as i128 || (is_exact && declared != count as i128)).then(|| declared.to_string())
    };
    if let Extent::Declared(size) = extent
        && !parameter.kind.is_text()
        && *argument != Data::Nil
        && let Some(length) = misfit(*size, argument.capacity(), false)
    {
        return Err(error!(
            "secondo il prototipo, la lunghezza di `{name}` è {length}, ma qui è {}",
            argument.capacity()
        ));
    }
    let Type::Array { size, .. } = **to else { return Ok(()) };
    match argument.items().iter().find_map(|row| Some((misfit(size, row.capacity(), true)?, row.capacity())))
    {
        Some((columns, found)) => Err(error!(
            "secondo il prototipo, le righe di `{name}` sono lunghe {columns}, ma una è lunga {found}"
        )),
        None => Ok(()),
    }
}

/// The result is rooted.
pub fn to_value(vm: &mut Vm, data: &Data) -> Result<Value> {
    match data {
        Data::Nil | Data::Junk => Ok(Value::Nil),
        Data::Bool(value) => Ok((*value).into()),
        Data::Int(int) => vm.new_number(num_bigint::BigInt::from(*int).into()),
        Data::Float(float) => vm.new_real((*float).into()),
        Data::Double(double) => vm.new_real(*double),
        Data::Text(text) => vm.new_text(text),
        Data::List(items) => vm.build_list(items.len(), |vm, place| to_value(vm, &items[place])),
        Data::Dictionary(entries) => {
            let dictionary = vm.new_dictionary()?;
            for (key, value) in entries {
                let (key, value) = (to_value(vm, key)?, to_value(vm, value)?);
                vm.insert(dictionary, key, value)?;
            }
            Ok(Value::Dictionary(dictionary))
        }
    }
}
