//! Values as text, without recursion.

use std::fmt::Write;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::{Value, Vm, cost};
use crate::diagnostic::Result;
use crate::diagnostic::italian::grouped;
use crate::diagnostic::text::shortened;

/// A container whose text is shorter than this is cheaper to write again than to remember.
const WORTH_REMEMBERING: usize = 128;
/// The REPL shows no more of a value than this.
const SHOWN_CHARS: usize = 1000;
/// How much is written between two checks of the limits.
const BYTES_PER_CHECK: usize = 4096;

/// A container being written.
struct Open {
    container: Value,
    position: usize,
    start: usize,
    /// Whether an `…` has been written in it, which makes its text depend on what is round it.
    has_cycle: bool,
    /// The last container written in it, which would be written the same way again.
    previous: Option<(Value, Written)>,
}

/// Where in the output a container has been written.
#[derive(Clone)]
struct Written {
    range: Range<usize>,
    has_cycle: bool,
}

/// A walk over one value that can stop at any point, for the limits or because enough is written.
#[derive(Default)]
struct Printer {
    path: Vec<Open>,
    /// All of `path` but its first, so that printing a flat list hashes nothing.
    on_path: HashSet<Value>,
    /// Copying the text of a shared container lets one that is shared 2^60 times reach the memory
    /// limit at once.
    written: HashMap<Value, Range<usize>>,
    next: Option<Value>,
    /// Texts and integers longer than this are cut short.
    longest: Option<usize>,
}

impl Printer {
    /// How much the next step may write, at most and roughly.
    fn upcoming_bytes(&self, vm: &Vm) -> usize {
        let next_key = || match self.path.last()? {
            &Open { container: Value::Dictionary(dictionary), mut position, .. } => {
                Some(vm.heap[dictionary].next_entry(&mut position)?.0)
            }
            _ => None,
        };
        match self.next.or_else(next_key) {
            Some(Value::Big(big)) => vm.heap[big].bits() as usize / 3,
            Some(value) if value.is_container() => {
                self.known_text(value).map_or(0, |known| known.range.len())
            }
            Some(value @ Value::Long(_)) => {
                // A control character becomes as long as `\u{1f}`.
                let quoted = |&byte: &u8| match byte {
                    ..32 | 127 | 0xC2 => 6,
                    b'"' | b'\\' | b'{' | b'}' => 2,
                    _ => 1,
                };
                vm.text(value).as_bytes().iter().map(quoted).sum()
            }
            _ => 0,
        }
    }

    /// What the walk itself holds, which for deeply nested data is more than the text.
    fn own_bytes(&self) -> usize {
        self.path.capacity() * size_of::<Open>()
            + self.on_path.capacity() * size_of::<Value>()
            + self.written.capacity() * size_of::<(Value, Range<usize>)>()
    }

    fn known_text(&self, container: Value) -> Option<Written> {
        match &self.path.last()?.previous {
            Some((previous, written)) if *previous == container => Some(written.clone()),
            _ => Some(Written { range: self.written.get(&container)?.clone(), has_cycle: false }),
        }
    }

    /// Writes a little more. Gives `false` once all is written.
    fn step(&mut self, vm: &Vm, out: &mut String) -> bool {
        match self.next.take() {
            Some(value) if value.is_container() => self.open(vm, value, out),
            Some(value) => vm.write_scalar(value, self.longest, out),
            None => self.advance(vm, out),
        }
        !self.path.is_empty()
    }

    fn open(&mut self, vm: &Vm, container: Value, out: &mut String) {
        let start = out.len();
        let is_cycle = self.path.first().is_some_and(|outer| outer.container == container)
            || self.on_path.contains(&container);
        let has_cycle = if is_cycle {
            out.push('…');
            true
        } else if let Some(Written { range, has_cycle }) = self.known_text(container) {
            out.extend_from_within(range);
            has_cycle
        } else {
            match container {
                Value::List(_) => out.push('['),
                Value::Dictionary(_) => out.push('{'),
                _ => out.extend([vm.type_name(container), "("]),
            }
            vm.owe(1);
            if !self.path.is_empty() {
                self.on_path.insert(container);
            }
            self.path.push(Open { container, position: 0, start, has_cycle: false, previous: None });
            return;
        };
        if let Some(parent) = self.path.last_mut() {
            parent.has_cycle |= has_cycle;
        }
    }

    fn advance(&mut self, vm: &Vm, out: &mut String) {
        let Some(open) = self.path.last_mut() else { return };
        let separator = if open.position == 0 { "" } else { ", " };
        if let Value::Dictionary(dictionary) = open.container {
            if let Some((key, value)) = vm.heap[dictionary].next_entry(&mut open.position) {
                out.push_str(separator);
                vm.write_scalar(key, self.longest, out);
                out.push_str(": ");
                self.next = Some(value);
            }
        } else if let Some(&value) = vm.heap.children(open.container).get(open.position) {
            out.push_str(separator);
            if let Value::Record(record) = open.container {
                let field = vm.program.shapes[vm.heap[record].shape as usize].fields[open.position];
                out.extend([&*vm.program.fields[field as usize], ": "]);
            }
            open.position += 1;
            self.next = Some(value);
        }
        if self.next.is_none() {
            self.close(out);
        }
    }

    fn close(&mut self, out: &mut String) {
        let Some(Open { container, start, has_cycle, .. }) = self.path.pop() else { return };
        out.push(match container {
            Value::List(_) => ']',
            Value::Dictionary(_) => '}',
            _ => ')',
        });
        self.on_path.remove(&container);
        if let Some(parent) = self.path.last_mut() {
            parent.has_cycle |= has_cycle;
            parent.previous = Some((container, Written { range: start..out.len(), has_cycle }));
            if !has_cycle && out.len() - start >= WORTH_REMEMBERING {
                self.written.insert(container, start..out.len());
            }
        }
    }
}

impl Vm {
    /// Appends a value as `stampa` shows it: a text bare, and anything else as it is written.
    pub fn print(&mut self, value: Value, out: &mut String) -> Result<()> {
        let Some(text) = self.heap.text(value) else { return self.print_quoted(value, out) };
        let length = text.as_bytes().len();
        if length + out.len() > out.capacity().max(BYTES_PER_CHECK) {
            self.reserve(length + out.len())?;
        }
        out.push_str(&self.text(value));
        self.charge_bytes(length)
    }

    /// Appends a value as it is written in a program.
    pub fn print_quoted(&mut self, value: Value, out: &mut String) -> Result<()> {
        if !value.is_on_heap() {
            self.write_scalar(value, None, out);
            return Ok(());
        }
        let mut printer = Printer { next: Some(value), ..Printer::default() };
        let mut checked = out.len();
        loop {
            let expected = out.len() + printer.upcoming_bytes(self);
            if expected > checked + BYTES_PER_CHECK {
                self.check_room(expected + printer.own_bytes())?;
                self.charge((expected - checked) / 4)?;
                checked = expected;
            }
            if !printer.step(self, out) {
                return self.charge(1 + out.len().saturating_sub(checked) / 4);
            }
        }
    }

    pub fn printed(&mut self, value: Value) -> Result<String> {
        let mut text = String::new();
        self.print(value, &mut text).map(|()| text)
    }

    /// A value as it is written, cut to `max_chars`, in time that does not depend on its size.
    pub fn brief(&self, value: Value, max_chars: usize) -> String {
        let mut printer = Printer { next: Some(value), longest: Some(max_chars), ..Printer::default() };
        let mut out = String::new();
        while printer.step(self, &mut out) && out.len() <= 4 * max_chars {}
        self.owe(2 + out.len() / 4);
        shortened(&out, max_chars)
    }

    /// Writes the value of an expression typed in the REPL or given to `-e`.
    pub(super) fn show(&mut self, value: Value, in_repl: bool) -> Result<()> {
        let mut text = if in_repl { self.brief(value, SHOWN_CHARS) } else { self.printed(value)? };
        if let Some(length) = self.heap.length(value).filter(|_| in_repl && text.ends_with('…')) {
            let unit = if value.is_text() { "caratteri" } else { "elementi" };
            text += &format!(" ({unit}: {}; `stampa` mostra tutto)", grouped(length));
        }
        self.write(&(text + "\n"))
    }

    fn write_scalar(&self, value: Value, longest: Option<usize>, out: &mut String) {
        let named =
            |name: &str| if name.is_empty() { "<funzione>".into() } else { format!("<funzione {name}>") };
        match value {
            Value::Int(int) => out.push_str(itoa::Buffer::new().format(int)),
            Value::Real(real) => {
                let start = out.len();
                _ = write!(out, "{:?}", real.get());
                self.owe(cost::printing_real(real.get(), out.len() - start));
            }
            Value::Big(big) => {
                let digits = (self.heap[big].bits() as f64 * std::f64::consts::LOG10_2) as usize;
                match longest {
                    Some(longest) if digits > longest => {
                        out.push_str(&format!("<intero di circa {} cifre>", grouped(digits)))
                    }
                    _ => {
                        self.owe(cost::printing_integer(self.heap[big].iter_u64_digits().len()));
                        out.push_str(&self.heap[big].to_string())
                    }
                }
            }
            Value::Short(_) | Value::Long(_) => {
                quote(self.text(value).chars().take(longest.unwrap_or(usize::MAX)), out)
            }
            Value::True => out.push_str("vero"),
            Value::False => out.push_str("falso"),
            Value::Closure(_) | Value::Builtin(_) => {
                out.push_str(&named(self.signature(value).map_or("", |signature| &signature.name)))
            }
            Value::Module(module) => out.extend(["<modulo ", &self.program.modules[module].name, ">"]),
            Value::Nil | Value::Unset | Value::Cell(_) => out.push_str("nulla"),
            Value::List(_) | Value::Dictionary(_) | Value::Record(_) => {
                unreachable!("a container is opened instead")
            }
        }
    }
}

/// Writes a text as a literal that reads back the same.
pub fn quote(text: impl Iterator<Item = char>, out: &mut String) {
    out.push('"');
    for c in text {
        match c {
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            '"' | '\\' | '{' | '}' => out.extend(['\\', c]),
            _ if c.is_control() => out.extend(c.escape_unicode()),
            _ => out.push(c),
        }
    }
    out.push('"');
}
