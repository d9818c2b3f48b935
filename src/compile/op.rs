//! The instruction set.
//!
//! Operands are registers of the current call unless they say otherwise, and a `target` is a place
//! in the program's one code array. An instruction writes `dst` last, so one that fails leaves it
//! as it was. The forms with an integer inside exist only to save instructions.

use crate::syntax::ast::Comparison;

pub type Reg = u16;

#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Op {
    Move { dst: Reg, src: Reg },
    LoadNil { dst: Reg },
    /// The mark of an argument or a slice bound that was left out.
    LoadUnset { dst: Reg },
    LoadBool { dst: Reg, value: bool },
    LoadInt { dst: Reg, value: i64 },
    LoadReal { dst: Reg, value: f64 },
    LoadConstant { dst: Reg, index: u32 },
    LoadBuiltin { dst: Reg, builtin: u16 },

    GetGlobal { dst: Reg, slot: u32 },
    SetGlobal { src: Reg, slot: u32 },
    DefineGlobal { src: Reg, slot: u32 },
    /// Moves a register's value into a new cell, and leaves the cell there.
    NewCell { reg: Reg },
    GetCell { dst: Reg, cell: Reg },
    SetCell { cell: Reg, src: Reg },
    DefineCell { cell: Reg, src: Reg },
    /// Replaces the default of a `parametro` with the word from the command line, if there is one.
    Setting { reg: Reg },

    Add { dst: Reg, a: Reg, b: Reg },
    Subtract { dst: Reg, a: Reg, b: Reg },
    Multiply { dst: Reg, a: Reg, b: Reg },
    Divide { dst: Reg, a: Reg, b: Reg },
    Quotient { dst: Reg, a: Reg, b: Reg },
    Remainder { dst: Reg, a: Reg, b: Reg },
    Power { dst: Reg, a: Reg, b: Reg },
    AddInt { dst: Reg, a: Reg, k: i64 },
    SubtractInt { dst: Reg, a: Reg, k: i64 },
    /// `flipped` means that `k` was written first.
    MultiplyInt { dst: Reg, a: Reg, k: i64, flipped: bool },
    /// `k` is positive.
    QuotientInt { dst: Reg, a: Reg, k: i64 },
    RemainderInt { dst: Reg, a: Reg, k: i64 },
    Square { dst: Reg, a: Reg },
    Negate { dst: Reg, src: Reg },

    /// Any jump backwards costs a step.
    Jump { target: u32 },
    /// These jump if their test gives `when`. No value is NaN, so `a <= b` is `b < a` being false;
    /// `written` is the operator for the error message.
    JumpIf { src: Reg, when: bool, target: u32 },
    JumpLess { a: Reg, b: Reg, when: bool, written: Comparison, target: u32 },
    JumpLessInt { a: Reg, k: i32, when: bool, written: Comparison, target: u32 },
    JumpGreaterInt { a: Reg, k: i32, when: bool, written: Comparison, target: u32 },
    JumpEqual { a: Reg, b: Reg, when: bool, target: u32 },
    JumpEqualInt { a: Reg, k: i32, when: bool, target: u32 },
    JumpNil { src: Reg, when: bool, target: u32 },
    JumpIn { item: Reg, container: Reg, when: bool, target: u32 },
    /// Skips a parameter's default if its argument was given.
    JumpSet { src: Reg, target: u32 },

    /// The last value and the step follow `counter`. Jumps out if the range is empty.
    RangeStart { counter: Reg, target: u32 },
    RangeNext { counter: Reg, target: u32 },
    /// For a step of 1.
    RangeUp { counter: Reg, target: u32 },
    TimesStart { count: Reg },
    TimesNext { count: Reg, target: u32 },
    /// A position and the size to expect follow `container`.
    EachStart { container: Reg },
    EachNext { container: Reg, dst: Reg, target: u32 },

    NewList { dst: Reg, first: Reg, count: u16 },
    ExtendList { list: Reg, first: Reg, count: u16 },
    NewDictionary { dst: Reg },
    AddEntry { dictionary: Reg, key: Reg, src: Reg },
    NewRecord { dst: Reg, first: Reg, count: u16, shape: u32 },
    NewClosure { dst: Reg, function: u32 },
    Unpack { first: Reg, count: u16, src: Reg },
    Format { dst: Reg, src: Reg, format: u32 },
    /// The printed forms of several values as one text.
    Join { dst: Reg, first: Reg, count: u16 },

    GetIndex { dst: Reg, container: Reg, index: Reg },
    GetIndexInt { dst: Reg, container: Reg, index: u32 },
    SetIndex { container: Reg, index: Reg, src: Reg },
    /// The two bounds follow `container`.
    GetSlice { dst: Reg, container: Reg },
    SetSlice { container: Reg, src: Reg },
    /// In a record of that `shape` the field is at `place`; in any other it is searched for.
    GetField { dst: Reg, record: Reg, place: u16, shape: u32, field: u32 },
    SetField { src: Reg, record: Reg, place: u16, shape: u32, field: u32 },

    /// The arguments become the callee's first registers, where they are.
    Call { dst: Reg, callee: Reg, first: Reg, count: u16 },
    /// The last arguments have the names at `names` in the program's table.
    CallNamed { dst: Reg, callee: Reg, first: Reg, count: u16, names: u32 },
    CallKnown { dst: Reg, first: Reg, entry: u32 },
    CallBuiltin { dst: Reg, first: Reg, count: u16, builtin: u16 },
    /// Calls of the builtins that cost less than a call does.
    Length { dst: Reg, src: Reg, builtin: u16 },
    SquareRoot { dst: Reg, src: Reg, builtin: u16 },
    Append { list: Reg, src: Reg, builtin: u16 },
    /// `verifica` on a comparison: its result, the message, and the two sides.
    Verify { first: Reg },
    Return { src: Reg },
    ReturnNil,

    /// Pairs made by `fusion`, which only the inner loop sees.
    IndexThenJump { dst: Reg, container: Reg, index: Reg, when: bool, target: u32 },
    IndexThenLess { dst: Reg, container: Reg, index: Reg, a: Reg, b: Reg, when: bool, target: u32 },
    IndexThenEqual { dst: Reg, container: Reg, index: Reg, a: Reg, b: Reg, when: bool, target: u32 },
    IndexThenIndex { row: Reg, container: Reg, index: Reg, dst: Reg, column: Reg },
    GlobalThenIndex { container: Reg, slot: u32, dst: Reg, index: Reg },
    OffsetThenIndex { sum: Reg, a: Reg, k: i32, dst: Reg, container: Reg },
    BoolThenStore { dst: Reg, value: bool, container: Reg, index: Reg },
    /// The same, where it is all the body of a `per` whose counter is the index.
    BoolThenFill { dst: Reg, value: bool, container: Reg, counter: Reg },
    BoolThenAppend { dst: Reg, value: bool, list: Reg },
    ConstantThenEqual { dst: Reg, index: u32, a: Reg, when: bool, target: u32 },
    LengthThenLess { dst: Reg, src: Reg, a: Reg, b: Reg, when: bool, target: u32 },
    MultiplyThenAdd { product: Reg, a: Reg, b: Reg, dst: Reg, left: Reg, right: Reg },
    MultiplyThenLess { product: Reg, a: Reg, b: Reg, left: Reg, right: Reg, when: bool, target: u32 },
    SquareThenSquare { dst: Reg, a: Reg, other_dst: Reg, other: Reg },
    RemainderThenZero { dst: Reg, a: Reg, b: Reg, when: bool, target: u32 },
    RemainderIntThenZero { dst: Reg, a: Reg, k: u32, when: bool, target: u32 },
    CountThenLess { counter: Reg, a: Reg, b: Reg, when: bool, target: u32 },
    AddThenRound { dst: Reg, a: Reg, b: Reg, counter: Reg, target: u32 },

    Import { dst: Reg, module: u32 },
    /// Ends a module's top level.
    ReturnModule { module: u32 },
    /// Prints the value of an expression typed in the REPL or given to `-e`.
    Show { src: Reg, quoted: bool },
    Clause { first: Reg, count: u16, clause: u32 },
    Trace { point: u32 },
    /// Where a call made from Rust returns to.
    Halt,
}

const _: () = assert!(size_of::<Op>() == 16);

impl Op {
    pub(super) fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Op::Jump { target }
            | Op::JumpIf { target, .. }
            | Op::JumpLess { target, .. }
            | Op::JumpLessInt { target, .. }
            | Op::JumpGreaterInt { target, .. }
            | Op::JumpEqual { target, .. }
            | Op::JumpEqualInt { target, .. }
            | Op::JumpNil { target, .. }
            | Op::JumpIn { target, .. }
            | Op::JumpSet { target, .. }
            | Op::RangeStart { target, .. } => Some(target),
            _ => None,
        }
    }
}
