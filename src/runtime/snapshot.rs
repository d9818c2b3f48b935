//! A script's values, to go back to.
//!
//! Going back copies the whole snapshot, and an exercise does so for every case. So its snapshots hold
//! only what its own code can reach, and a large table that the code never names costs it nothing.

use foldhash::{HashMap, HashSet};

use super::canvas::Canvas;
use super::heap::{Handle, Heap, Stored};
use super::input::Input;
use super::{Value, Vm};
use crate::compile::op::Op;

#[derive(Clone)]
pub struct Snapshot {
    heap: Heap,
    globals: Vec<Value>,
    constants: Vec<Value>,
    ready_modules: Vec<bool>,
}

impl Snapshot {
    pub fn bytes(&self) -> usize {
        self.heap.bytes
    }
}

impl Vm {
    pub fn snapshot(&mut self) -> Snapshot {
        self.collect();
        Snapshot {
            heap: self.heap.clone(),
            globals: self.globals.clone(),
            constants: self.constants.clone(),
            ready_modules: self.ready_modules.clone(),
        }
    }

    /// A snapshot of these values, and of all that calling them can reach. Each is replaced by its copy.
    pub fn snapshot_for<'a>(&self, values: impl IntoIterator<Item = &'a mut Value>) -> Snapshot {
        let snapshot = Snapshot {
            heap: Heap { threshold: self.heap.threshold, ..Heap::default() },
            globals: vec![Value::Unset; self.globals.len()],
            constants: vec![Value::Unset; self.constants.len()],
            ready_modules: self.ready_modules.clone(),
        };
        let mut copier = Copier {
            vm: self,
            snapshot,
            copies: HashMap::default(),
            seen: HashSet::default(),
            tasks: Vec::new(),
        };
        values.into_iter().for_each(|value| *value = copier.copy(*value));
        while let Some(task) = copier.tasks.pop() {
            copier.carry_out(task);
        }
        copier.snapshot
    }

    /// Also forgets any input and drawing. Values made since the snapshot must not be used again.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        // A fresh clone has the same capacities every time, so a case never depends on the one before.
        self.heap = snapshot.heap.clone();
        self.globals.clone_from(&snapshot.globals);
        self.constants.clone_from(&snapshot.constants);
        self.ready_modules.clone_from(&snapshot.ready_modules);
        self.input = Input::default();
        self.canvas = Canvas::default();
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Task {
    /// A copy, which still holds the original's values.
    Contents(Value),
    Function(u32),
    Module(usize),
    Global(u32),
}

struct Copier<'a> {
    vm: &'a Vm,
    snapshot: Snapshot,
    /// By the address of the original, the place of its copy.
    copies: HashMap<usize, usize>,
    seen: HashSet<Task>,
    tasks: Vec<Task>,
}

impl Copier<'_> {
    fn add(&mut self, task: Task) {
        if self.seen.insert(task) {
            self.tasks.push(task);
        }
    }

    fn object<T: Stored + Clone>(&mut self, original: Handle<T>) -> Handle<T> {
        let (object, heap) = (&self.vm.heap[original], &mut self.snapshot.heap);
        let place = self.copies.entry(std::ptr::from_ref(object).addr());
        Handle::new(*place.or_insert_with(|| heap.allocate(|slot: &mut T| *slot = object.clone()).0))
    }

    fn copy(&mut self, value: Value) -> Value {
        let copy = match value {
            Value::Long(text) => return Value::Long(text.moved_to(self.object(text.buffer()))),
            Value::Big(big) => return Value::Big(self.object(big)),
            Value::List(list) => Value::List(self.object(list)),
            Value::Dictionary(dictionary) => Value::Dictionary(self.object(dictionary)),
            Value::Record(record) => Value::Record(self.object(record)),
            Value::Closure(closure) => Value::Closure(self.object(closure)),
            Value::Cell(cell) => Value::Cell(self.object(cell)),
            Value::Module(module) => {
                self.add(Task::Module(module));
                return value;
            }
            _ => return value,
        };
        self.add(Task::Contents(copy));
        copy
    }

    fn carry_out(&mut self, task: Task) {
        let vm = self.vm;
        match task {
            Task::Contents(Value::List(list)) => {
                self.copy_inside(list, |copier, list| copier.copy_all(list.iter_mut()))
            }
            Task::Contents(Value::Record(record)) => {
                self.copy_inside(record, |copier, record| copier.copy_all(&mut record.fields));
            }
            Task::Contents(Value::Closure(closure)) => self.copy_inside(closure, |copier, closure| {
                copier.add(Task::Function(closure.function));
                copier.copy_all(&mut closure.captures);
            }),
            Task::Contents(Value::Cell(cell)) => {
                self.copy_inside(cell, |copier, cell| *cell = copier.copy(*cell))
            }
            Task::Contents(Value::Dictionary(dictionary)) => {
                self.copy_inside(dictionary, |copier, dictionary| {
                    copier.copy_all(dictionary.keys_and_values_mut())
                });
            }
            Task::Contents(_) => unreachable!("nothing else has contents"),
            Task::Function(function) => self.follow_code(function),
            Task::Module(module) => {
                vm.program.modules[module].slots.values().for_each(|&slot| self.add(Task::Global(slot)));
            }
            Task::Global(slot) => self.snapshot.globals[slot as usize] = self.copy(vm.globals[slot as usize]),
        }
    }

    fn copy_inside<T: Stored>(&mut self, copy: Handle<T>, change: impl FnOnce(&mut Self, &mut T)) {
        let mut object = std::mem::take(&mut self.snapshot.heap[copy]);
        change(self, &mut object);
        self.snapshot.heap[copy] = object;
    }

    fn copy_all<'v>(&mut self, values: impl IntoIterator<Item = &'v mut Value>) {
        values.into_iter().for_each(|value| *value = self.copy(*value));
    }

    fn follow_code(&mut self, function: u32) {
        let (vm, program) = (self.vm, &*self.vm.program);
        let entry = program.functions[function as usize].entry as usize;
        let code = program.code.iter().zip(&program.sites).skip(entry);
        for (op, _) in code.take_while(|(_, site)| site.function == function) {
            match *op {
                Op::GetGlobal { slot, .. } | Op::SetGlobal { slot, .. } => self.add(Task::Global(slot)),
                Op::NewClosure { function, .. } => self.add(Task::Function(function)),
                Op::CallKnown { entry, .. } => {
                    self.add(Task::Function(program.sites[entry as usize].function))
                }
                Op::LoadConstant { index, .. } => {
                    self.snapshot.constants[index as usize] = self.copy(vm.constants[index as usize]);
                }
                _ => {}
            }
        }
    }
}
