//! Pairs of instructions that the inner loop does in one go.
//!
//! The inner loop has its own copy of the code, in which the first of a pair is replaced by one that also
//! knows the second. The second stays where it is. So no jump or error site moves, a jump may still land on the
//! second, and whenever the inner loop cannot do both, the pair runs as the two plain instructions that it was.

use super::op::Op;

/// The copy of the code from `start` on.
pub fn fuse(code: &[Op], start: usize) -> impl Iterator<Item = Op> {
    (start..code.len()).map(|place| match code[place..] {
        [first, second, third, ..] if let Some(fill) = filling(place as u32, [first, second, third]) => fill,
        [first, second, ..] => fused(first, second).unwrap_or(first),
        _ => code[place],
    })
}

/// A sieve spends its time in a loop that only marks elements.
fn filling(place: u32, loop_code: [Op; 3]) -> Option<Op> {
    let [first, second, Op::RangeUp { counter, target } | Op::RangeNext { counter, target }] = loop_code
    else {
        return None;
    };
    let Op::BoolThenStore { dst, value, container, index } = fused(first, second)? else { return None };
    (target == place && index == counter).then_some(Op::BoolThenFill { dst, value, container, counter })
}

#[rustfmt::skip]
fn fused(first: Op, second: Op) -> Option<Op> {
    use Op::*;
    Some(match (first, second) {
        (GetIndex { dst, container, index }, JumpIf { src, when, target }) if src == dst =>
            IndexThenJump { dst, container, index, when, target },
        (GetIndex { dst, container, index }, JumpLess { a, b, when, target, .. }) =>
            IndexThenLess { dst, container, index, a, b, when, target },
        (GetIndex { dst, container, index }, JumpEqual { a, b, when, target }) =>
            IndexThenEqual { dst, container, index, a, b, when, target },
        (GetIndex { dst: row, container, index }, GetIndex { dst, container: inner, index: column }) if inner == row =>
            IndexThenIndex { row, container, index, dst, column },
        (GetGlobal { dst: container, slot }, GetIndex { dst, container: used, index }) if used == container =>
            GlobalThenIndex { container, slot, dst, index },
        (AddInt { dst: sum, a, k }, GetIndex { dst, container, index }) if index == sum =>
            OffsetThenIndex { sum, a, k: k.try_into().ok()?, dst, container },
        (SubtractInt { dst: sum, a, k }, GetIndex { dst, container, index }) if index == sum =>
            OffsetThenIndex { sum, a, k: k.checked_neg()?.try_into().ok()?, dst, container },

        (LoadBool { dst, value }, SetIndex { container, index, src }) if src == dst =>
            BoolThenStore { dst, value, container, index },
        (LoadBool { dst, value }, Append { list, src, .. }) if src == dst =>
            BoolThenAppend { dst, value, list },
        (LoadConstant { dst, index }, JumpEqual { a, b, when, target }) if b == dst =>
            ConstantThenEqual { dst, index, a, when, target },
        (Length { dst, src, .. }, JumpLess { a, b, when, target, .. }) =>
            LengthThenLess { dst, src, a, b, when, target },

        (Multiply { dst: product, a, b }, Add { dst, a: left, b: right }) =>
            MultiplyThenAdd { product, a, b, dst, left, right },
        (Multiply { dst: product, a, b }, JumpLess { a: left, b: right, when, target, .. }) =>
            MultiplyThenLess { product, a, b, left, right, when, target },
        (Square { dst, a }, Square { dst: other_dst, a: other }) =>
            SquareThenSquare { dst, a, other_dst, other },
        (Remainder { dst, a, b }, JumpEqualInt { a: tested, k: 0, when, target }) if tested == dst =>
            RemainderThenZero { dst, a, b, when, target },
        (RemainderInt { dst, a, k }, JumpEqualInt { a: tested, k: 0, when, target }) if tested == dst =>
            RemainderIntThenZero { dst, a, k: k.try_into().ok()?, when, target },

        (AddInt { dst, a: counter, k: 1 }, JumpLess { a, b, when, target, .. }) if counter == dst =>
            CountThenLess { counter, a, b, when, target },
        (Add { dst, a, b }, RangeUp { counter, target }) =>
            AddThenRound { dst, a, b, counter, target },
        _ => return None,
    })
}
