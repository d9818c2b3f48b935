//! Pairs of instructions that the inner loop does in one go.
//!
//! The first of a pair is replaced by one that also knows the second, which stays where it is.
//! So no jump or error site moves, a jump may still land on the second, and whenever the inner loop
//! cannot do both, the pair runs as the two plain instructions that it was.

use super::op::Op;

pub fn fuse(code: &mut [Op]) {
    let mut place = 0;
    while let Some([first, second]) = code[place..].first_chunk_mut() {
        let pair = fused(*first, *second);
        *first = pair.unwrap_or(*first);
        place += if pair.is_some() { 2 } else { 1 };
    }
}

fn fused(first: Op, second: Op) -> Option<Op> {
    Some(match (first, second) {
        (Op::GetIndex { dst, container, index }, Op::JumpIf { src, when, target }) if src == dst => {
            Op::IndexThenJump { dst, container, index, when, target }
        }
        (Op::GetIndex { dst, container, index }, Op::JumpLess { a, b, when, target, .. }) => {
            Op::IndexThenLess { dst, container, index, a, b, when, target }
        }
        (
            Op::GetIndex { dst: row, container, index },
            Op::GetIndex { dst, container: inner, index: column },
        ) if inner == row => Op::IndexThenIndex { row, container, index, dst, column },
        (Op::LoadBool { dst, value }, Op::SetIndex { container, index, src }) if src == dst => {
            Op::BoolThenStore { dst, value, container, index }
        }
        (Op::Multiply { dst: product, a, b }, Op::Add { dst, a: other, b: added }) if added == product => {
            Op::MultiplyThenAdd { product, a, b, dst, other }
        }
        _ => return None,
    })
}

impl Op {
    /// The first instruction of a pair, and any other as it is.
    #[inline]
    pub fn unfused(self) -> Op {
        match self {
            Op::IndexThenJump { dst, container, index, .. }
            | Op::IndexThenLess { dst, container, index, .. }
            | Op::IndexThenIndex { row: dst, container, index, .. } => Op::GetIndex { dst, container, index },
            Op::BoolThenStore { dst, value, .. } => Op::LoadBool { dst, value },
            Op::MultiplyThenAdd { product: dst, a, b, .. } => Op::Multiply { dst, a, b },
            plain => plain,
        }
    }
}
