//! The top-level constants that functions can have inside their instructions, rather than fetch.

use foldhash::HashMap;

use super::Unit;
use crate::resolve::{Binding, Kind};
use crate::syntax::ast::{Declaration, Expr, ExprKind, Literal, Statement, StatementKind};
use crate::syntax::visit::Node;

/// By variable, the literals that are certain to be set before any function runs.
pub fn settled<'a>(unit: &Unit<'a>) -> HashMap<usize, &'a Literal> {
    let mut settled = HashMap::default();
    // A session may declare a name again.
    let statements = if unit.mode.in_session() { &[] } else { &unit.tree.body[..] };
    for statement in statements.iter().take_while(|statement| !may_run_a_function(unit, statement)) {
        if let StatementKind::Declare { kind: Declaration::Constant, names, values } = &statement.kind
            && names.len() == values.len()
        {
            for (name, value) in names.iter().zip(values) {
                if let (Binding::Variable(id), Some(literal)) =
                    (unit.resolution.binding(name), value.literal())
                {
                    settled.insert(id, literal);
                }
            }
        }
    }
    settled
}

fn may_run_a_function(unit: &Unit, statement: &Statement) -> bool {
    let is_a_function = |node: Node| match node {
        Node::Expr(Expr { kind: ExprKind::Name(name), .. }) => unit
            .resolution
            .variable(name)
            .is_some_and(|variable| matches!(variable.kind, Kind::Function | Kind::Structure)),
        Node::Expr(expr) => matches!(expr.kind, ExprKind::Function(_)),
        Node::Statement(_) => false,
    };
    match statement.kind {
        StatementKind::Function { .. } | StatementKind::Import { .. } => false,
        StatementKind::Declare { .. } => Node::Statement(statement).descendants().any(is_a_function),
        _ => true,
    }
}
